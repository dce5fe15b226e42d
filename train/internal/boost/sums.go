package boost

import (
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/parallel"
)

// Boxes follow a slanted boundary only by many small steps, and cannot see the difference of two
// nearly equal inputs at all. So training tries sums of inputs as further sources.
const (
	sumRounds  = 3     // each can add one more term to a sum
	sumBenefit = 0.008 // the share of the held-out loss that a round's sums must save
	sumShare   = 0.02  // of the splits' gain, that a sum must have to stay
)

// learnSums returns the data with the sums that pay on the folds, and a pilot that used them.
func (t *trainer) learnSums(d *data, pilot *committee, folds [][]int32) (*data, *committee, error) {
	for range sumRounds {
		tried, err := t.proposeSums(d, pilot, slices.Concat(folds...))
		if err != nil || len(tried) == 0 {
			return d, pilot, err
		}
		added, err := parallel.Map(t.ctx, len(tried), func(i int) []column { return d.numericColumns(tried[i]) })
		if err != nil {
			return nil, nil, err
		}
		wider := *d
		wider.columns = slices.Concat(d.columns, slices.Concat(added...))
		rival, err := t.pilot(&wider, pilot.shape, folds)
		if err != nil {
			return nil, nil, err
		}
		if !d.beats(rival, pilot, slices.Concat(folds...)) {
			break
		}
		gains := splitGains(rival.forests, len(wider.columns))
		rival.gains = nil
		kept, least := wider.columns[:0], float64(sumShare*sum(gains))
		for j, c := range wider.columns {
			if !c.isSum() || gains[j] >= least {
				kept, rival.gains = append(kept, c), append(rival.gains, gains[j])
			}
		}
		wider.columns = kept
		d, pilot = &wider, rival
	}
	return d, pilot, nil
}

// beats reports whether a rival's loss on the held-out rows is lower by more than chance would make it.
func (d *data) beats(rival, pilot *committee, rows []int32) bool {
	a, b := newSoftmax(rival.held), newSoftmax(pilot.held)
	var saved, squares float64
	for i, r := range rows {
		label := int(d.labels[r])
		gain := float64(float64(d.weights[r]) * (b.loss(label, i) - a.loss(label, i)))
		saved, squares = saved+gain, squares+square(gain)
	}
	return pilot.loss()-rival.loss() > max(sumBenefit*pilot.loss(), 0.001) && square(saved) > 5*squares
}
