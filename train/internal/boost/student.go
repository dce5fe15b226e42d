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
}

const studentRidge = 1.5
const pruneGrowth = 0.6

func newStudent(ctx context.Context, set *transferSet, ds directions, tests int, seed uint64) *student {
	rows, classes := len(set.weights), len(set.targets)
	s := &student{
		ctx: ctx, transferSet: set, directions: ds, maxTests: tests, ridge: studentRidge, rng: newRand(seed, stageStudent, 0),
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

// A goal says when a student has learned enough.
type goal struct {
	dendrites  int     // at the most
	divergence float64 // that is close enough
	worth      float64 // the fall in divergence that pays for one more dendrite
}

// grow adds dendrites, and drops those that later ones make needless, until it reaches the goal.
func (s *student) grow(g goal, progress func(done float64)) {
	const maxRounds, patience = 100, 4
	// A small net is better for being chosen from a larger one.
	limit := g.dendrites + min(g.dendrites+30, 100+g.dendrites/10)
	pruned, idle, full, fresh := 0, 0, 0, s.divergence()
	last, least := s.divergence(), 2*g.worth*sum(s.weights)
	for round := 0; round < maxRounds && last > g.divergence && idle < patience && s.ctx.Err() == nil; round++ {
		before := s.size()
		bar := s.round(limit)
		now := s.divergence()
		if idle++; last-now > float64(g.worth*float64(max(s.size()-before, 1))) || now > float64(30*g.divergence) && s.size() < 200 {
			idle = 0
		}
		last = now
		progress(float64(s.size()) / float64(limit))
		if s.size() >= limit {
			if full++; full > 400/(g.dendrites+50) {
				break
			}
			s.prune(0, g.dendrites)
			pruned = s.size()
		} else if s.size() > pruned+int(pruneGrowth*float64(pruned)) || s.directions != nil {
			s.prune(keepShare*bar, limit)
			pruned = s.size()
		}
		// The curvature hardly changes once the student is near its teacher.
		if now < fresh/2 && (now > s.entropy/12 || s.size() < 100) {
			s.refresh()
			fresh = now
		}
	}
	s.settle(least, g.dendrites)
}

// settle prunes to the bar and the limit, and gives the dendrites that are left their best weights.
func (s *student) settle(bar float64, limit int) {
	s.prune(bar, limit)
	if s.size() < 300 {
		s.refresh()
	}
	s.refit(3)
	if s.directions != nil {
		s.prune(0, limit)
	}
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
