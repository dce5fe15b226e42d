package prune

import "github.com/lsnnc/lsnnc/ir"

// withNeurons returns a net that reads rows as net does, and has these blocks as its neurons.
func withNeurons(net *ir.Net, blocks ...ir.Block) *ir.Net {
	other := &ir.Net{Inputs: net.Inputs, Sentinels: net.Sentinels, MaxMissing: net.MaxMissing, Defs: net.Defs, Otherwise: net.Otherwise}
	for _, b := range blocks {
		other.Neurons = append(other.Neurons, ir.Neuron{Block: b})
	}
	return other
}

// isolate returns a net of these blocks alone, which is quicker to evaluate, and for each source of
// its synapses the same source in net.
func isolate(net *ir.Net, blocks ...ir.Block) (alone *ir.Net, original []ir.Ref) {
	alone = withNeurons(net, blocks...).Clone()
	var sources []ir.Ref
	alone.EachSynapse(func(s *ir.Synapse) { sources = append(sources, s.Source) })
	alone.DropUnusedDefs()
	original = make([]ir.Ref, len(alone.Defs))
	alone.EachSynapse(func(s *ir.Synapse) { original[s.Source], sources = sources[0], sources[1:] })
	return alone, original
}
