package train

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/lsnnc/lsnnc/train/internal/fit"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

// runFit runs the default method.
func (r *Result) runFit(ctx context.Context, p *problem.Problem, o Options) error {
	if err := r.checkWidths(p); err != nil {
		return err
	}
	options := fit.Options{Seed: o.Seed, MaxBytes: o.MaxBytes, ClassWeights: o.ClassWeight.values(p), Progress: o.Progress}
	if o.Reject {
		options.Reject = *p.Net.Otherwise
	}
	return fit.Train(ctx, p, options)
}

// checkWidths looks for inputs that vary too little to be scaled up: the factor would overflow on a
// valid row. That is an error if the net has nothing else to go by.
func (r *Result) checkWidths(p *problem.Problem) error {
	const narrowest = 1e-150
	bounds := geometry.Point(p.Row(0)).Clone()
	for i := range p.Len() {
		bounds.Extend(geometry.Point(p.Row(i)))
	}
	var narrow []string
	usable := false
	for j, feature := range p.Features {
		if width := bounds.Hi[j] - bounds.Lo[j]; width >= narrowest {
			usable = true
		} else if width > 0 {
			narrow = append(narrow, strconv.Quote(p.Net.Inputs[feature].Name))
		}
	}
	if narrow == nil {
		return nil
	}
	err := fmt.Errorf("the values of %s differ by less than %g, too little for --method fit: give them in larger numbers", list(narrow, 12), narrowest)
	if !usable {
		return err
	}
	r.notef("%v", err)
	return nil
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
