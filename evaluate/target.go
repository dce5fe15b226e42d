package evaluate

import (
	"cmp"
	"fmt"
	"math"

	"github.com/lsnnc/lsnnc/internal/metrics"
	"github.com/lsnnc/lsnnc/internal/option"
)

// A Target is an operating point for one class against the rest. Exactly one of its shares is set.
type Target struct {
	Class             string
	Precision         *float64 // at least this, with the most recall
	Recall            *float64 // at least this, with the most precision
	FalsePositiveRate *float64 // at most this, with the most recall
}

// Validate reports a target that suits no net.
func (t Target) Validate() error {
	names, given := []option.Name{"Precision", "Recall", "FalsePositiveRate"}, 0
	for i, share := range []*float64{t.Precision, t.Recall, t.FalsePositiveRate} {
		if share == nil {
			continue
		}
		if given++; !(*share >= 0 && *share <= 1) {
			return option.Errorf("%v is a share from 0 to 1, such as 0.9, not %v", names[i], *share)
		}
	}
	if given != 1 {
		return option.Errorf("give exactly one of %v, %v and %v", names[0], names[1], names[2])
	}
	return nil
}

func (t Target) String() string {
	switch {
	case t.Precision != nil:
		return fmt.Sprintf("a precision of at least %v", *t.Precision)
	case t.Recall != nil:
		return fmt.Sprintf("a recall of at least %v", *t.Recall)
	}
	return fmt.Sprintf("a false-positive rate of at most %v", *t.FalsePositiveRate)
}

// judge returns by how much a point passes the target, and what is to be made greatest.
func (t Target) judge(p CurvePoint) (slack, gain float64) {
	switch {
	case t.Precision != nil:
		return p.Precision - *t.Precision, p.Recall
	case t.Recall != nil:
		return p.Recall - *t.Recall, p.Precision
	}
	return *t.FalsePositiveRate - p.FalsePositiveRate, p.Recall
}

// choose returns the index of the best point that meets the target.
func (t Target) choose(curve metrics.Curve) (int, error) {
	best, nearest := -1, -1
	judge := func(i int) (slack, gain float64) { return t.judge(pointOf(curve, i)) }
	for i, p := range curve {
		if p.TruePositives == 0 || math.IsInf(p.Threshold, -1) {
			continue
		}
		slack, gain := judge(i)
		if bestSlack, bestGain := judge(max(best, 0)); slack >= -1e-12 && (best < 0 || cmp.Or(gain-bestGain, slack-bestSlack) > 0) {
			best = i
		}
		if nearestSlack, _ := judge(max(nearest, 0)); nearest < 0 || slack > nearestSlack {
			nearest = i
		}
	}
	switch {
	case best >= 0:
		return best, nil
	case nearest < 0:
		return 0, fmt.Errorf("cannot reach %v: no row of %q is left to its neuron to answer", t, t.Class)
	}
	p := pointOf(curve, nearest)
	return 0, fmt.Errorf("cannot reach %v for %q on these rows; the nearest point has a precision of %s, a recall of %s and a false-positive rate of %s",
		t, t.Class, percent(&p.Precision), percent(&p.Recall), percent(&p.FalsePositiveRate))
}
