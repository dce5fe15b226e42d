package diff

import (
	"cmp"
	"fmt"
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

	Examples []int `json:"-"` // the first rows, by index
}

// maxExamples is how many rows a [Transition] keeps.
const maxExamples = 3

// OnRows compares the answers to one table, which was read once for each net. Classes are matched by name.
func OnRows(old, new *runtime.Net, forOld, forNew *dataset.Rows) (*Answers, error) {
	if forOld.Len() != forNew.Len() {
		return nil, fmt.Errorf("the old net reads %d rows in the table, and the new net %d", forOld.Len(), forNew.Len())
	}
	classify := func(net *runtime.Net, rows *dataset.Rows) []int {
		classes := make([]int, rows.Len())
		net.ClassifyBatch(rows.Values, classes)
		return classes
	}
	name := func(net *runtime.Net, class int) *string {
		if class == ir.Invalid {
			return nil
		}
		label := net.Label(class)
		return &label
	}
	before, after := classify(old, forOld), classify(new, forNew)
	answers, transitions := &Answers{Rows: len(before), Transitions: []*Transition{}}, map[[2]int]*Transition{}
	same := compat.SameAnswer(old.Definition(), new.Definition())
	for i := range before {
		if same(before[i], after[i]) {
			continue
		}
		pair := [2]int{before[i], after[i]}
		t := transitions[pair]
		if t == nil {
			t = &Transition{From: name(old, before[i]), To: name(new, after[i])}
			transitions[pair], answers.Transitions = t, append(answers.Transitions, t)
		}
		answers.Changed++
		if t.Count++; t.Count <= maxExamples {
			t.Examples = append(t.Examples, i)
		}
		if isRight(t.To, forNew, i) {
			answers.Gained++
		} else if isRight(t.From, forOld, i) {
			answers.Lost++
		}
	}
	slices.SortStableFunc(answers.Transitions, func(s, t *Transition) int { return cmp.Compare(t.Count, s.Count) })
	return answers, nil
}

func isRight(answer *string, rows *dataset.Rows, i int) bool {
	return answer != nil && rows.Labels != nil && *answer == rows.Labels[i]
}
