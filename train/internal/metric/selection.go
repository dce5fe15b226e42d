package metric

import (
	"cmp"
	"context"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/heldout"
	"github.com/lsnnc/lsnnc/train/internal/parallel"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

const (
	maxZScore    = 2.5 // at which a candidate drops out
	zPerDoubling = 0.5 // among configs, as a large one gains more from a full run than its trials show
	lossFloor    = 0.2 // see [heldout.Logits.Loss]
)

// A candidate is a config, and how it has done on held-out rows.
type candidate struct {
	config
	brief, full int        // the blocks of rows in a trial, and in a full run
	trials      []trial    // one for each fold so far
	time        float64    // of their nets, together
	origin      *candidate // of which it is a variant, if any

	logits        heldout.Logits
	anomalyScores []float32 // of each of those rows, if the net is to reject
	scale         float64   // the factor that calibrates the logits
	loss          heldout.Loss
	zScore        float64 // of its loss over the least of any candidate
}

// A trial is a trained model, with how well it fits its own training rows.
type trial struct {
	*model
	data        *matrix
	scale, loss float64
}

// selectConfig returns the candidate that does best on held-out rows, or a cheaper one that is within
// noise of it. It runs a fold at a time, and drops those that are clearly behind.
func (t *trainer) selectConfig(ctx context.Context) (*candidate, error) {
	candidates := t.candidates()
	if len(t.folds) == 0 {
		return candidates[0], nil
	}
	for k := range t.folds {
		total := 0
		for _, c := range candidates {
			total += c.brief
		}
		t.progress.expect(total, float64(k+1)/float64(len(t.folds)))
		if err := t.runFold(ctx, candidates, k); err != nil {
			return nil, err
		}
		rank(candidates)
		candidates = slices.DeleteFunc(candidates, func(c *candidate) bool { return c.zScore > maxZScore })
	}
	return choose(candidates, zPerDoubling), nil
}

// runFold gives each candidate a trial on fold k.
func (t *trainer) runFold(ctx context.Context, candidates []*candidate, k int) error {
	f := t.folds[k]
	return parallel.Each(ctx, len(candidates), func(i int) error {
		c := candidates[i]
		data, err := c.narrowed(ctx, f.data, c.parent(k))
		if err != nil {
			return err
		}
		run, err := t.run(ctx, c.config, data, f, c.brief, 2+k)
		if err != nil {
			return err
		}
		logits := run.logits(run.data, f.held)
		if t.Reject {
			usual := run.scoreDistribution(run.data, first(2048, t.sample(f)))
			c.anomalyScores = append(c.anomalyScores, usual.anomalyScores(logits, run.data.classes)...)
		}
		c.trials, c.time = append(c.trials, run), c.time+problem.Time(dummyNet(t.net, t.table.Classes, run.data.columns, run.model))
		c.logits = c.logits.Append(heldout.Logits{Table: t.table, Rows: f.held, Values: logits})
		c.scale = c.logits.BestScale()
		c.loss = c.logits.Loss(c.scale, lossFloor)
		return nil
	})
}

// run trains a model from one stream of random numbers.
func (t *trainer) run(ctx context.Context, r config, data *matrix, f fold, blocks, stream int) (trial, error) {
	m, err := t.descend(ctx, r, data, f, blocks, newRand(t.Seed, stream))
	if err != nil {
		return trial{}, err
	}
	rows := first(min(1024, maxLogits/data.classes), f.training)
	own := heldout.Logits{Table: t.table, Rows: rows, Values: m.logits(data, rows)}
	scale := own.BestScale()
	return trial{m, data, scale, own.Loss(scale, 0).Mean()}, nil
}

// rank sets each candidate's z-score.
func rank(candidates []*candidate) {
	least := slices.MinFunc(candidates, func(a, b *candidate) int { return cmp.Compare(a.loss.Total, b.loss.Total) })
	for _, c := range candidates {
		c.zScore = c.loss.ZScore(least.loss)
	}
}

// choose takes ranked candidates. One that takes twice the time must make up for that by rate standard errors.
func choose(candidates []*candidate, rate float64) *candidate {
	cost := func(c *candidate) float64 { return c.zScore + float64(rate*heldout.Log2(c.time)) }
	return slices.MinFunc(candidates, func(a, b *candidate) int { return cmp.Compare(cost(a), cost(b)) })
}
