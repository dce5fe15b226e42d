package prune

import (
	"errors"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/proof"
	"golang.org/x/sync/errgroup"
)

// Each of a few workers holds one neuron's sources on its rows, in at most 512 MB.
const (
	maxWorkers    = 4
	maxHeldValues = 1 << 26
)

var errTooManyRows = errors.New("too many rows to hold")

// keepCover keeps, in each neuron, only enough to hold every row on its side of its [bar].
// Rules stay whole: they are there for rows that the data does not have.
func keepCover(net *ir.Net, options Options, budget int64) int64 {
	if coverRows(net, options, maxHeldValues) != nil {
		return budget + 1
	}
	return 0
}

// coverRows leaves the net at rest, holding so many values at most for each neuron.
//
// One sweep that holds all the rows is enough. It ends with each member the only one to serve some
// row, and that stays so under the bars of the pruned net, which can only be stricter.
func coverRows(net *ir.Net, options Options, room int) error {
	for {
		bars, before := setBars(net, options), parts(net)
		var sampled atomic.Bool
		var workers errgroup.Group
		workers.SetLimit(min(maxWorkers, runtime.GOMAXPROCS(0)))
		for j := range net.Neurons {
			if offersChoice(&net.Neurons[j].Block) {
				workers.Go(func() error { return coverNeuron(net, j, bars, room, &sampled) })
			}
		}
		if err := workers.Wait(); err != nil || !sampled.Load() || parts(net) == before {
			return err
		}
	}
}

// coverNeuron prunes neuron j. If its rows do not fit in the room, it prunes for a few of them. Most
// rows are easy, so it adds only those that the result fails, and prunes afresh until it fails none.
func coverNeuron(net *ir.Net, j int, bars []bar, room int, sampled *atomic.Bool) error {
	whole, original := isolate(net, j)
	demands, most := demandsOn(whole, j, bars), room/len(whole.Defs)
	held := demands
	if len(demands) > most {
		sampled.Store(true)
		held = spread(demands, most/32)
	}
	pruned := meeting(whole, held)
	for len(held) < len(demands) {
		failed := unmet(pruned, demands)
		if len(failed) == 0 {
			break
		}
		if held = append(held, spread(failed, 1+len(held))...); len(held) > most {
			return errTooManyRows
		}
		pruned = meeting(whole, held)
	}
	pruned.EachSynapse(func(s *ir.Synapse) { s.Source = original[s.Source] })
	net.Neurons[j].Block = pruned.Neurons[0].Block
	return nil
}

// meeting returns a net of one neuron, pruned to what meets the demands.
func meeting(alone *ir.Net, demands []demand) *ir.Net {
	var above, below []*sample
	for _, d := range demands {
		if sources, _ := alone.Sources(d.row); d.above {
			above = append(above, &sample{sources, d.height})
		} else {
			below = append(below, &sample{sources, d.height})
		}
	}
	neuron := proof.NewNode(&alone.Neurons[0].Block)
	for cover(neuron, above, below) { // a block that has grown may now serve its siblings' rows
	}
	return &ir.Net{Inputs: alone.Inputs, Defs: alone.Defs, Neurons: []ir.Neuron{{Block: neuron.Block()}}}
}

// spread returns at most n of the demands, evenly spaced, in a new list.
func spread(demands []demand, n int) []demand {
	few := make([]demand, min(n, len(demands)))
	for i := range few {
		few[i] = demands[int64(i)*int64(len(demands))/int64(len(few))]
	}
	return few
}

// demandsOn returns what the bars ask of neuron j, which is the only one of alone.
func demandsOn(alone *ir.Net, j int, bars []bar) (demands []demand) {
	losersAreSafe, scores := onlyFalls(proof.NewNode(&alone.Neurons[0].Block)), scorer(lower.Lower(alone))
	for _, bar := range bars {
		if !losersAreSafe || bar.winner == byFiring || bar.winner == j {
			demands = append(demands, bar.demand(j, scores(bar.row)[0]))
		}
	}
	return demands
}

// unmet returns the demands that a net of one neuron fails.
func unmet(alone *ir.Net, demands []demand) []demand {
	scores := scorer(lower.Lower(alone))
	return slices.DeleteFunc(slices.Clone(demands), func(d demand) bool { return scores(d.row)[0] >= d.height == d.above })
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
