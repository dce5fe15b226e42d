package dataset

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/lsnnc/lsnnc/internal/cell"
	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/lsnnc/lsnnc/internal/plural"
	"github.com/lsnnc/lsnnc/ir"
)

// A decoder turns batches of a file into rows for a [Worker].
type decoder struct {
	reader *Reader
	worker Worker

	rows    Rows
	tallies []inputTally
	passed  passedOver
	err     *Error

	recent map[spelling]float64 // codes of words that are not exactly a category, and slow to find
}

const recentWords = 4096

type spelling struct {
	input int
	word  string
}

func newDecoder(r *Reader, worker Worker) *decoder {
	return &decoder{reader: r, worker: worker, tallies: make([]inputTally, len(r.inputs)), recent: map[spelling]float64{}}
}

func (d *decoder) parse(b batch) {
	r, rows := d.reader, &d.rows
	*rows = Rows{Values: rows.Values[:0], Lines: rows.Lines[:0], Labels: rows.Labels[:0], Weights: rows.Weights[:0], Copies: rows.Copies[:0], Faults: rows.Faults[:0]}
	d.passed = passedOver{}
	for row := b.next(); row != nil && d.err == nil; row = b.next() {
		// Without labels, the answers are the result, and must line up with the rows.
		if d.passed.skip(r.layout, row, r.label == notFound) {
			continue
		}
		if r.label != notFound && r.saysTotal(row) && r.knownLabel(row.cells, r.label) == "" {
			d.passed.totalsLine = row.line
			continue
		}
		d.add(row)
		for _, j := range r.copies {
			if r.format == parquet && row.cells[j].form == unsupported {
				d.err = r.errorAt(0, 0, "%v: column %s is %s", option.Name("Copy"), quote(r.names[j]), nested)
			}
			rows.Copies = append(rows.Copies, string(b.verbatim(j)))
		}
	}
	r.tallyRanges(rows.Values, d.tallies)
	if d.err == nil {
		d.worker.Work(rows)
	}
}

func (d *decoder) add(row *row) {
	r, rows := d.reader, &d.rows
	start := len(rows.Values)
	rows.Values = slices.Grow(rows.Values, len(r.inputs))[:start+len(r.inputs)]
	values := rows.Values[start:]
	var fault *Error
	if len(row.cells) != len(r.names) {
		fault = r.broken(row)
	}
	if r.label != notFound {
		rows.Labels = append(rows.Labels, r.decodeLabel(row.cells, fault == nil))
	}
	if r.weights != notFound || r.format == arff {
		rows.Weights = append(rows.Weights, d.decodeWeight(row, fault == nil))
	}
	if fault == nil {
		fault = d.decode(row, values)
	}
	if fault != nil {
		// A stand-in would take the place of NaN, but nothing takes that of infinity.
		for i := range values {
			values[i] = math.Inf(1)
		}
		rows.Faults = append(rows.Faults, Fault{rows.Len(), fault})
	}
	rows.Lines = append(rows.Lines, row.line)
}

// decode fills in the net's inputs, or returns the row's first fault.
func (d *decoder) decode(row *row, values []float64) *Error {
	r, gaps := d.reader, 0
	for i, j := range r.inputs {
		c := &row.cells[j]
		if categories := r.categories[i]; categories != nil {
			if code := categories.exactly(c.text); code != 0 && c.form != null {
				values[i] = float64(code)
				continue
			}
		} else if (c.form == whole || c.form == r.plain || c.form == unmarked) && math.Abs(c.value) <= ir.MaxMagnitude && !slices.Contains(r.gaps.sentinels, c.value) {
			values[i] = c.value
			continue
		}
		var err error
		switch {
		case c.form == unsupported:
			err = option.Errorf("column %s is %s", quote(r.names[j]), nested)
		case r.categories[i] != nil:
			values[i], err = d.decodeCategory(i, c.word())
		default:
			values[i], err = r.decodeNumber(c, i)
		}
		if err == nil && math.IsNaN(values[i]) {
			if gaps++; r.net.Inputs[i].StandIn == nil {
				err = option.Errorf("column %s has a missing value (%s), and the net has no stand-in for it", quote(r.names[j]), quote(string(c.spelling())))
			}
		}
		if err != nil {
			return r.errorAt(row.line, j+1, "%w", err)
		}
	}
	if most := r.net.MaxMissing; most != nil && gaps > *most {
		return r.errorAt(row.line, 0, "this row has %s, and the net answers with %d at most", plural.Count(gaps, "missing value"), *most)
	}
	return nil
}

func (r *Reader) decodeNumber(c *field, input int) (float64, error) {
	value, ok := c.value, c.isPlain() && !c.isAmbiguous()
	if !ok {
		text := string(c.word())
		if value, ok = r.readNumber(text); !ok || r.isContested(text, value, input) {
			return 0, r.notANumber(text, r.inputs[input])
		}
	}
	switch {
	case slices.Contains(r.gaps.sentinels, value):
		return math.NaN(), nil
	case math.Abs(value) > ir.MaxMagnitude:
		return 0, r.tooLarge(value, r.inputs[input])
	}
	return value, nil
}

// decodeCategory takes the cells that are not exactly a category.
func (d *decoder) decodeCategory(input int, text []byte) (float64, error) {
	if !utf8.Valid(text) {
		return 0, option.Errorf("%s", notUTF8(string(text)))
	}
	r := d.reader
	code, ok := d.recent[spelling{input, string(text)}]
	if !ok {
		if len(d.recent) == recentWords {
			clear(d.recent)
		}
		word := string(text)
		if code = cell.CategoryValue(r.categories[input].Code(word)); math.IsNaN(code) && slices.Contains(r.gaps.except, word) {
			code = 0
		}
		if len(text) < 256 {
			d.recent[spelling{input, word}] = code
		}
	}
	if code == 0 && string(text) != r.net.Inputs[input].Category(0) {
		d.tallies[input].unseen++
	}
	return code, nil
}

func (d *decoder) commit() error {
	if d.err != nil {
		return d.err
	}
	r := d.reader
	r.count += d.rows.Len()
	r.passed.add(d.passed)
	for i, tally := range d.tallies {
		r.tallies[i].add(tally)
	}
	clear(d.tallies)
	return d.worker.Commit(&d.rows)
}
