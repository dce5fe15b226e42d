package main

import (
	"fmt"
	"math"

	"github.com/lsnnc/lsnnc/bench/internal/stopwatch"
	"github.com/lsnnc/lsnnc/ir"
)

// A plainNet is the yardstick for box and polytope nets: the loop that a careful person would write
// first. It reads flat tables, works out each source once a row, allocates nothing, and visits
// every synapse. It uses the built-in min, which beats a comparison on all but the largest nets.
type plainNet struct {
	inputs    int
	sources   []plainSource
	synapses  []plainSynapse
	blocks    []plainBlock // each after its members
	neurons   int
	otherwise bool

	values, stack []float64
}

// A plainSource is a sum of terms or a sum of gaps.
type plainSource struct {
	at       ir.Ref
	terms    []ir.Term
	gaps     []plainSynapse
	constant float64
}

type plainSynapse struct {
	source ir.Ref
	lo, hi float64
}

// A plainBlock takes the next synapses of the table, and the last blocks on the stack.
type plainBlock struct {
	synapses, blocks int32
	any, inhibitory  bool
}

func newPlainNet(net *ir.Net) (*plainNet, error) {
	p := &plainNet{
		inputs: len(net.Inputs), neurons: len(net.Neurons), otherwise: net.Otherwise != nil,
		values: make([]float64, len(net.Defs)),
	}
	for r, def := range net.Defs {
		source := plainSource{at: ir.Ref(r)}
		switch e := def.Expr.(type) {
		case ir.Read, ir.Vector:
			continue
		case ir.Linear:
			source.terms, source.constant = e.Terms, e.Constant
		case ir.Signed:
			entries := net.Entries(e.Vector)
			for j, entry := range entries {
				source.terms = append(source.terms, ir.Term{Coefficient: 1, Source: entry})
				if e.Negates(j, len(entries)) {
					source.terms[j].Coefficient = -1
				}
			}
		case ir.Metric:
			for j, entry := range net.Entries(e.Vector) {
				source.gaps = append(source.gaps, plainSynapse{entry, e.Point[j].Lo, e.Point[j].Hi})
			}
		default:
			return nil, fmt.Errorf("the plain loop has no %T", e)
		}
		p.sources = append(p.sources, source)
	}
	for j := range net.Neurons {
		p.add(&net.Neurons[j].Block)
	}
	p.stack = make([]float64, 0, len(p.blocks))
	return p, nil
}

func (p *plainNet) add(b *ir.Block) {
	for i := range b.Blocks {
		p.add(&b.Blocks[i])
	}
	for _, s := range b.Synapses {
		p.synapses = append(p.synapses, plainSynapse{s.Source, s.Lo, s.Hi})
	}
	p.blocks = append(p.blocks, plainBlock{int32(len(b.Synapses)), int32(len(b.Blocks)), b.IsMax(), b.Inhibitory})
}

func (p *plainNet) classifyRows(rows []float64, out []int) {
	for r := range out {
		p.computeSources(rows[r*p.inputs:][:p.inputs])
		scores := p.scores()
		out[r] = stopwatch.Largest(scores)
		if p.otherwise && scores[out[r]] < 0 {
			out[r] = p.neurons
		}
	}
}

func (p *plainNet) computeSources(row []float64) {
	values := p.values
	copy(values, row)
	for i := range p.sources {
		source, sum := &p.sources[i], 0.0
		for _, term := range source.terms {
			sum += float64(term.Coefficient * values[term.Source])
		}
		for _, gap := range source.gaps {
			v := values[gap.source]
			sum += max(0, gap.lo-v, v-gap.hi)
		}
		values[source.at] = sum + source.constant
	}
}

func (p *plainNet) scores() []float64 {
	values, synapses, stack := p.values, p.synapses, p.stack
	for _, b := range p.blocks {
		own, members := synapses[:b.synapses], stack[len(stack)-int(b.blocks):]
		var value float64
		if b.any {
			value = math.Inf(-1)
			for _, s := range own {
				value = max(value, min(values[s.source]-s.lo, s.hi-values[s.source]))
			}
			for _, member := range members {
				value = max(value, member)
			}
		} else {
			value = math.Inf(1)
			for _, s := range own {
				value = min(value, min(values[s.source]-s.lo, s.hi-values[s.source]))
			}
			for _, member := range members {
				value = min(value, member)
			}
		}
		if b.inhibitory {
			value = -value
		}
		synapses, stack = synapses[b.synapses:], append(stack[:len(stack)-len(members)], value)
	}
	return stack
}
