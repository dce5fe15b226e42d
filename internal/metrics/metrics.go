// Package metrics judges a classifier's scores against labels. It knows nothing of nets, so that
// the trainers and package evaluate can share it.
package metrics

import (
	"cmp"
	"math"
	"slices"
)

// A Sample is one row, in the task of telling one class from the rest.
type Sample struct {
	Score    float64 // higher where the class is likelier
	Weight   float64
	Positive bool
}

// An OperatingPoint weighs the rows whose score is at least Threshold.
type OperatingPoint struct{ Threshold, TruePositives, FalsePositives float64 }

// A Curve has an operating point for each distinct score, the highest first.
type Curve []OperatingPoint

// NewCurve sorts the samples, and returns their curve.
func NewCurve(samples []Sample) Curve { return appendCurve(nil, samples) }

func appendCurve(curve Curve, samples []Sample) Curve {
	slices.SortFunc(samples, func(a, b Sample) int { return cmp.Compare(b.Score, a.Score) })
	var point OperatingPoint
	for i, s := range samples {
		if s.Positive {
			point.TruePositives += s.Weight
		} else {
			point.FalsePositives += s.Weight
		}
		if i+1 == len(samples) || samples[i+1].Score != s.Score {
			point.Threshold = s.Score
			curve = append(curve, point)
		}
	}
	return curve
}

// Totals returns the weight of all positive rows, and of all others.
func (c Curve) Totals() (positives, negatives float64) {
	if len(c) == 0 {
		return 0, 0
	}
	return c[len(c)-1].TruePositives, c[len(c)-1].FalsePositives
}

// AUC is the area under the ROC curve, where a tie counts half. It is NaN unless rows of both kinds exist.
func (c Curve) AUC() float64 {
	var area float64
	var last OperatingPoint
	for _, p := range c {
		area += float64((p.FalsePositives - last.FalsePositives) * (p.TruePositives + last.TruePositives))
		last = p
	}
	return area / (2 * last.TruePositives * last.FalsePositives)
}

// AveragePrecision is the mean of the precision over the positive rows, or NaN if there is none.
func (c Curve) AveragePrecision() float64 {
	var sum, found float64
	for _, p := range c {
		if p.TruePositives > found {
			sum += (p.TruePositives - found) * p.TruePositives / (p.TruePositives + p.FalsePositives)
			found = p.TruePositives
		}
	}
	return sum / found
}

// Predictions are the probabilities that a classifier gave to labelled rows.
type Predictions struct {
	Classes       int
	Probabilities []float64 // for each row in turn, one for each class
	Labels        []int32
	Weights       []float64 // nil if every row weighs 1
}

func (p Predictions) weight(row int) float64 {
	if p.Weights == nil {
		return 1
	}
	return p.Weights[row]
}

// Curve returns the curve of one class against the rest.
func (p Predictions) Curve(class int) Curve {
	samples := make([]Sample, len(p.Labels))
	for r, label := range p.Labels {
		samples[r] = Sample{p.Probabilities[r*p.Classes+class], p.weight(r), int(label) == class}
	}
	return NewCurve(samples)
}

// AUC is the mean of each class against the rest, over the classes that have rows, or NaN.
func (p Predictions) AUC() float64 {
	var sum, count float64
	for class := range p.Classes {
		if auc := p.Curve(class).AUC(); !math.IsNaN(auc) {
			sum, count = sum+auc, count+1
		}
	}
	return sum / count
}

// MinProbability keeps one confident error from making the log-loss infinite.
const MinProbability = 1e-15

// LogLoss is the mean cross-entropy, in nats.
func (p Predictions) LogLoss() float64 {
	var sum, total float64
	for r, label := range p.Labels {
		sum -= float64(p.weight(r) * math.Log(max(p.Probabilities[r*p.Classes+int(label)], MinProbability)))
		total += p.weight(r)
	}
	return sum / total
}
