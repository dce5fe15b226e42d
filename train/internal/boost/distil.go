package boost

import (
	"cmp"
	"slices"
)

const (
	closeShare  = 0.003  // of the teacher's entropy: a student so near has learned enough
	closeNoise  = 2.0    // over the table's rows: nearer than this, it learns only the teacher's noise
	worthShare  = 0.4e-5 // of the entropy, which a dendrite must save
	worthNoise  = 0.02   // over the table's rows, likewise
	maxBinary   = 1024   // dendrites, with two classes
	maxPerClass = 512    // with more
	maxInAll    = 2048   // unless that leaves a class fewer than minPerClass
	minPerClass = 8

	scorecardSize  = 100 // dendrites, up to which a net is meant to be read
	scorecardTests = 3
)

func (o *Options) makesScorecard() bool { return o.MaxDendrites > 0 && o.MaxDendrites <= scorecardSize }

// distil trains a student on the transfer set of a table with so many rows. It reports whether the
// options kept it smaller, or further from its teacher, than it would have been.
func (t *trainer) distil(set *transferSet, rows int, classes []string) (s *student, bounded bool, err error) {
	g := goal{
		dendrites:  max(min(maxPerClass*len(classes), maxInAll), minPerClass*len(classes)),
		divergence: float64(closeShare*set.entropy) + min(closeNoise/float64(rows), 0.003),
		worth:      float64(worthShare*set.entropy) + min(worthNoise/float64(rows), 1e-4),
	}
	if len(classes) == 2 {
		g.dendrites = maxBinary
	}
	g.dendrites = min(g.dendrites, 4*minPerClass*len(classes)+rows/3)
	if t.MaxDendrites > 0 {
		g.dendrites = min(t.MaxDendrites, max(2*maxInAll, g.dendrites))
	}
	tests := maxTests
	if t.makesScorecard() {
		tests = scorecardTests
	}
	s = newStudent(t.ctx, set, newDirections(t.Monotone, len(classes)), tests, t.Seed)
	from := t.meter.done
	s.grow(g, func(done float64) { t.meter.reach(from + float64((0.98-from)*min(done, 1))) })
	s.atLimit = s.size() >= g.dendrites*15/16
	bounded = t.MaxDendrites > 0 || len(t.Monotone) > 0
	for t.Fits != nil && t.ctx.Err() == nil && !t.Fits(s.model(classes)) {
		if bounded = true; s.size() == 0 {
			return nil, false, ErrTooLarge
		}
		s.settle(0, s.size()*7/8)
	}
	return s, bounded, t.ctx.Err()
}

// crossFit returns scores for the rows of the teacher's folds. For each, the student's boxes take
// the weights that the forests that did not see the fold would give them.
func (s *student) crossFit(t *teacher, rows *data) ([][]float32, error) {
	held := make([][]float32, t.classes)
	for fold, heldRows := range t.folds {
		scores, err := t.scores(s.ctx, rows, fold)
		if err != nil {
			return nil, err
		}
		s.setTargets(scores)
		s.refit(3)
		for class, scores := range s.model(make([]string, t.classes)).scores(t.table, heldRows) {
			held[class] = append(held[class], scores...)
		}
	}
	return held, s.ctx.Err()
}

// inPlaceOf estimates the student's scores on rows that it has not seen, given the teacher's. Each takes
// the student's probability at the transfer row where the teacher's is nearest. So the estimate loses
// what the student has lost of the teacher's knowledge, and draws on no label.
func (s *student) inPlaceOf(teachers [][]float32) [][]float32 {
	held, scores := newSoftmax(teachers), matrix[float32](len(teachers), len(teachers[0]))
	for class, targets := range s.targets {
		order := upTo[int32](len(targets))
		slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(targets[a], targets[b]) })
		for r := range scores[class] {
			at, _ := slices.BinarySearchFunc(order, held.probability(class, r), func(row int32, p float32) int { return cmp.Compare(targets[row], p) })
			scores[class][r] = float32(ln(float64(s.softmax.probability(class, int(order[min(at, len(order)-1)])))))
		}
	}
	return scores
}
