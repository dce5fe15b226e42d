package prune

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/geometry"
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
	byFiring = -1 // any neuron may be above its height, which is 0
	rejected = -2 // none is, and the answer is the otherwise class
)

// heightFor returns the height that neuron j either reaches or stays under.
func (b bar) heightFor(j int) float64 {
	switch {
	case b.winner == byFiring:
		return 0
	case b.winner == rejected:
		return math.Nextafter(b.best, 0)
	case j == b.winner || j < b.winner && b.next == b.best:
		return b.best
	}
	return math.Nextafter(b.next, math.Inf(1))
}

// setBars returns a bar for each valid row. Rules play no part: the neurons keep the answer that
// they would give, so a rule can still be taken out later.
func setBars(net *ir.Net, options Options) []bar {
	var rivals []*geometry.Node
	if options.Keep == Answers && len(net.Neurons) > 1 {
		for j := range net.Neurons {
			rivals = append(rivals, geometry.NewNode(&net.Neurons[j].Block))
		}
	}
	var bars []bar
	for row := range slices.Chunk(options.Rows, len(net.Inputs)) {
		sources, valid := net.Sources(row)
		if !valid {
			continue
		}
		b := bar{row: row, winner: byFiring, best: math.Inf(-1), next: math.Inf(-1)}
		for j, neuron := range rivals {
			if score := clamped(neuron, sources, b.next, math.Inf(1)); score > b.best {
				b.winner, b.best, b.next = j, score, b.best
			} else {
				b.next = score
			}
		}
		if b.winner != byFiring && b.best < 0 && net.Otherwise != nil {
			b.winner = rejected
		}
		bars = append(bars, b)
	}
	return bars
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
