package metric

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/heldout"
)

const (
	enoughHeldOut = 2000 // rows to tell the configs apart, after which no further fold is used
	maxRepeats    = 3
	maxHeldOut    = 1 << 15
	maxLogits     = 1 << 22 // limits a sample of rows where the classes are very many
)

// A fold is the rows of one run, and the columns that were chosen for them.
type fold struct {
	training, held []int32
	typical        []int32 // the training rows, each about as often as its weight says
	data           *matrix
}

func (t *trainer) prepareFolds(ctx context.Context) (err error) {
	held, folds := 0, t.Folds
	repeatable := t.table.Times == nil && len(t.table.Inputs) <= 128 && t.table.Len() >= 50
	// A small table is split again and again, so that the luck of one split does not choose the config.
	for repeat := 1; repeat < maxRepeats && repeat*t.table.Len() < enoughHeldOut && repeatable; repeat++ {
		folds = slices.Concat(folds, heldout.Folds(t.table, t.Seed+uint64(repeat)<<32))
	}
	for _, f := range folds {
		if held < enoughHeldOut {
			t.folds = append(t.folds, fold{training: f.Training, held: first(min(maxHeldOut, maxLogits/len(t.table.Classes)), f.HeldOut)})
			held += len(f.HeldOut)
		}
	}
	t.all.training = upTo(t.table.Len())
	if err := t.prepare(ctx, &t.all); err != nil {
		return err
	}
	for k := range t.folds {
		// Features that the labels chose would flatter the held-out rows, unless chosen without them.
		if !needsScreening(t.table) {
			t.folds[k].data = t.all.data
		}
		if err := t.prepare(ctx, &t.folds[k]); err != nil {
			return err
		}
	}
	return nil
}

func (t *trainer) prepare(ctx context.Context, f *fold) error {
	f.typical = resample(f.training, t.table.Weights, newRand(t.Seed, 0))
	if f.data != nil {
		return nil
	}
	columns, err := describe(ctx, t.table, chooseFeatures(t.table, t.net, f.training))
	if err != nil {
		return err
	}
	err = t.budget(columns).fitCurves()
	if numeric := slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return c.categories > 0 }); err != nil && len(numeric) > 0 {
		columns = numeric // categories need tables of their own
		err = t.budget(columns).fitCurves()
	}
	if err != nil && len(f.held) == 0 {
		return err
	}
	f.data, err = newMatrix(ctx, t.table, columns)
	return err
}

// sample returns typical rows, enough to calibrate on.
func (t *trainer) sample(f fold) []int32 {
	return first(min(1<<14, maxLogits/len(t.table.Classes)), f.typical)
}

// resample repeats rows in proportion to their weights, if there are any, by systematic resampling.
// The result is shuffled, and long enough for light rows to have their turn.
func resample(rows []int32, weights []float64, rng *rand.Rand) []int32 {
	if weights == nil {
		return rows
	}
	var total float64
	for _, row := range rows {
		total += weights[row]
	}
	size := max(len(rows), min(16*len(rows), 1<<21))
	drawn, due := make([]int32, 0, size+1), 0.5
	for _, row := range rows {
		for due += float64(weights[row] / total * float64(size)); due >= 1; due-- {
			drawn = append(drawn, row)
		}
	}
	return slices.Clip(shuffle(rng, drawn))
}
