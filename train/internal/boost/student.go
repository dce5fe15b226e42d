package boost

import (
	"context"
	"math/rand/v2"
)

// A student is a small summing net that learns a teacher's probabilities on a transfer set.
type student struct {
	ctx context.Context // once it ends, every method returns early and the student is of no use
	*transferSet
	directions directions
	maxTests   int
	ridge      float64
	rng        *rand.Rand

	neurons   []*neuron // of the learned classes
	catalogue *catalogue
	rounds    int
	bar       float64 // the gain, over its price, that admits a dendrite
	usage     []usage // by column
	softmax   *softmax
	slopes    *derivatives
	finder    rowFinder
	searchers [parts]searcher

	atLimit bool // of its dendrites
}

func newStudent(ctx context.Context, set *transferSet, ds directions, tests int, seed uint64) *student {
	rows, classes := len(set.weights), len(set.targets)
	// Where the teacher is sure of itself, weights must be free to grow large.
	ridge := min(max(20*set.entropy/float64(classes-1), 0.01), 8)
	s := &student{
		ctx: ctx, transferSet: set, directions: ds, maxTests: tests, ridge: ridge, rng: newRand(seed, stageStudent, 0),
		catalogue: newCatalogue(set.columns, rows), usage: make([]usage, len(set.columns)), slopes: newDerivatives(rows),
	}
	shares := filled(classes, 1e-3)
	for class, targets := range set.targets {
		for r, p := range targets {
			shares[class] += float64(set.weights[r] * p)
		}
	}
	bases := logits(shares)
	s.softmax = newSoftmax(level(bases, rows))
	for class := firstLearned(classes); class < classes; class++ {
		n := &neuron{student: s, class: class, dendrites: []dendrite{{weight: float64(bases[class])}}}
		n.firing.counts, n.regions.known, n.tried = make([]uint16, rows), map[box]bool{}, map[box]int{}
		n.regions.add(box{}, 1, 0)
		n.refresh()
		s.neurons = append(s.neurons, n)
	}
	return s
}

func (s *student) rowsIn(b box) []int32 { return s.finder.find(s.catalogue, b, s.catalogue.all) }

// size counts the dendrites, without the bases.
func (s *student) size() (size int) {
	for _, n := range s.neurons {
		size += len(n.dendrites) - 1
	}
	return size
}

// divergence is the mean of how far the student's probabilities are from the teacher's, in nats.
func (s *student) divergence() float64 {
	var loss float64
	for r, total := range s.softmax.totals {
		loss += float64(float64(s.weights[r]) * ln(total))
	}
	for class, targets := range s.targets {
		for r, score := range s.softmax.scores[class] {
			loss -= float64(float32(s.weights[r]*targets[r]) * min(max(score, -expLimit), expLimit))
		}
	}
	return loss/sum(s.weights) - s.entropy
}

func (s *student) refit(steps int) {
	for range steps {
		for _, n := range s.neurons {
			if s.ctx.Err() == nil {
				n.descend(n.pulls())
			}
		}
	}
}

func (s *student) refresh() {
	for _, n := range s.neurons {
		n.refresh()
	}
}
