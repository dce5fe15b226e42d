package train

import (
	"cmp"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/internal/metrics"
	"github.com/lsnnc/lsnnc/train/internal/heldout"
)

// An Estimate says how good a net is. It comes from nets that were trained as it was, but without the
// rows that they were measured on, or from a summing net's teacher. Rules play no part in it.
type Estimate struct {
	Rows     int // that were held out
	Net      Figures
	Baseline Figures // of always answering the commonest class, with each class's share as its probability
}

// Figures measure a classifier.
type Figures struct {
	Accuracy float64 // from 0 to 1
	AUC      float64 // from 0 to 1, the mean of each class against the rest; NaN if only one was held out
	LogLoss  float64 // in nats
}

// estimate records the figures of calibrated logits, and warns unless they beat the baseline. No
// figure is better than that of the ceilings, which are other logits for the same rows.
func (j *job) estimate(logits heldout.Logits, ceilings ...heldout.Logits) {
	if len(j.table.Classes) == 1 {
		return
	}
	if len(logits.Rows) == 0 {
		j.warnf("there are too few rows, groups or times to hold any out, so nothing shows that the net is any good")
		return
	}
	baseline, shares := logits, j.classShares()
	priors := make([]float32, len(shares))
	for c, share := range shares {
		priors[c] = float32(heldout.Log2(share))
	}
	baseline.Values = slices.Repeat(priors, len(logits.Rows))
	figures := measure(logits, j.classWeights())
	for _, ceiling := range ceilings {
		most := measure(ceiling, j.classWeights())
		figures.Accuracy, figures.AUC = min(figures.Accuracy, most.Accuracy), min(figures.AUC, most.AUC)
	}
	j.result.HeldOut = &Estimate{len(logits.Rows), figures, measure(baseline, nil)}

	// Calibrated noise gains t²/2 nats with a standard error of t, so this asks for t > 3.
	const minZScore, minGain = 1.5, 0.005
	own, usual := logits.Loss(1, 0), baseline.Loss(1, 0)
	if usual.ZScore(own) < minZScore || own.Total > (1-minGain)*usual.Total {
		j.warnf("on held-out rows the net is no better than always answering %q: the inputs say nothing of the label, or the rows are too few to show it",
			j.table.Classes[slices.Index(shares, slices.Max(shares))])
	}
}

// measure takes the answer to be the class with the greatest probability times weight.
func measure(logits heldout.Logits, classWeights []float64) Figures {
	classes := len(logits.Table.Classes)
	p := metrics.Predictions{Classes: classes, Probabilities: make([]float64, len(logits.Values))}
	var right, total float64
	for i := range logits.Rows {
		row := p.Probabilities[i*classes:][:classes]
		heldout.Softmax(row, logits.Row(i), 1)
		answer, best := 0, math.Inf(-1)
		for c, value := range row {
			if classWeights != nil {
				value *= classWeights[c]
			}
			if value > best {
				answer, best = c, value
			}
		}
		if total += logits.Weight(i); answer == int(logits.Label(i)) {
			right += logits.Weight(i)
		}
		p.Labels, p.Weights = append(p.Labels, logits.Label(i)), append(p.Weights, logits.Weight(i))
	}
	return Figures{right / total, p.AUC(), p.LogLoss()}
}

// classShares returns each class's share of the rows, by weight.
func (j *job) classShares() []float64 {
	shares := make([]float64, len(j.table.Classes))
	for r, label := range j.table.Labels {
		if j.table.Weights == nil {
			shares[label]++
		} else {
			shares[label] += j.table.Weights[r]
		}
	}
	for c := range shares {
		shares[c] /= float64(j.table.Len())
	}
	return shares
}

// classWeights returns how much a mistake on each class costs, or nil if all cost the same.
func (j *job) classWeights() []float64 {
	if !j.ClassWeight.isSet() {
		return nil
	}
	weights := j.classShares()
	for c, share := range weights {
		if weights[c] = cmp.Or(j.ClassWeight.ByClass[j.table.Classes[c]], 1); j.ClassWeight.Balanced {
			weights[c] = 1 / share
		}
	}
	return weights
}
