package metric

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/parallel"
)

const (
	foldCount = 4

	// enoughHeldOut rows tell the configs apart, so model selection uses no more folds than give it these.
	enoughHeldOut = 2000
	maxHeldOut    = 1 << 15

	maxZScore    = 2.5 // the zScore at which a candidate drops out
	zPerDoubling = 0.3 // the zScore that half the cost makes up for

	maxLogits = 1 << 22 // limits a sample of rows where the classes are very many
)

// A candidate is a config, and how it has done on held-out rows.
type candidate struct {
	config
	trial, full int     // the blocks of rows in a run
	cost        float64 // of running its nets

	logits        []float32 // for the held-out rows so far
	anomalyScores []float32 // of each of those rows, if the net is to reject
	scale         float64   // the factor that calibrates the logits
	losses        []float64 // for each row, in bits
	zScore        float64   // see rank
}

// A fold is one fold of model selection.
type fold struct {
	training, held []int32
	labels         []int32 // of the rows held out in this fold and those before it
}

// selectModel returns the candidate that does best on held-out rows, or a cheaper one that is within noise of
// it. It runs a fold at a time, and drops those that are clearly behind.
func (t *trainer) selectModel(ctx context.Context, candidates []*candidate, rows []int32) (*candidate, error) {
	const share = 0.5 // of the progress
	if len(rows) == t.data.classes {
		candidates[0].scale = 1
		return candidates[0], nil // no row can be held out
	}
	folds := make([]fold, min(foldCount, (enoughHeldOut*foldCount+len(rows)-1)/len(rows)))
	var labels []int32
	for k := range folds {
		training, held := t.split(rows, k)
		labels = append(labels, t.data.labelsOf(held)...)
		folds[k] = fold{training, held, labels}
		total := 0
		for _, e := range candidates {
			total += e.trial
		}
		t.progress.expect(total, share*float64(k+1)/float64(len(folds)))
		if err := t.runFold(ctx, candidates, folds[k], k); err != nil {
			return nil, err
		}
		rank(candidates)
		candidates = slices.DeleteFunc(candidates, func(e *candidate) bool { return e.zScore > maxZScore })
	}
	winner := slices.MaxFunc(candidates, func(a, b *candidate) int { return cmp.Compare(a.utility(), b.utility()) })
	return t.reduceDimension(ctx, winner, folds)
}

// runFold trains and judges the candidates on one fold.
func (t *trainer) runFold(ctx context.Context, candidates []*candidate, r fold, k int) error {
	_, err := parallel.Map(ctx, len(candidates), func(i int) error {
		m, err := t.train(ctx, candidates[i].config, r.training, candidates[i].trial, newRand(t.seed, 2+k))
		if err == nil {
			t.validate(candidates[i], m, r)
		}
		return err
	})
	return err
}

// split holds out about one row in four of each class, but never a class's only row.
func (t *trainer) split(rows []int32, k int) (training, held []int32) {
	sizes := make([]int, t.data.classes)
	for _, row := range rows {
		sizes[t.data.labels[row]]++
	}
	// Each class starts its turns where the last left off, which keeps the folds level.
	turns := make([]int, len(sizes))
	for c := 1; c < len(turns); c++ {
		turns[c] = turns[c-1] + sizes[c-1]
	}
	limit := min(maxHeldOut, maxLogits/t.data.classes)
	for _, row := range rows {
		c := t.data.labels[row]
		if turns[c]++; turns[c]%foldCount == k && sizes[c] > 1 && len(held) < limit {
			held = append(held, row)
		} else {
			training = append(training, row)
		}
	}
	return training, held
}

// validate adds a model's answers on a fold to its candidate.
func (t *trainer) validate(e *candidate, m *model, r fold) {
	// A floor under the probabilities keeps a few wrong labels from deciding model selection.
	const floor = 0.2
	classes := t.data.classes
	logits := m.logits(t.data, r.held)
	if t.rejects {
		sample := first(min(2048, maxLogits/classes), r.training)
		e.anomalyScores = append(e.anomalyScores, m.scoreDistribution(t.data, sample).anomalyScores(logits, classes)...)
	}
	e.logits = append(e.logits, logits...)
	e.scale, e.cost, e.losses = bestScale(e.logits, r.labels), e.cost+m.cost(!e.points), nil
	p := make([]float64, classes)
	for i, label := range r.labels {
		softmax(p, e.logits[i*classes:][:classes], e.scale)
		e.losses = append(e.losses, -log2(p[label]+floor))
	}
}

// rank sets each candidate's zScore: by how many standard errors its loss exceeds the least. The errors are
// those of the difference, which is taken row by row.
func rank(candidates []*candidate) {
	best := slices.MinFunc(candidates, func(a, b *candidate) int { return cmp.Compare(sum(a.losses), sum(b.losses)) })
	for _, e := range candidates {
		excess, squares := 0.0, 1e-12
		for i, loss := range e.losses {
			difference := loss - best.losses[i]
			excess, squares = excess+difference, squares+float64(difference*difference)
		}
		e.zScore = excess / math.Sqrt(squares)
	}
}

// utility is higher for the better candidate. One that costs twice as much must make up for that.
func (e *candidate) utility() float64 { return -e.zScore - float64(zPerDoubling*log2(e.cost)) }
