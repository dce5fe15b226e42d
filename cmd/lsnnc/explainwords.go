package main

import (
	"maps"
	"slices"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/ir"
)

type explainedENeuron struct {
	Name  string  `json:"name"`
	Sum   string  `json:"sum"`
	Value float64 `json:"value"`
}

// netWords says what the E neurons of a net add up.
type netWords struct {
	net     *ir.Net
	wording *dsl.Wording
	blocks  map[ir.Pos]*ir.Block // the rules and the dendrites; empty if the net has no E neuron
}

func newNetWords(net *ir.Net) *netWords {
	w := &netWords{net: net, wording: dsl.NewWording(net), blocks: map[ir.Pos]*ir.Block{}}
	if len(dsl.Legend(net)) == 0 {
		return w
	}
	for i := range net.Rules {
		w.blocks[net.Rules[i].Pos] = &net.Rules[i].Block
	}
	for _, neuron := range net.Neurons {
		for i := range neuron.Blocks {
			w.blocks[neuron.Blocks[i].Pos] = &neuron.Blocks[i]
		}
	}
	return w
}

// eNeurons lists those that some rules and dendrites read, directly or through lets, with their values on a row.
func (w *netWords) eNeurons(places []ir.Pos, row []float64) []explainedENeuron {
	read := map[ir.Ref]bool{}
	var visit func(ir.Ref)
	visit = func(r ir.Ref) {
		if !read[r] {
			read[r] = true
			w.net.Defs[r].Expr.Operands(visit)
		}
	}
	for _, place := range places {
		if block := w.blocks[place]; block != nil {
			block.Walk(func(b *ir.Block) {
				for _, s := range b.Synapses {
					visit(s.Source)
				}
			})
		}
	}
	if len(read) == 0 {
		return nil
	}
	var list []explainedENeuron
	sources, _ := w.net.Sources(row)
	listed := map[string]bool{}
	for _, r := range slices.Sorted(maps.Keys(read)) {
		if name, sum := w.wording.Source(r), w.wording.Expansion(r); sum != "" && !listed[name] {
			listed[name], list = true, append(list, explainedENeuron{name, sum, sources[r]})
		}
	}
	return list
}
