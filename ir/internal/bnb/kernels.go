package bnb

import (
	"math"
	"sync"

	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/ir"
)

// programs give a net's scores, and the values of its rules, quickly. Either may give nil.
type programs struct {
	ofNeurons, ofRules func() *lower.Program
	cost               int64 // of running them, roughly, in nanoseconds
}

func newPrograms(net *ir.Net) programs {
	lowered := func(neurons []ir.Neuron) func() *lower.Program {
		return sync.OnceValue(func() *lower.Program {
			if len(neurons) == 0 {
				return nil
			}
			alone := (&ir.Net{Inputs: net.Inputs, Sentinels: net.Sentinels, Defs: net.Defs, Neurons: neurons}).Clone()
			alone.DropUnusedDefs()
			return lower.Lower(alone)
		})
	}
	rules := make([]ir.Neuron, len(net.Rules))
	for i := range rules {
		rules[i].Blocks = []ir.Block{net.Rules[i].Block}
	}
	return programs{lowered(net.Neurons), lowered(rules), int64(50 + 10*len(net.Inputs) + len(net.Defs) + net.Size().Synapses/16)}
}

// An evaluator computes, for one goroutine, the values that inequalities compare.
type evaluator struct {
	*Problem
	values             []float64 // by node. A rule that became a sum has its own value, of the same sign.
	row, slots, scores []float64
	work               int64
}

func (e *evaluator) evaluate(row []float64) {
	for _, m := range e.Models {
		e.row = m.appendRow(e.row[:0], row)
		room := m.maxGaps()
		for i, x := range e.row {
			if m.Net.IsMissing(i, x) {
				room -= m.gapCost(i)
			}
			e.values[m.sources[i]] = x
		}
		e.values[m.valid] = float64(room)
		e.run(m.ofRules(), m.rules)
		e.run(m.ofNeurons(), m.neurons)
		e.work += m.cost
	}
}

func (e *evaluator) run(program *lower.Program, values []Value) {
	if program == nil {
		return
	}
	if len(e.slots) < program.Slots || len(e.scores) < len(values) {
		e.slots, e.scores = make([]float64, max(len(e.slots), program.Slots)), make([]float64, max(len(e.scores), len(values)))
	}
	program.Scores(e.row, e.slots[:program.Slots], e.scores[:len(values)])
	for j, v := range values {
		if !math.IsNaN(e.scores[j]) { // an invalid row is counted apart
			e.values[v] = e.scores[j]
		}
	}
}

// A violation says how far a row is from meeting a case. It is zero if the row does.
type violation struct{ hard, soft float64 }

func (v violation) less(w violation) bool {
	return v.hard < w.hard || v.hard == w.hard && v.soft < w.soft
}

// violation measures the row that was last evaluated.
func (e *evaluator) violation(c Case) (v violation) {
	for _, i := range c.Inequalities {
		margin := 0.0
		for k := range i.plus {
			margin += e.values[i.plus[k]] - e.values[i.minus[k]]
		}
		switch {
		case margin > 0, margin == 0 && !i.strict, i.implied:
		case i.hard:
			v.hard += 1 + margin/(margin-1)
		default:
			v.soft += 0x1p-1000 - margin
		}
	}
	e.work += 5 * int64(len(c.Inequalities))
	return v
}
