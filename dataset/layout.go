package dataset

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/lsnnc/lsnnc/internal/plural"
)

// A layout is how a file holds its table.
type layout struct {
	dialect
	file       string
	names      []string // of the columns, made up where the file gives none
	unnamed    []bool   // for each column, whether its name is made up
	header     []cell   // as the file has it, if a row of the same texts can only be a repeat of it
	headerLine int      // 0 for none
	firstLine  int      // of the rows
	rows       []record // the first of them
	padded     int      // how many cells they usually have, with any empty ones at the end

	marks    []form
	evidence *markEvidence // nil if the marks are given
	gaps     gapWords
	notes    []string
}

var (
	tooManyColumns = fmt.Sprintf("the table has more than the limit of %d columns", MaxColumns)
	otherFormat    = regexp.MustCompile(`^\s*(?:\[?\s*\{\s*"|<\?xml|<(?i:!doctype|html)|lnn \d+\n|[-+]?\d+(?: [1-9]\d{0,5}:[-+.\de]+){2,} *\n)`)
	separatorLine  = regexp.MustCompile(`^"?(?i:sep)=([,;|:\t ])"?[,;\t]*\n`)
)

// findLayout reads the start of a file, and leaves the source at its first row. The net that the
// rows are for, if there is one, tells what to expect.
func findLayout(s *source, options Options, expect expectation) (*layout, error) {
	separator, mark, err := options.marks()
	if err != nil {
		return nil, err
	}
	if err := s.skipTo(options.SkipLines + 1); err != nil {
		return nil, err
	}
	text, err := s.head()
	if err != nil {
		return nil, err
	}
	l := &layout{file: s.name, gaps: newGapWords(options.Missing, options.NotMissing)}
	if isARFF(text) {
		err = l.readARFF(s)
	} else if otherFormat.Match(text) {
		err = l.errorAt(s.line, 0, "this is JSON, XML, LIBSVM or a net, not a table; CSV and its relatives can be read, and ARFF")
	} else {
		err = l.readDelimited(s, block{text: bytes.Clone(text), line: s.line}, separator, options.Header, expect)
	}
	if err != nil {
		return nil, err
	}
	if mark != eitherMark {
		l.marks = slices.Repeat([]form{mark}, len(l.names))
	} else {
		l.evidence = newMarkEvidence(len(l.names))
		for _, r := range l.rows {
			l.evidence.observe(r.cells)
		}
		l.marks = l.evidence.marks(l.separator)
	}
	return l, s.skipTo(l.firstLine)
}

func (l *layout) readARFF(s *source) (err error) {
	if l.attributes, err = readAttributes(s); err != nil {
		return err
	}
	l.separator, l.firstLine = ',', s.line
	var names []string
	for _, a := range l.attributes {
		names = append(names, a.name)
	}
	l.setNames(names)
	text, _, err := s.peek(blockBytes)
	l.rows = newSample(block{text: bytes.Clone(text), line: s.line}, l.dialect, &l.gaps).records
	return err
}

func (l *layout) readDelimited(src *source, head block, separator byte, header *bool, expect expectation) error {
	if match := separatorLine.FindSubmatch(head.text); match != nil {
		head.text, head.line = head.text[len(match[0]):], head.line+1
		if separator == 0 {
			separator = match[1][0]
		}
	}
	var s *sample
	if separator != 0 {
		s = newSample(head, dialect{separator: separator}, &l.gaps)
	} else {
		s = guessSeparator(head, &l.gaps, expect.names)
	}
	if len(s.records) == 0 || len(bytes.Trim(head.text, " \t\n,;")) == 0 {
		if _, err := src.nextBlock(s.dialect, 1); bytes.Contains(head.text, []byte(`"`)) && err != nil {
			return err
		}
		return l.errorAt(0, 0, "the file is empty")
	}
	start, named := s.findStart(expect.names, header)
	top := s.records[start]
	if named && header == nil && expect.isValues(top.cells) {
		named = false
	}
	if max(len(top.cells), s.padded) > MaxColumns {
		return l.errorAt(top.line, 0, "%s", tooManyColumns)
	}
	if start > 0 {
		l.note("passed over %s above the table", plural.Count(start, "row"))
	}
	l.dialect, l.padded, l.rows, l.firstLine = s.dialect, s.padded, s.records[start:], top.line
	if named {
		l.readHeader(s, head)
	} else {
		l.setNames(make([]string, s.width))
	}
	return nil
}

// readHeader takes the names from the first of l.rows.
func (l *layout) readHeader(s *sample, head block) {
	top := l.rows[0]
	l.headerLine, l.rows = top.line, l.rows[1:]
	if len(l.rows) > 0 && s.isSubheading(len(s.records)-len(l.rows)) {
		l.note("passed over line %d, which holds units or a rule", l.rows[0].line)
		top.line, l.rows = l.rows[0].line, l.rows[1:]
	}
	rows := scanner{dialect: l.dialect}
	for rows.reset(head); rows.next() && rows.line < top.line; {
	}
	l.firstLine = rows.nextLine // A name may hold a line break.

	cells := s.withoutHash(top.cells)
	names := texts(cells[:max(filled(cells), min(len(cells), s.width))])
	if len(names) == s.width-1 && len(names) > 1 && hasRowNames(l.rows) {
		names = slices.Insert(names, 0, "")
		l.note("the header is one cell short, so the first column is taken to name the rows, as R writes them")
	}
	l.setNames(names)
	if t := s.tally(top); t.numbers < t.present {
		l.header = top.cells[:filled(top.cells)]
	}
}

func texts(cells []cell) []string {
	words := make([]string, len(cells))
	for j, c := range cells {
		words[j] = string(c.text)
	}
	return words
}

// setNames calls a column without a name x1, x2 and so on, by its position.
func (l *layout) setNames(names []string) {
	l.names, l.unnamed = names, make([]bool, len(names))
	taken := make(map[string]bool, len(names))
	for _, name := range names {
		taken[name] = true
	}
	for j := range names {
		if l.unnamed[j] = names[j] == ""; l.unnamed[j] {
			for names[j] = "x" + strconv.Itoa(j+1); taken[names[j]]; {
				names[j] += "_"
			}
		}
	}
}

func (l *layout) headerless() bool { return l.headerLine == 0 && l.attributes == nil }

func (l *layout) errorAt(line, column int, format string, args ...any) *Error {
	return &Error{l.file, line, column, fmt.Sprintf(format, args...)}
}

func (l *layout) note(format string, args ...any) {
	l.notes = append(l.notes, fmt.Sprintf(format, args...))
}
