package dataset

import (
	"fmt"
	"math"

	"github.com/lsnnc/lsnnc/internal/cell"
	"github.com/lsnnc/lsnnc/internal/plural"
	"github.com/lsnnc/lsnnc/ir"
)

// An inputTally counts the cells of an input that are unlike those of training.
type inputTally struct {
	unseen       int // categories
	numbers, far int
}

func (t *inputTally) add(more inputTally) {
	*t = inputTally{t.unseen + more.unseen, t.numbers + more.numbers, t.far + more.far}
}

// nearRange widens a range of training by a quarter at each end. It stops at a tenth of an end that
// is away from zero, where a change to larger units would otherwise hide.
func nearRange(r ir.Interval) ir.Interval {
	margin := max((r.Hi-r.Lo)/4, math.Abs(r.Hi)/100)
	near := ir.Interval{Lo: r.Lo - margin, Hi: r.Hi + margin}
	if r.Lo > 0 {
		near.Lo = max(near.Lo, r.Lo/10)
	} else if r.Hi < 0 {
		near.Hi = min(near.Hi, r.Hi/10)
	}
	return near
}

func (r *Reader) tallyRanges(values []float64, tallies []inputTally) {
	for i := range r.net.Inputs {
		trained := r.net.Inputs[i].Range
		if trained == nil {
			continue
		}
		near, numbers, far := nearRange(*trained), 0, 0
		for k := i; k < len(values); k += len(tallies) {
			if v := values[k]; v >= near.Lo && v <= near.Hi {
				numbers++
			} else if math.Abs(v) <= ir.MaxMagnitude {
				numbers, far = numbers+1, far+1
			}
		}
		tallies[i].add(inputTally{numbers: numbers, far: far})
	}
}

func (r *Reader) describeDrift() (notes []error) {
	var unseen, far []string
	for i, t := range r.tallies {
		input := r.net.Inputs[i]
		if t.unseen > 0 {
			unseen = append(unseen, fmt.Sprintf("%s of %s", plural.Count(t.unseen, "cell"), quote(input.Name)))
		}
		if t.far > 0 && 10*t.far >= t.numbers {
			far = append(far, fmt.Sprintf("%s of %s (trained on %.6g to %.6g)", plural.Count(t.far, "value"), quote(input.Name), input.Range.Lo, input.Range.Hi))
		}
	}
	if unseen != nil {
		notes = append(notes, fmt.Errorf("categories that the net does not list, read as other: %s", list(unseen)))
	}
	if far != nil {
		notes = append(notes, fmt.Errorf("warning: far outside the training range, as after a change of units: %s", list(far)))
	}
	return notes
}

// chooseMark takes the decimal mark from the options, else from the net, else from the separator.
// It never takes it from the rows, since an answer must not depend on its neighbours.
func (r *Reader) chooseMark() {
	trained, usual := mark(cell.Decimal(r.net)), r.usualMark()
	switch {
	case r.mark != unknownMark:
	case trained == unknownMark:
		r.mark = usual
	default:
		r.mark = trained
		r.rivalMark = map[[2]mark]mark{{pointMark, noMark}: commaMark, {commaMark, pointMark}: pointMark}[[2]mark{trained, usual}]
		if e := r.sampledEvidence(); e.ambiguous && e.point != e.comma && e.point != (trained == pointMark) {
			r.note("warning: this file seems to have another decimal mark than the net's table had, so check how 1.234 and 1,234 are meant; %v settles it", setMark(r.shownMark(e, trained)))
		}
	}
	if r.plain = r.mark.form(); r.rivalMark != unknownMark {
		r.plain = whole
	}
}

// isContested reports whether a number would have another value under the mark that the separator
// speaks for, and that value lies no farther from those of training.
func (r *Reader) isContested(text string, value float64, input int) bool {
	trained := r.net.Inputs[input].Range
	if r.rivalMark == unknownMark || trained == nil {
		return false
	}
	rival, _ := cell.Number(text, byte(r.rivalMark), nil)
	beyond := func(x float64) float64 { return max(trained.Lo-x, x-trained.Hi, 0) }
	return rival != value && beyond(rival) <= beyond(value)
}
