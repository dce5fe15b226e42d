package fit

import (
	"context"
	"slices"
)

// narrow plays the winner's recipe again with fewer entries of z, though at least two for each class.
// It returns the narrowest that is within noise of the best.
func (t *trainer) narrow(ctx context.Context, winner *entry, rounds []round) (*entry, error) {
	// A tree has only the entries that it needs, and rejection needs some that the labels do not.
	if winner.tree || t.rejects {
		return winner, nil
	}
	var challengers []*entry
	for _, dim := range []int{4, 8, 16} {
		if dim < winner.dim && dim >= 2*t.data.classes {
			e := &entry{recipe: winner.recipe, trial: winner.trial, full: winner.full}
			e.dim = dim
			challengers = append(challengers, e)
		}
	}
	for fold, r := range rounds {
		if err := t.play(ctx, challengers, r, fold); err != nil {
			return nil, err
		}
	}
	allowed := 1.0
	if t.data.classes == 2 {
		allowed = 2 // the dendrites are then few, and the map is most of the cost
	}
	all := append(challengers, winner)
	rank(all)
	return all[slices.IndexFunc(all, func(e *entry) bool { return e.lag <= allowed })], nil
}
