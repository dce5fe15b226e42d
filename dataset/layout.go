package dataset

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"

	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/lsnnc/lsnnc/internal/plural"
)

// A layout is how a file holds its table.
type layout struct {
	dialect
	file       string
	names      []string    // of the columns, made up where the file gives none
	unnamed    []bool      // for each column, whether its name is made up
	header     []field     // as the file has it, if a row of the same texts can only be a repeat of it
	headerLine int         // 0 for none
	firstLine  int         // of the rows
	rows       []record    // the first of them
	padded     int         // how many cells they usually have, with any empty ones at the end
	index      *vocabulary // of the names, once it is needed

	mark  mark
	gaps  gapWords
	notes []error
}

var (
	tooManyColumns = fmt.Sprintf("the table has more than the limit of %d columns", MaxColumns)
	otherFormat    = regexp.MustCompile(`^\s*(?:\[\s*\{\s*"|<\?xml|<(?i:!doctype|html)|lnn \d+\n|[-+]?\d+(?: [1-9]\d{0,5}:[-+.\de]+){2,} *\n)`)
	separatorLine  = regexp.MustCompile(`^"?(?i:sep)=([,;|:\t ])"?[,;\t]*\n`)
)

// findLayout reads the start of a file. The net that the rows are for, if there is one, tells what
// to expect. The decimal mark is only that of the options.
func findLayout(f *file, options Options, expect expectation) (*layout, error) {
	separator, mark, err := options.marks()
	if err != nil {
		return nil, err
	}
	l := &layout{file: f.name, mark: mark, gaps: newGapWords(options.Missing, options.NotMissing)}
	if f.table != nil {
		return l, l.readTyped(f, options, expect)
	}
	if err := f.text.skipTo(options.SkipLines + 1); err != nil {
		return nil, err
	}
	switch head, err := f.text.head(); {
	case err != nil:
		return nil, err
	case isARFF(head.text):
		return l, l.readARFF(f.text)
	case startsWithObject.Match(head.text):
		return l, l.readJSONLines(head)
	case otherFormat.Match(head.text):
		return nil, l.errorAt(head.line, 0, "this is a JSON array, XML, LIBSVM or a net, not a table; CSV and its relatives can be read, and ARFF, JSON lines, Parquet and .xlsx")
	default:
		return l, l.readDelimited(f.text, head, separator, options.Header, expect)
	}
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
		s = sampleText(head, separator, &l.gaps)
	} else {
		s = guessSeparator(head, &l.gaps, expect.names)
	}
	if len(s.records) == 0 || len(bytes.Trim(head.text, " \t\n,;")) == 0 {
		rows := &scanner{dialect: s.dialect, source: src}
		if err := rows.read(1); err != nil && err != io.EOF {
			return err
		}
		for rows.next() != nil {
		}
		return cmp.Or(rows.err(), error(l.errorAt(0, 0, "the file is empty")))
	}
	if err := l.findHeader(s, header, expect); err != nil {
		return err
	}
	start := slices.IndexFunc(s.records, func(r record) bool { return r.line >= l.headerLine })
	if !slices.Contains(l.gaps.except, "NA") {
		l.quoting = findQuoting(s.records[start:], l.separator)
	}
	l.numeric = make([]bool, len(l.names))
	copy(l.numeric, s.numeric)
	if l.headerless() && l.firstLine == s.records[0].line && len(l.names) > 1 {
		l.firstLine = head.line // Rows of empty cells are not sampled, and may come first.
	}
	return nil
}

// findHeader finds where the table starts among the first rows, and names its columns.
func (l *layout) findHeader(s *sample, header *bool, expect expectation) error {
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
		l.readHeader(s)
	} else {
		l.setNames(make([]string, s.width))
	}
	return nil
}

// readHeader takes the names from the first of l.rows.
func (l *layout) readHeader(s *sample) {
	top := l.rows[0]
	l.headerLine, l.firstLine, l.rows = top.line, top.nextLine(), l.rows[1:]
	if len(l.rows) > 0 && s.isSubheading(len(s.records)-len(l.rows)) {
		l.note("passed over line %d, which holds units or a rule", l.rows[0].line)
		l.firstLine, l.rows = l.rows[0].nextLine(), l.rows[1:]
	}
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

func texts(cells []field) []string {
	words := make([]string, len(cells))
	for j, c := range cells {
		words[j] = string(c.text)
	}
	return words
}

// setNames calls a column without a name x1, x2 and so on, by its position.
func (l *layout) setNames(names []string) {
	l.names, l.unnamed, l.index = names, make([]bool, len(names)), nil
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

func (l *layout) headerless() bool { return l.headerLine == 0 && !l.format.declaresColumns() }

func (l *layout) errorAt(line, column int, format string, args ...any) *Error {
	return newError(l.file, line, column, format, args...)
}

func (l *layout) note(format string, args ...any) {
	l.notes = append(l.notes, option.Errorf(format, args...))
}
