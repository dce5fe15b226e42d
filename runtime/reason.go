package runtime

import (
	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/internal/reason"
)

// A Reason is one thing about a row that counts for or against an answer.
type Reason struct {
	Text   string  // in the inputs' own words, such as "age < 25" or "income is low"
	Name   string  // of the rule or dendrite, if it has one
	Weight float64 // what it adds to the answer's lead, or takes from it
}

func (n *Net) reasons(x []float64, found kernel.Explanation, influences []kernel.Influence, scratch []float64) (pro, contra []Reason) {
	p, book := n.program, n.phrasebook()
	tally := book.Start(&p.Net, found, scratch)
	if book.Sums {
		p.EachSummand(x, tally.Slots, tally.Add)
	}
	var lists [2][reason.MaxReasons]reason.Reason
	tally.Finish(p.Model(), x, n.infos(), influences, &lists[0], &lists[1])
	given := func(list []reason.Reason) (reasons []Reason) {
		for _, r := range list {
			if r.Text != "" {
				reasons = append(reasons, Reason(r))
			}
		}
		return reasons
	}
	return given(lists[0][:]), given(lists[1][:])
}
