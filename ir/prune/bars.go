package prune

import (
	"math"
	"runtime"
	"slices"
	"sync"

	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/proof"
)

// A bar gives each neuron a height on one row. As long as every neuron stays on its side of its
// height, the row keeps what it must, which frees the neurons to be pruned one at a time.
//
// To keep the answer, the winner may not fall and no other neuron may rise past the runner-up. A
// lower bar would let more go, but margins are what carries the answers over to unseen rows.
type bar struct {
	row        []float64
	winner     int // or byFiring, or rejected
	best, next float64
}

const (
	byFiring = -1 // each neuron keeps its side of 0
	rejected = -2 // the answer is the otherwise class, whose runner-up is the best neuron
)

// sideOf returns the height of neuron j, and whether it must reach that or stay under it.
func (b bar) sideOf(j int, neuron *proof.Node, sources []float64) (height float64, above bool) {
	switch {
	case b.winner == byFiring:
		return 0, reachesHeight(neuron, sources, 0)
	case b.winner == j:
		return b.best, true
	case reachesHeight(neuron, sources, b.next):
		return math.Nextafter(b.next, math.Inf(1)), false
	}
	return b.next, false
}

// setBars returns a bar for each valid row. Rules play no part: the neurons keep the answer that
// they would give, so a rule can still be taken out later.
func setBars(net *ir.Net, options Options) []bar {
	program := lower.Lower(net)
	rows := slices.Collect(slices.Chunk(options.Rows, len(net.Inputs)))
	bars := make([]bar, len(rows))
	var workers sync.WaitGroup
	for first, stride := 0, runtime.GOMAXPROCS(0); first < stride; first++ {
		workers.Go(func() {
			slots, scores := make([]float64, program.Slots), make([]float64, len(net.Neurons))
			for i := first; i < len(rows); i += stride {
				if program.Scores(rows[i], slots, scores); !math.IsNaN(scores[0]) {
					bars[i] = barOf(net, options.Keep, rows[i], scores)
				}
			}
		})
	}
	workers.Wait()
	return slices.DeleteFunc(bars, func(b bar) bool { return b.row == nil })
}

func barOf(net *ir.Net, keep Keep, row, scores []float64) bar {
	b := bar{row: row, winner: byFiring, best: math.Inf(-1), next: math.Inf(-1)}
	if keep == Firing || len(scores) == 1 {
		return b
	}
	for j, score := range scores {
		if score > b.best {
			b.winner, b.best, b.next = j, score, b.best
		} else {
			b.next = max(b.next, score)
		}
	}
	if b.best < 0 && net.Otherwise != nil {
		b.winner, b.next = rejected, b.best
	}
	return b
}

// clamped returns what the node is worth, held within [lo, hi]. It skips the members that cannot
// change that, as alpha-beta search does.
func clamped(n *proof.Node, sources []float64, lo, hi float64) float64 {
	if n.IsLeaf() {
		switch value := n.At(sources[n.Source]); {
		case value < lo:
			return lo
		case value > hi:
			return hi
		default:
			return value
		}
	}
	for _, member := range n.Members {
		if n.Max {
			lo = clamped(member, sources, lo, hi)
		} else {
			hi = clamped(member, sources, lo, hi)
		}
		if lo == hi {
			break
		}
	}
	if n.Max {
		return lo
	}
	return hi
}

// reachesHeight reports whether the node is worth at least height.
func reachesHeight(n *proof.Node, sources []float64, height float64) bool {
	if n.IsLeaf() {
		return n.At(sources[n.Source]) >= height
	}
	for _, member := range n.Members {
		if reachesHeight(member, sources, height) == n.Max {
			return n.Max
		}
	}
	return !n.Max
}
