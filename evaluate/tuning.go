package evaluate

import (
	"fmt"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/internal/metrics"
	"github.com/lsnnc/lsnnc/ir"
)

// A Tuning is a tuned net, and what its decision does on the rows that it was tuned on.
type Tuning struct {
	Net   *ir.Net `json:"-"`
	Class string  `json:"class"`
	Rows  int     `json:"rows"`
	Shift float64 `json:"shift"` // what the class's score gained on the others

	Before   Decision   `json:"before"`
	After    Decision   `json:"after"`
	TradeOff []Decision `json:"trade_off"` // others that could be had, by rising recall
}

// A Decision is what comes of answering a class for some of the rows.
type Decision struct {
	Predicted         int       `json:"predicted"`
	Precision         *Estimate `json:"precision"` // nil if the class is never the answer
	Recall            *Estimate `json:"recall"`
	FalsePositiveRate *Estimate `json:"false_positive_rate"`
}

// An Estimate is a share, with Wilson's 95% interval around it.
type Estimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

type proportion struct{ part, whole, squares float64 }

func (p *proportion) add(weight float64, inPart bool) {
	p.whole, p.squares = p.whole+weight, p.squares+float64(weight*weight)
	if inPart {
		p.part += weight
	}
}

// estimate counts uneven weights as fewer rows, by Kish's effective sample size.
func (p proportion) estimate() *Estimate {
	if p.whole == 0 {
		return nil
	}
	e := Estimate{Value: p.part / p.whole}
	e.Low, e.High = metrics.Wilson(e.Value, p.whole*p.whole/p.squares)
	return &e
}

func measure(samples []metrics.Sample, given []bool) (d Decision) {
	var precision, recall, falsePositives proportion
	for i, s := range samples {
		if given[i] {
			d.Predicted++
			precision.add(s.Weight, s.Positive)
		}
		if s.Positive {
			recall.add(s.Weight, given[i])
		} else {
			falsePositives.add(s.Weight, given[i])
		}
	}
	d.Precision, d.Recall, d.FalsePositiveRate = precision.estimate(), recall.estimate(), falsePositives.estimate()
	return d
}

func atLeast(samples []metrics.Sample, threshold float64) []bool {
	given := make([]bool, len(samples))
	for i, s := range samples {
		given[i] = s.Score >= threshold
	}
	return given
}

func tradeOff(samples []metrics.Sample, curve metrics.Curve) (decisions []Decision) {
	positives, _ := curve.Totals()
	last := -1
	for _, recall := range []float64{0.1, 0.25, 0.5, 0.75, 0.9, 0.99} {
		i := slices.IndexFunc(curve, func(p metrics.OperatingPoint) bool { return p.TruePositives >= recall*positives })
		if i != last && !math.IsInf(curve[i].Threshold, -1) {
			decisions, last = append(decisions, measure(samples, atLeast(samples, curve[i].Threshold))), i
		}
	}
	return decisions
}

func (e *Estimate) String() string {
	if e == nil {
		return "-"
	}
	return fmt.Sprintf("%s (%.1f to %.1f)", percent(&e.Value), 100*e.Low, 100*e.High)
}

// String lays the decisions out for a terminal, with a final line end.
func (t *Tuning) String() string {
	table := grid{{shown(t.Class), "answers", "precision", "recall", "false-positive rate"}}
	add := func(name string, d Decision) {
		table = append(table, []string{name, fmt.Sprint(d.Predicted), d.Precision.String(), d.Recall.String(), d.FalsePositiveRate.String()})
	}
	add("before", t.Before)
	add("after", t.After)
	for _, d := range t.TradeOff {
		add("possible", d)
	}
	return table.text(1) + "\nIn brackets, 95% intervals from these " + rows(t.Rows) +
		". The point was picked on them, so new rows tend to do a little worse.\n"
}
