package train

import (
	"cmp"
	"context"

	"github.com/lsnnc/lsnnc/train/internal/metric"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

func runMetric(ctx context.Context, j *job) error {
	p, o := problem.New(j.net, j.table), j.Options
	options := metric.Options{Seed: o.Seed, MaxBytes: o.MaxBytes, ClassWeights: o.ClassWeight.values(p), Progress: o.Progress}
	if o.Reject {
		options.Reject = *p.Net.Otherwise
	}
	return metric.Train(ctx, p, options)
}

// values returns a weight for each of the problem's classes, or nil if none is set.
func (w ClassWeight) values(p *problem.Problem) []float64 {
	if !w.isSet() {
		return nil
	}
	counts := make([]float64, len(p.Classes))
	for _, label := range p.Labels {
		counts[label]++
	}
	weights := make([]float64, len(p.Classes))
	for c, class := range p.Classes {
		weights[c] = cmp.Or(w.ByClass[class], 1)
		if w.Balanced {
			weights[c] = float64(p.Len()) / (float64(len(p.Classes)) * counts[c])
		}
	}
	return weights
}
