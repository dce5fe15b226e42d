package metric

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/metric/lanes"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

// simplify tries the winner again with no curves, with fewer inputs and with fewer entries of z, the
// greatest saving first. What it keeps of each must pay for its time on held-out rows.
func (t *trainer) simplify(ctx context.Context, winner *candidate) (_ *candidate, err error) {
	// A tree reads only what it needs, and rejection needs what the labels do not.
	if winner.tree || t.Reject || len(t.folds) == 0 {
		return winner, nil
	}
	var straight, narrower, shorter []func(*config)
	if winner.trials[0].data.curves() > 0 {
		straight = append(straight, func(r *config) { r.straight = true })
	}
	for _, quarters := range []int{1, 2} {
		// The kernel reads a vector of inputs at a time, so a few fewer save nothing.
		if count := len(t.all.data.columns); count > 3*lanes.Width {
			narrower = append(narrower, func(r *config) { r.columns = lanes.Pad(count * quarters / 4) })
		}
	}
	for _, dim := range []int{lanes.Width, 2 * lanes.Width} {
		if dim < winner.dim && dim >= 2*len(t.table.Classes) {
			shorter = append(shorter, func(r *config) { r.dim = dim })
		}
	}
	for i, changes := range [][]func(*config){straight, narrower, shorter} {
		var variants []*candidate
		for _, change := range changes {
			variants = append(variants, winner.variant(change))
		}
		t.progress.expect(len(variants)*len(t.folds)*winner.brief, float64(i+1)/6)
		for k := range t.folds {
			if err := t.runFold(ctx, variants, k); err != nil {
				return nil, err
			}
		}
		variants = append(variants, winner)
		rank(variants)
		winner = choose(variants, problem.ZScorePerDoubling)
	}
	return winner, nil
}

// variant returns an untried candidate like c, but for a change.
func (c *candidate) variant(change func(*config)) *candidate {
	v := &candidate{config: c.config, brief: c.brief, full: c.full, scale: 1, origin: c}
	change(&v.config)
	return v
}

// parent returns the trial on fold k of the candidate that c is a variant of, if any.
func (c *candidate) parent(k int) []trial {
	if c.origin == nil {
		return nil
	}
	return c.origin.trials[k : k+1]
}

// narrowed returns the matrix as the config reads it: with only the columns that weighed most in the
// trials, or without curves.
func (r config) narrowed(ctx context.Context, data *matrix, trials []trial) (*matrix, error) {
	if r.columns == 0 && !r.straight {
		return data, nil
	}
	order := upTo(len(data.columns))
	if r.columns > 0 {
		norms := map[[3]int]float64{}
		for _, run := range trials {
			for j, c := range run.data.columns {
				for _, w := range run.column(j) {
					norms[c.key()] += math.Abs(float64(w))
				}
			}
		}
		slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(norms[data.columns[b].key()], norms[data.columns[a].key()]) })
		order = first(r.columns, order)
		slices.Sort(order)
	}
	columns := make([]column, len(order))
	for i, j := range order {
		if columns[i] = data.columns[j]; r.straight {
			columns[i].transform = columns[i].plain
		}
	}
	return newMatrix(ctx, data.table, columns)
}

// key identifies a feature in the matrices of all folds.
func (f *feature) key() [3]int {
	if f.less != nil {
		return [3]int{f.input, 0, 1 + f.less.input}
	}
	return [3]int{f.input, f.code}
}
