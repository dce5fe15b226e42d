package diff

import (
	"cmp"
	"errors"
	"iter"
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/internal/compat"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

// Answers counts the rows of a table that two nets answer differently.
type Answers struct {
	Rows    int `json:"rows"`
	Changed int `json:"changed"`

	// Of the changed rows that have a label: those that only the new net gets right, and only the old one.
	Gained int `json:"gained"`
	Lost   int `json:"lost"`

	Transitions []*Transition `json:"transitions"` // the commonest first
}

// A Transition is a change of answer. A nil class stands for no answer.
type Transition struct {
	From  *string `json:"from"`
	To    *string `json:"to"`
	Count int     `json:"count"`

	Examples []Example `json:"-"` // the first rows
}

// An Example is a row as the new net reads it or, if that gives no answer, as the old one does.
type Example struct {
	Line   int
	Inputs []ir.Input
	Values []float64
}

// maxExamples is how many rows a [Transition] keeps.
const maxExamples = 3

// OnRows streams one table, which is open once for each net, and compares the answers. Classes are matched by name.
func OnRows(old, new *runtime.Net, forOld, forNew *dataset.Reader) (*Answers, error) {
	before, after := newCursor(old, forOld), newCursor(new, forNew)
	defer before.stop()
	defer after.stop()
	answers, transitions := &Answers{Transitions: []*Transition{}}, map[[2]int]*Transition{}
	same := compat.SameAnswer(old.Definition(), new.Definition())
	for {
		more, moreAfter := before.advance(), after.advance()
		if err := cmp.Or(before.err, after.err); err != nil {
			return nil, err
		} else if more != moreAfter {
			return nil, errors.New("the two nets read different numbers of rows in the table")
		} else if !more {
			break
		}
		pair := [2]int{before.class(), after.class()}
		if answers.Rows++; same(pair[0], pair[1]) {
			continue
		}
		t := transitions[pair]
		if t == nil {
			t = &Transition{From: before.answer(), To: after.answer()}
			transitions[pair], answers.Transitions = t, append(answers.Transitions, t)
		}
		answers.Changed++
		if t.Count++; t.Count <= maxExamples && t.To != nil {
			t.Examples = append(t.Examples, after.example())
		} else if t.Count <= maxExamples {
			t.Examples = append(t.Examples, before.example())
		}
		if after.hasLabel(t.To) {
			answers.Gained++
		} else if before.hasLabel(t.From) {
			answers.Lost++
		}
	}
	slices.SortStableFunc(answers.Transitions, func(s, t *Transition) int { return cmp.Compare(t.Count, s.Count) })
	return answers, nil
}

// A cursor goes through a net's answers row by row, since two readers' batches may differ in size.
type cursor struct {
	net  *runtime.Net
	next func() (*dataset.Rows, error, bool)
	stop func()

	batch   *dataset.Rows
	classes []int
	row     int
	err     error
}

func newCursor(net *runtime.Net, rows *dataset.Reader) *cursor {
	next, stop := iter.Pull2(rows.Batches())
	return &cursor{net: net, next: next, stop: stop}
}

// advance reports whether there is another row.
func (c *cursor) advance() bool {
	for c.row++; c.row >= len(c.classes); c.row = 0 {
		if c.batch, c.err, _ = c.next(); c.batch == nil {
			return false
		}
		c.classes = slices.Grow(c.classes[:0], c.batch.Len())[:c.batch.Len()]
		c.net.ClassifyBatch(c.batch.Values, c.classes)
	}
	return true
}

func (c *cursor) class() int { return c.classes[c.row] }

func (c *cursor) answer() *string {
	if c.class() == ir.Invalid {
		return nil
	}
	return new(c.net.Label(c.class()))
}

func (c *cursor) hasLabel(answer *string) bool {
	return answer != nil && c.batch.Labels != nil && *answer == c.batch.Labels[c.row]
}

func (c *cursor) example() Example {
	return Example{c.batch.Lines[c.row], c.net.Definition().Inputs, slices.Clone(c.batch.Row(c.row))}
}
