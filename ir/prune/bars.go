package prune

import (
	"math"
	"runtime"
	"slices"
	"sync"

	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/ir"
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

// A demand is that a neuron reach a height on a row, or else stay under it.
type demand struct {
	row    []float64
	height float64
	above  bool
}

// demand returns what the bar asks of neuron j, which has this score now.
func (b bar) demand(j int, score float64) demand {
	switch {
	case b.winner == byFiring:
		return demand{b.row, 0, score >= 0}
	case b.winner == j:
		return demand{b.row, b.best, true}
	case score >= b.next:
		return demand{b.row, math.Nextafter(b.next, math.Inf(1)), false}
	}
	return demand{b.row, b.next, false}
}

// scorer returns a function for one goroutine, which gives a row's scores until its next call.
func scorer(program *lower.Program) func(row []float64) []float64 {
	slots, scores := make([]float64, program.Slots), make([]float64, program.Neurons)
	return func(row []float64) []float64 {
		program.Scores(row, slots, scores)
		return scores
	}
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
			scoresOf := scorer(program)
			for i := first; i < len(rows); i += stride {
				if scores := scoresOf(rows[i]); !math.IsNaN(scores[0]) {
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
