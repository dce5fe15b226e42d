package dataset

import (
	"fmt"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/lsnnc/lsnnc/ir"
)

// A decoder turns blocks of text into rows for a [Worker].
type decoder struct {
	reader  *Reader
	worker  Worker
	scanner scanner

	rows   Rows
	unseen []int
	passed passedOver

	recent map[spelling]float64 // codes of words that are not exactly a category, and slow to find
}

const recentWords = 4096

type spelling struct {
	input int
	word  string
}

func newDecoder(r *Reader, worker Worker) *decoder {
	return &decoder{
		reader: r, worker: worker, scanner: scanner{dialect: r.dialect},
		unseen: make([]int, len(r.inputs)), recent: map[spelling]float64{},
	}
}

func (d *decoder) parse(b block) {
	r, rows := d.reader, &d.rows
	*rows = Rows{Values: rows.Values[:0], Lines: rows.Lines[:0], Labels: rows.Labels[:0], Faults: rows.Faults[:0]}
	d.passed = passedOver{}
	endsInFooter := false
	for d.scanner.reset(b); d.scanner.next(); {
		cells, line := d.scanner.cells, d.scanner.line
		if d.passed.skip(r.layout, cells) {
			continue
		}
		start := len(rows.Values)
		rows.Values = slices.Grow(rows.Values, len(r.inputs))[:start+len(r.inputs)]
		row, label := rows.Values[start:], ""
		var fault *Error
		if !fits(cells, len(r.names)) {
			fault, label = r.ragged(line, cells), r.raggedLabel(cells)
		} else if fault = d.decode(cells, row); r.label != notFound {
			label = r.decodeLabel(cells[r.label].text)
		}
		if fault != nil {
			// A stand-in would take the place of NaN, but nothing takes that of infinity.
			for i := range row {
				row[i] = math.Inf(1)
			}
			rows.Faults = append(rows.Faults, Fault{rows.Len(), fault})
		}
		if rows.Lines = append(rows.Lines, line); r.label != notFound {
			rows.Labels = append(rows.Labels, label)
		}
		endsInFooter = b.last && d.isFooter(cells)
	}
	d.passed.empty = d.scanner.emptyRows
	if endsInFooter {
		d.dropFooter()
	}
	d.worker.Work(rows)
}

// decode fills a row with the net's inputs, or returns its first fault.
func (d *decoder) decode(cells []cell, row []float64) *Error {
	r := d.reader
	plain := r.gaps.sentinels == nil
	for i, j := range r.inputs {
		c := &cells[j]
		if categories := r.categories[i]; categories != nil {
			if index, ok := categories.exactly(c.text); ok {
				row[i] = float64(index + 1)
				continue
			}
		} else if (c.form == whole || c.form == r.marks[j]) && plain && math.Abs(c.value) <= ir.MaxMagnitude {
			row[i] = c.value
			continue
		}
		var fault string
		if r.categories[i] != nil {
			row[i], fault = d.decodeCategory(i, c.text)
		} else {
			row[i], fault = r.decodeNumber(c, j)
		}
		if math.IsNaN(row[i]) && r.net.Inputs[i].StandIn == nil {
			fault = fmt.Sprintf("column %s has a missing value (%s), and the net has no stand-in for it; train with --stand-ins to give every input one",
				quote(r.names[j]), quote(string(c.text)))
		}
		if fault != "" {
			return &Error{r.file, d.scanner.line, j + 1, fault}
		}
	}
	return nil
}

func (l *layout) decodeNumber(c *cell, j int) (value float64, fault string) {
	value, ok := c.number(l.marks[j])
	switch {
	case ok && slices.Contains(l.gaps.sentinels, value), !ok && l.gaps.inNumbers(string(c.text)):
		return math.NaN(), ""
	case !ok:
		return 0, whyNoNumber(string(c.text), l.names[j], l.marks[j])
	case math.Abs(value) > ir.MaxMagnitude:
		return 0, whyTooLarge(value, l.names[j])
	}
	return value, ""
}

// decodeCategory takes the cells that are not exactly a category.
func (d *decoder) decodeCategory(input int, text []byte) (code float64, fault string) {
	categories := d.reader.categories[input]
	if !utf8.Valid(text) {
		return 0, notUTF8(string(text))
	}
	key := spelling{input, string(text)}
	code, ok := d.recent[key]
	if !ok {
		if len(d.recent) == recentWords {
			clear(d.recent)
		}
		if code = categories.code(key.word); len(text) < 256 {
			d.recent[key] = code
		}
	}
	if code == 0 && key.word != ir.OtherCategory {
		d.unseen[input]++
	}
	return code, ""
}

func (r *Reader) decodeLabel(text []byte) string {
	if index, ok := r.classes.exact[string(text)]; ok {
		return r.classNames[index]
	}
	word := string(text)
	if r.gaps.inLabels(word) {
		return ""
	}
	if index := r.classes.find(word); index != notFound {
		return r.classNames[index]
	}
	return word
}

// raggedLabel returns the class that a row of the wrong length has in the label's place, counted from
// its start or from its end.
func (r *Reader) raggedLabel(cells []cell) string {
	for _, j := range []int{r.label, r.label + len(cells) - len(r.names)} {
		if r.label != notFound && j >= 0 && j < len(cells) {
			if index := r.classes.find(string(cells[j].text)); index != notFound {
				return r.classNames[index]
			}
		}
	}
	return ""
}

// isFooter reports whether a row has a footer's word where that can be neither a name nor a known value.
func (d *decoder) isFooter(cells []cell) bool {
	r := d.reader
	j := footerColumn(cells)
	if j == notFound || j >= len(r.names) || r.classes.find(string(cells[j].text)) != notFound {
		return false
	}
	hasEmpty := len(cells) < len(r.names) || slices.ContainsFunc(cells[:len(r.names)], func(c cell) bool { return len(c.text) == 0 })
	if i := slices.Index(r.inputs, j); i != notFound {
		return r.categories[i] == nil || r.categories[i].code(string(cells[j].text)) == 0 && hasEmpty
	}
	return j == r.label || hasEmpty || r.net.Table != nil && r.names[j] == r.net.Table.Label.Name
}

func (d *decoder) dropFooter() {
	rows, last := &d.rows, d.rows.Len()-1
	d.passed.footerLine = rows.Lines[last]
	rows.Values, rows.Lines = rows.Values[:last*len(d.reader.inputs)], rows.Lines[:last]
	rows.Labels = rows.Labels[:min(last, len(rows.Labels))]
	rows.Faults = slices.DeleteFunc(rows.Faults, func(f Fault) bool { return f.Row == last })
}

func (d *decoder) commit() error {
	r := d.reader
	r.count += d.rows.Len()
	r.passed.add(d.passed)
	for i, n := range d.unseen {
		r.unseen[i] += n
	}
	clear(d.unseen)
	if err := d.worker.Commit(&d.rows); err != nil {
		return err
	}
	if d.scanner.fault != "" {
		return r.errorAt(d.scanner.line, 0, "%s", d.scanner.fault)
	}
	return nil
}
