package runtime

import (
	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
)

// An Explanation says why a net answers a row as it does.
type Explanation struct {
	Class    int
	RunnerUp int     // the best other class, or Invalid if there is none
	Margin   float64 // the answer's lead in score, where otherwise scores 0; or the deciding rule's value

	// The rule that gives the answer, or else the dendrite that sets its score. For the otherwise
	// class, it is the dendrite that sets the runner-up's. For a sum, it is the neuron.
	ByRule   bool
	Rule     string // the rule's name, if it has one
	Dendrite string // the dendrite's name, if it has one
	Line     int    // its line in the .lnn file; 0 for an invalid row, or a net that was never text
	Column   int    // where it starts in that line

	// Radius is certified: moving every numeric input by less than it cannot change the answer.
	Radius float64

	// The main reasons for the answer and against it: up to four of each, the weightiest first.
	For, Against []Reason

	Inputs []Influence // the weightiest first

	// Sums says how the scores of the answer and then of the runner-up add up, for those that are
	// summing neurons. It is empty if a rule decides.
	Sums []Sum
}

// An Influence is the part that one input has in an answer.
type Influence struct {
	Input  int     // its place in the row
	Name   string  // its name in the data
	Value  float64 // its value, or the stand-in for a missing one
	Weight float64 // how much the margin falls when this input alone moves to Toward
	Toward float64 // one step of its scale away, or another category: whichever does most harm
	Radius float64 // the answer holds while each input moves by less than its own Radius
}

// Explain studies a row. It takes some thousand times as long as [Net.Classify].
func (n *Net) Explain(x []float64) Explanation {
	p := n.program
	checkLength("inputs", len(x), p.Inputs)
	influences := make([]kernel.Influence, p.Inputs)
	scratch := make([]float64, max(n.explainScratch(), n.phrasebook().TallyScratch(&p.Net)))
	explain := p.Explain
	if kernel.IsWide(n.infos()) {
		explain = p.ExplainWide
	}
	found := explain(p.Model(), x, n.infos(), scratch, influences)
	e := Explanation{Class: found.Class, RunnerUp: found.RunnerUp, Margin: found.Margin, Radius: found.Radius}
	if found.Origin >= 0 {
		origin := p.Origins[found.Origin]
		if e.ByRule = found.Origin < len(p.Rules); e.ByRule {
			e.Rule = origin.Name
		} else if origin.Join != ir.Sum {
			e.Dendrite = origin.Name
		}
		e.Line, e.Column = int(origin.Pos.Line), int(origin.Pos.Column)
	}
	e.Inputs = make([]Influence, len(influences))
	for i, influence := range influences {
		e.Inputs[i] = Influence(influence)
	}
	e.For, e.Against = n.reasons(x, found, influences, scratch)
	if !e.ByRule {
		e.Sums = n.sums(x, e.Class, e.RunnerUp)
	}
	return e
}
