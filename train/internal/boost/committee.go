package boost

import (
	"context"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/parallel"
)

// roundsPerStep is how many rounds pass between two looks at the held-out rows.
const roundsPerStep = 5

// Averaging the folds' forests takes out some of their noise, so the average is best with more trees
// than each forest is.
const overshoot = 1.3

// A committee is boosters of one shape, each of which holds out another fold. They advance
// together, so that all folds say when to stop.
type committee struct {
	shape    shape
	boosters []*booster
	losses   []float64 // after each step, for a held-out row

	// At the best step so far:
	best    int
	forests []forest
	held    [][]float32 // the scores of the folds' rows, by class

	longer []forest  // some steps after that
	gains  []float64 // of the splits on each column, once it has run
}

func newCommittee(d *data, folds [][]int32, s shape, seed uint64, number int) *committee {
	c := &committee{shape: s}
	for i, fold := range folds {
		c.boosters = append(c.boosters, newBooster(d, fold, s, seed, number<<8|i))
	}
	c.record()
	return c
}

func (c *committee) step(ctx context.Context) error {
	_, err := parallel.Map(ctx, len(c.boosters), func(i int) struct{} {
		c.boosters[i].boost(ctx, roundsPerStep)
		return struct{}{}
	})
	if err == nil {
		c.record()
	}
	return err
}

func (c *committee) record() {
	loss, weight := 0.0, math.SmallestNonzeroFloat64
	for _, b := range c.boosters {
		loss += b.heldLoss()
		weight += sum(gather(b.data.weights, b.held))
	}
	c.losses = append(c.losses, loss/weight)
	if loss/weight <= c.loss() {
		c.best = c.steps()
	}
	if float64(c.steps()) <= overshoot*float64(c.best) {
		c.longer = nil
		for _, b := range c.boosters {
			c.longer = append(c.longer, b.snapshot())
		}
	}
	if c.best < c.steps() {
		return
	}
	c.forests = c.longer
	c.held = make([][]float32, c.boosters[0].data.classes)
	for _, b := range c.boosters {
		for class, scores := range b.softmax.scores {
			c.held[class] = append(c.held[class], gather(scores, b.held)...)
		}
	}
}

// loss is the least held-out loss so far.
func (c *committee) loss() float64 { return c.losses[c.best] }

func (c *committee) steps() int { return len(c.losses) - 1 }

// stalled reports whether the last steps have gained next to nothing.
func (c *committee) stalled() bool {
	const leastGain = 0.0005
	window := max(int(0.4/c.shape.rate), 2) + c.steps()/5
	if c.loss() > float64(0.98*c.losses[0]) && c.shape.leaves > 8 {
		window += 4 // trees can take a while to find inputs that matter only together
	}
	if c.steps() < window || len(c.held[0]) == 0 {
		return false
	}
	return slices.Min(c.losses[:len(c.losses)-window])-c.loss() < float64(leastGain*c.loss())+2e-4
}

// run takes steps until they stall or number most.
func (c *committee) run(ctx context.Context, most int, afterStep func()) error {
	for c.steps() < most && !c.stalled() {
		if err := c.step(ctx); err != nil {
			return err
		}
		afterStep()
	}
	c.gains = splitGains(c.forests, len(c.boosters[0].data.columns))
	c.boosters = nil // their rows take much memory
	return nil
}

// splitGains returns what the splits on each column gained in all.
func splitGains(forests []forest, columns int) []float64 {
	gains := make([]float64, columns)
	for _, f := range forests {
		for _, t := range f.trees {
			for _, n := range t {
				if n.children != 0 {
					gains[n.column] += float64(n.value)
				}
			}
		}
	}
	return gains
}
