package prune

import (
	"math"

	"github.com/lsnnc/lsnnc/ir"
)

// A pass sweeps a net once and deletes from it in place. What it deletes depends on the net and the
// options alone. It may stop short only after it has overBudget, which it shows by its return value:
// the work done, in steps of about a nanosecond.
type pass struct {
	name   string
	sweep  func(net *ir.Net, options Options, budget int64) (work int64)
	budget int64 // for bringing this pass and the earlier ones to rest
	once   bool  // a second sweep straight after the first is known to delete nothing
}

const unbounded = math.MaxInt64 / 2

// The passes, in the order in which they join in. Those that only compare or evaluate need no bound.
var (
	everyInputPasses = []pass{
		{name: "dominated", sweep: dropDominatedOverReals, budget: unbounded},
		{name: "sums", sweep: simplifySums, budget: unbounded},
		{name: "implied", sweep: dropImplied, budget: 10e9},
		{name: "covered blocks", sweep: dropCoveredBlocks, budget: 3e9},
		{name: "redundant blocks", sweep: dropRedundantBlocks, budget: 3e9},
		{name: "redundant synapses", sweep: dropRedundantSynapses, budget: 3e9},
	}
	rowPasses = []pass{
		{name: "cover", sweep: keepCover, budget: unbounded, once: true},
		{name: "sums", sweep: simplifySums, budget: unbounded},
		{name: "points", sweep: dropUnneededPoints, budget: unbounded, once: true},
	}
)

// apply brings in the passes one at a time, until one of them is too much work.
//
// That makes pruning idempotent whatever the budgets are. The result is at rest under all the passes
// that were brought in, and the next one, which left no trace, would overspend on it again.
func apply(net *ir.Net, passes []pass, options Options) Result {
	result := Result{Net: net.Clone()}
	for n := range passes {
		settled := result.Net.Clone()
		if result.Partial = !fixpoint(settled, passes[:n+1], options); result.Partial {
			break
		}
		result.Net = settled
	}
	if options.Keep == Firing && result.Net.Size() != net.Size() {
		result.Net.Softmax = nil
	}
	return result
}

// fixpoint repeats the passes until none deletes anything, and reports whether the last one's budget
// was enough. The net must be at rest under the others already.
func fixpoint(net *ir.Net, passes []pass, options Options) bool {
	turn := len(passes) - 1
	budget := passes[turn].budget
	for atRest := turn; atRest < len(passes); {
		before := parts(net)
		if budget -= passes[turn].sweep(net, options, budget); budget < 0 {
			return false
		}
		net.DropUnusedDefs()
		changed := parts(net) < before
		if changed {
			atRest = 0
		}
		if !changed || passes[turn].once {
			atRest, turn = atRest+1, (turn+1)%len(passes)
		}
	}
	return true
}

// parts counts all that can be deleted.
func parts(net *ir.Net) int {
	count := len(net.Defs)
	for _, root := range net.Roots() {
		root.Walk(func(b *ir.Block) { count += 1 + ends(b) })
	}
	return count
}

// ends counts the finite ends of a block's own synapses.
func ends(b *ir.Block) int {
	count := len(b.Synapses)
	for i := range b.Synapses {
		if b.Synapses[i].HasLo() && b.Synapses[i].HasHi() {
			count++
		}
	}
	return count
}

// offersChoice reports whether there is anything to delete within a block.
func offersChoice(b *ir.Block) bool {
	return ends(b)+len(b.Blocks) > 1 || len(b.Blocks) == 1 && offersChoice(&b.Blocks[0])
}
