package prune

import (
	"math"
	"runtime"
	"slices"
	"sync"

	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/ir"
)

// A margin is the gap between the winner's score on one row and the runner-up's. As long as every
// neuron stays on its side of the gap, the row keeps its answer, so neurons are pruned one at a time.
//
// A narrower gap would let more go, but margins are what carries the answers over to unseen rows.
type margin struct {
	row        []float64
	winner     int // or byFiring, or rejected
	best, next float64
	visible    *ir.Interval // see [visibleScores]
}

const (
	byFiring = -1 // each neuron keeps its side of 0
	rejected = -2 // the answer is the otherwise class, whose runner-up is the best neuron
)

// A constraint is that a block reach a threshold on a row, or else stay under it.
type constraint struct {
	row       []float64
	threshold float64
	above     bool
}

// constraint returns what the margin asks of neuron j, which has this score now.
func (m margin) constraint(j int, score float64) constraint {
	switch {
	case m.winner == byFiring:
		return constraint{m.row, 0, score >= 0}
	case m.winner == j:
		return constraint{m.row, m.best, true}
	case score >= m.next:
		return constraint{m.row, ir.Above(m.next), false}
	}
	return constraint{m.row, m.next, false}
}

// scorer returns a function for one goroutine, which gives a row's scores until its next call.
func scorer(program *lower.Program) func(row []float64) []float64 {
	slots, scores := make([]float64, program.Slots), make([]float64, program.Neurons)
	return func(row []float64) []float64 {
		program.Scores(row, slots, scores)
		return scores
	}
}

// margins returns the margin of each valid row. Rules play no part: the neurons keep the answer that
// they would give, so a rule can still be taken out later.
func margins(net *ir.Net, options Options) []margin {
	program, visible := lower.Lower(net), visibleScores(net, options.Keep)
	rows := slices.Collect(slices.Chunk(options.Rows, len(net.Inputs)))
	all := make([]margin, len(rows))
	var workers sync.WaitGroup
	for first, stride := 0, runtime.GOMAXPROCS(0); first < stride; first++ {
		workers.Go(func() {
			scoresOf := scorer(program)
			for i := first; i < len(rows); i += stride {
				if scores := scoresOf(rows[i]); !math.IsNaN(scores[0]) {
					all[i] = marginOf(net, options.Keep, rows[i], scores)
					all[i].visible = visible
				}
			}
		})
	}
	workers.Wait()
	return slices.DeleteFunc(all, func(m margin) bool { return m.row == nil })
}

func marginOf(net *ir.Net, keep Keep, row, scores []float64) margin {
	m := margin{row: row, winner: byFiring, best: math.Inf(-1), next: math.Inf(-1)}
	if keep == Firing || len(scores) == 1 {
		return m
	}
	for j, score := range scores {
		if score > m.best {
			m.winner, m.best, m.next = j, score, m.best
		} else {
			m.next = max(m.next, score)
		}
	}
	if m.best < 0 && net.Otherwise != nil {
		m.winner, m.next = rejected, m.best
	}
	return m
}
