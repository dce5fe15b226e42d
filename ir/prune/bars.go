package prune

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/geometry"
)

// A bar is a height for one row's scores. As long as each neuron stays on its side of the bar, the
// row keeps what it must. That frees the neurons to be pruned one at a time.
type bar struct {
	row    []float64
	height float64
	winner int  // the only neuron that may be above the bar, or anyWinner
	tied   bool // whether later neurons may be on the bar too
}

const anyWinner = -1

// heightFor returns the height that neuron j either reaches or stays under.
func (b bar) heightFor(j int) float64 {
	if b.tied && j > b.winner {
		return math.Nextafter(b.height, math.Inf(1))
	}
	return b.height
}

// setBars returns a bar for each valid row. Rules play no part: the neurons keep the answer that
// they would give, so a rule can still be taken out later.
func setBars(net *ir.Net, options Options) []bar {
	neurons := make([]*geometry.Node, len(net.Neurons))
	for j := range neurons {
		neurons[j] = geometry.NewNode(&net.Neurons[j].Block)
	}
	var bars []bar
	for row := range slices.Chunk(options.Rows, len(net.Inputs)) {
		sources, valid := net.Sources(row)
		if !valid {
			continue
		}
		b := bar{row: row, winner: anyWinner}
		if options.Keep == Answers && len(neurons) > 1 {
			b.separate(net, neurons, sources)
		}
		bars = append(bars, b)
	}
	return bars
}

// separate puts the bar between the best score and the next. It stays at 0 if it can, which keeps
// the margin that training gave the row.
func (b *bar) separate(net *ir.Net, neurons []*geometry.Node, sources []float64) {
	best, next := math.Inf(-1), math.Inf(-1)
	for j, neuron := range neurons {
		if score := clamped(neuron, sources, next, math.Inf(1)); score > best {
			b.winner, best, next = j, score, best
		} else {
			next = score
		}
	}
	switch middle := best/2 + next/2; {
	case best < 0 && net.Otherwise != nil:
	case best == next:
		b.height, b.tied = best, true
	case net.Softmax != nil:
		// The winning score itself is kept, as probabilities were calibrated on it.
		b.height = best
	case next < 0 && best >= 0:
	case middle > next && middle <= best:
		b.height = middle
	default:
		b.height = best
	}
}

// clamped returns what the node is worth, held within [lo, hi]. It skips the members that cannot
// change that, as alpha-beta search does.
func clamped(n *geometry.Node, sources []float64, lo, hi float64) float64 {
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
func reachesHeight(n *geometry.Node, sources []float64, height float64) bool {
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
