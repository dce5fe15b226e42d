package metric

import (
	"context"
	"slices"
)

// reduceDimension tries the winner's config again with fewer entries of z, though at least two for each class.
// It returns the narrowest that is within noise of the best.
func (t *trainer) reduceDimension(ctx context.Context, winner *candidate, folds []fold) (*candidate, error) {
	// A tree has only the entries that it needs, and rejection needs some that the labels do not.
	if winner.tree || t.rejects {
		return winner, nil
	}
	var narrower []*candidate
	for _, dim := range []int{4, 8, 16} {
		if dim < winner.dim && dim >= 2*t.data.classes {
			e := &candidate{config: winner.config, trial: winner.trial, full: winner.full}
			e.dim = dim
			narrower = append(narrower, e)
		}
	}
	for k, r := range folds {
		if err := t.runFold(ctx, narrower, r, k); err != nil {
			return nil, err
		}
	}
	allowed := 1.0
	if t.data.classes == 2 {
		allowed = 2 // the dendrites are then few, and the map is most of the cost
	}
	all := append(narrower, winner)
	rank(all)
	return all[slices.IndexFunc(all, func(e *candidate) bool { return e.zScore <= allowed })], nil
}
