package prune

import (
	"errors"
	"runtime"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/proof"
	"golang.org/x/sync/errgroup"
)

// Each of a few workers holds one neuron's sources on all rows, in at most 512 MB.
const (
	maxWorkers    = 4
	maxHeldValues = 1 << 26
)

var errTooManyRows = errors.New("too many rows to hold")

// keepCover keeps, in each neuron, only enough to hold every row on its side of its [bar].
// Rules stay whole: they are there for rows that the data does not have.
//
// One sweep is enough. It ends with each member the only one to serve some row, and that stays so
// under the bars of the pruned net, which can only be stricter.
func keepCover(net *ir.Net, options Options, budget int64) int64 {
	bars := setBars(net, options)
	var workers errgroup.Group
	workers.SetLimit(min(maxWorkers, runtime.GOMAXPROCS(0)))
	for j := range net.Neurons {
		if offersChoice(&net.Neurons[j].Block) {
			workers.Go(func() error { return coverNeuron(net, j, bars) })
		}
	}
	if workers.Wait() != nil {
		return budget + 1
	}
	return 0
}

func coverNeuron(net *ir.Net, j int, bars []bar) error {
	alone, original := isolate(net, j)
	neuron := proof.NewNode(&alone.Neurons[0].Block)
	losersAreSafe := onlyFalls(neuron)
	var above, below []*sample
	for _, bar := range bars {
		if losersAreSafe && bar.winner != byFiring && bar.winner != j {
			continue
		}
		sources, _ := alone.Sources(bar.row)
		if height, isAbove := bar.sideOf(j, neuron, sources); isAbove {
			above = append(above, &sample{sources, height})
		} else {
			below = append(below, &sample{sources, height})
		}
		if len(above)+len(below) > maxHeldValues/len(sources) {
			return errTooManyRows
		}
	}
	for cover(neuron, above, below) { // a block that has grown may now serve its siblings' rows
	}
	alone.Neurons[0].Block = neuron.Block()
	alone.EachSynapse(func(s *ir.Synapse) { s.Source = original[s.Source] })
	net.Neurons[j].Block = alone.Neurons[0].Block
	return nil
}

// onlyFalls reports whether deleting from the node can only lower it: it has no minimum to open up.
func onlyFalls(n *proof.Node) bool {
	return (n.Max || len(n.Members) <= 1) && !slices.ContainsFunc(n.Members, func(m *proof.Node) bool { return !onlyFalls(m) })
}

// isolate returns a net of neuron j alone, which is quicker to evaluate, and for each source of its
// synapses the same source in net.
func isolate(net *ir.Net, j int) (alone *ir.Net, original []ir.Ref) {
	alone = &ir.Net{Inputs: net.Inputs, Defs: net.Defs, Neurons: []ir.Neuron{{Block: net.Neurons[j].Clone()}}}
	var sources []ir.Ref
	alone.EachSynapse(func(s *ir.Synapse) { sources = append(sources, s.Source) })
	alone.DropUnusedDefs()
	original = make([]ir.Ref, len(alone.Defs))
	alone.EachSynapse(func(s *ir.Synapse) { original[s.Source], sources = sources[0], sources[1:] })
	return alone, original
}
