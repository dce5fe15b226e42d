package evaluate

import (
	"slices"

	"github.com/lsnnc/lsnnc/internal/metrics"
)

// A Ranking says how well a class's probability tells it from the rest, wherever the decision is put.
// A net without probabilities ranks by a neuron's lead over the others, and has no calibration error.
// Invalid rows take no part, and a figure is nil unless rows of the class and of others are left.
type Ranking struct {
	AUC              *float64 `json:"auc,omitempty"`
	AveragePrecision *float64 `json:"average_precision,omitempty"`

	// CalibrationError is the mean gap between probability and frequency, over the rows in the bins.
	CalibrationError *float64 `json:"calibration_error,omitempty"`
}

// A Bin has the rows whose probability of a class is in one tenth of the range.
type Bin struct {
	Rows        float64 `json:"rows"` // or their weight
	Probability float64 `json:"probability"`
	Frequency   float64 `json:"frequency"` // the share that has the class
}

// A CurvePoint is one place at which the decision could be put.
type CurvePoint struct{ Precision, Recall, FalsePositiveRate float64 }

const curveSteps = 250

func (t *tally) rank(r *Report) {
	var auc, precision, calibration mean
	var last *Class
	for i := range r.Classes {
		if ranking := t.rankings[int32(i)]; ranking != nil {
			last = &r.Classes[i]
			ranking.describe(last)
			auc.add(last.AUC)
			precision.add(last.AveragePrecision)
			calibration.add(last.CalibrationError)
		}
	}
	if last != nil && len(t.rankings) <= 2 && last.AUC != nil {
		r.Ranking, r.Positive = last.Ranking, &last.Name
	} else {
		r.Ranking = Ranking{auc.value(), precision.value(), calibration.value()}
	}
}

func (r *ranking) describe(class *Class) {
	curve := r.curve.Curve()
	positives, negatives := curve.Totals()
	if positives == 0 || negatives == 0 {
		return
	}
	class.Ranking = Ranking{figure(curve.AUC()), figure(curve.AveragePrecision()), figure(r.calibration.ExpectedError())}
	for _, bin := range r.calibration {
		if bin.Weight > 0 {
			class.Calibration = append(class.Calibration, Bin{bin.Weight, bin.Probability / bin.Weight, bin.Positives / bin.Weight})
		}
	}
	curve = slices.Clone(curve).Thin(curveSteps)
	for i := range curve {
		class.Curve = append(class.Curve, pointOf(curve, i))
	}
}

func pointOf(curve metrics.Curve, i int) CurvePoint {
	positives, negatives := curve.Totals()
	p := curve[i]
	return CurvePoint{p.TruePositives / (p.TruePositives + p.FalsePositives), p.TruePositives / positives, p.FalsePositives / negatives}
}
