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

// Each of a few workers holds one block's sources on its rows, in at most 512 MB.
const (
	maxWorkers    = 4
	maxHeldValues = 1 << 26
)

var errTooManyRows = errors.New("too many rows to hold")

// keepCover keeps, in each neuron, only enough to hold every row on its side of its [margin], and
// its [visibleScores] as they are.
// Rules stay whole, and so does the [outline] of a net with an otherwise class: they are there for rows
// that the data does not have.
func keepCover(net *ir.Net, options Options, budget int64) int64 {
	if coverRows(net, options, maxHeldValues) != nil {
		return budget + 1
	}
	return 0
}

// coverRows leaves the net at a fixpoint, holding so many values at most for each neuron.
//
// One sweep that holds all the rows is enough. It ends with each member the only one to serve some
// row, and that stays so under the margins of the pruned net, which can only be wider. An outline
// may shrink, though.
func coverRows(net *ir.Net, options Options, room int) error {
	for len(net.Neurons) > 0 {
		margins, before := margins(net, options), parts(net)
		var sampled atomic.Bool
		var workers errgroup.Group
		workers.SetLimit(min(maxWorkers, runtime.GOMAXPROCS(0)))
		for j := range net.Neurons {
			workers.Go(func() error {
				neuron := &net.Neurons[j].Block
				if neuron.Join == ir.Sum {
					return coverSummands(net, j, margins, room, &sampled)
				}
				return coverBlock(net, neuron, room, &sampled, func(alone *ir.Net) []constraint { return constraintsOn(alone, j, margins) })
			})
		}
		if err := workers.Wait(); err != nil || !sampled.Load() && net.Otherwise == nil || parts(net) == before {
			return err
		}
	}
	return nil
}

// coverSummands prunes the dendrites that add their own values to sum j. Rounding is monotone, so the
// sum moves to its side of each margin if all of them do.
func coverSummands(net *ir.Net, j int, margins []margin, room int, sampled *atomic.Bool) error {
	sum := &net.Neurons[j].Block
	var onSum []constraint
	for k := range sum.Blocks {
		if sum.Blocks[k].Adds {
			continue
		}
		if onSum == nil {
			alone, _ := isolate(net, *sum)
			onSum = constraintsOn(alone, j, margins)
		}
		err := coverBlock(net, &sum.Blocks[k], room, sampled, func(alone *ir.Net) (own []constraint) {
			value := scorer(lower.Lower(alone))
			for _, c := range onSum {
				c.threshold, c.above = value(c.row)[0], c.above != sum.Inhibitory
				if !c.above {
					c.threshold = ir.Above(c.threshold)
				}
				own = append(own, c)
			}
			return own
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// coverBlock prunes one block. If its rows do not fit in the room, it prunes for a few of them. Most
// rows are easy, so it adds only those that the result fails, and prunes afresh until it fails none.
func coverBlock(net *ir.Net, b *ir.Block, room int, sampled *atomic.Bool, constraintsOn func(alone *ir.Net) []constraint) error {
	if !offersChoice(b) {
		return nil
	}
	whole, original := isolate(net, *b)
	all, most := constraintsOn(whole), room/len(whole.Defs)
	if onlyFalls(b) {
		all = slices.DeleteFunc(all, func(c constraint) bool { return !c.above })
	}
	held := all
	if len(all) > most {
		sampled.Store(true)
		held = spread(all, most/32)
	}
	pruned := satisfying(whole, held)
	for len(held) < len(all) {
		failed := violated(pruned, all)
		if len(failed) == 0 {
			break
		}
		if held = append(held, spread(failed, 1+len(held))...); len(held) > most {
			return errTooManyRows
		}
		pruned = satisfying(whole, held)
	}
	pruned.EachSynapse(func(s *ir.Synapse) { s.Source = original[s.Source] })
	*b = pruned.Neurons[0].Block
	return nil
}

// satisfying returns a net of one neuron, pruned to what satisfies the constraints.
func satisfying(alone *ir.Net, constraints []constraint) *ir.Net {
	c := coverer{samples: newSamples(alone, len(constraints)), setCover: newSetCover(len(constraints)), deciders: make([]decider, len(constraints))}
	var sides [2]subset // above and below, each numbered in one run
	for side, above := range [2]bool{true, false} {
		for _, asked := range constraints {
			if asked.above == above {
				sources, _ := alone.Sources(asked.row)
				sides[side] = sides[side].with(c.add(sources, asked.threshold))
			}
		}
	}
	neuron := proof.NewSpace(alone).Node(&alone.Neurons[0].Block)
	c.index(neuron)
	if alone.Otherwise != nil {
		c.outline = outlineOf(alone, neuron)
	}
	for c.cover(neuron, sides[0], sides[1]) { // a block that has grown may now serve its siblings' rows
	}
	return withNeurons(alone, neuron.Block())
}

// spread returns at most n of the items, evenly spaced, in a new list.
func spread[T any](items []T, n int) []T {
	few := make([]T, min(n, len(items)))
	for i := range few {
		few[i] = items[int64(i)*int64(len(items))/int64(len(few))]
	}
	return few
}

// constraintsOn returns what the margins ask of neuron j, which is the only one of alone.
func constraintsOn(alone *ir.Net, j int, margins []margin) (constraints []constraint) {
	losersAreSafe, scores := onlyFalls(&alone.Neurons[0].Block), scorer(lower.Lower(alone))
	for _, m := range margins {
		if m.visible != nil {
			constraints = append(constraints, holdWithin(*m.visible, m.row, scores(m.row)[0])...)
		}
		if !losersAreSafe || m.winner == byFiring || m.winner == j {
			constraints = append(constraints, m.constraint(j, scores(m.row)[0]))
		}
	}
	return constraints
}

// violated returns the constraints that a net of one neuron fails.
func violated(alone *ir.Net, constraints []constraint) []constraint {
	scores := scorer(lower.Lower(alone))
	return slices.DeleteFunc(slices.Clone(constraints), func(c constraint) bool { return scores(c.row)[0] >= c.threshold == c.above })
}

// onlyFalls reports whether deleting from the block can only lower it: it has no minimum to open up.
func onlyFalls(b *ir.Block) bool {
	falls := true
	b.Walk(func(b *ir.Block) {
		falls = falls && b.Join != ir.Sum && !b.Inhibitory && ends(b) == len(b.Synapses) && !isMinimum(b)
	})
	return falls
}
