package evaluate

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/internal/metrics"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

// Tune returns a copy of the net that meets the target on these rows, which were read for it. It moves
// the score of the class against the others by one number, and takes that back from the probabilities,
// which so stay as they were. Rules still answer first. Rows without a label or weight are left out.
func Tune(net *runtime.Net, rows *dataset.Rows, target Target) (*Tuning, error) {
	if err := target.Validate(); err != nil {
		return nil, err
	}
	definition := net.Definition()
	class := slices.Index(definition.Classes(), target.Class)
	switch {
	case !net.HasProbabilities():
		return nil, errors.New("only a net with probabilities can be tuned")
	case class < 0:
		return nil, fmt.Errorf("the net has no class %q, but %s", target.Class, list(definition.Classes()))
	case class >= net.NumNeurons():
		return nil, fmt.Errorf("%q has no neuron, and so no score to move", target.Class)
	}
	samples, before, err := leads(net, rows, class)
	if err != nil {
		return nil, err
	}
	curve := metrics.NewCurve(slices.Clone(samples))
	if positives, negatives := curve.Totals(); positives == 0 || negatives == 0 {
		return nil, fmt.Errorf("tuning needs rows that are labelled %q, and rows with other labels", target.Class)
	}
	chosen, err := target.choose(curve)
	if err != nil {
		return nil, err
	}
	// The shift must lift the chosen lead above 0, and leave the next one below it.
	next := math.Inf(-1)
	if chosen+1 < len(curve) {
		next = curve[chosen+1].Threshold
	}
	shift := shortestBetween(-curve[chosen].Threshold, -next)
	tuned, err := runtime.New(shifted(definition, class, shift))
	if err != nil {
		return nil, err
	}
	_, after, err := leads(tuned, rows, class)
	if err != nil {
		return nil, err
	}
	wanted := atLeast(samples, curve[chosen].Threshold)
	if !slices.Equal(after, wanted) {
		return nil, fmt.Errorf("cannot reach %v: the scores on the two sides of that point differ only by rounding", target)
	}
	return &Tuning{
		Net: tuned.Definition(), Class: target.Class, Rows: len(samples), Shift: shift,
		Before: measure(samples, before), After: measure(samples, after), TradeOff: tradeOff(samples, curve),
	}, nil
}

// leads returns a sample for each labelled row, and whether the class is its answer. The sample's
// score plus a shift is positive exactly when the class is the answer after that shift.
func leads(net *runtime.Net, rows *dataset.Rows, class int) (samples []metrics.Sample, given []bool, err error) {
	a, err := newAnswers(net)
	if err != nil {
		return nil, nil, err
	}
	definition, scores := net.Definition(), make([]float64, net.NumNeurons())
	otherwise, allWhole := definition.OtherwiseClass(), true
	var winsTie []bool
	for r, label := range rows.Labels {
		if label == "" || weightOf(rows.Weights, r) == 0 {
			continue
		}
		a.compute(rows.Row(r))
		answer := a.at(0)
		net.Scores(rows.Row(r), scores)
		own := scores[class]
		scores[class] = math.Inf(-1)
		rival := slices.Max(scores)
		lead, wins := own-rival, slices.Index(scores, rival) > class
		switch fixed := answer.class == ir.Invalid || answer.rule >= 0; {
		case fixed && answer.class != class:
			lead = math.Inf(-1)
		case fixed:
			lead = math.Inf(1)
		case rival >= 0 || otherwise == ir.Invalid:
		case otherwise == class && own < 0:
			lead, wins = -rival, false
		case otherwise != class && (own < 0 || len(scores) == 1):
			lead, wins = own, true
		}
		samples = append(samples, metrics.Sample{Score: lead, Weight: weightOf(rows.Weights, r), Positive: label == definition.Neurons[class].Name})
		given, winsTie = append(given, answer.class == class), append(winsTie, wins)
		allWhole = allWhole && lead == math.Trunc(lead)
	}
	// The fast kernels need whole scores to stay whole, and a whole shift leaves ties to settle.
	for i := 0; i < len(samples) && allWhole; i++ {
		if winsTie[i] {
			samples[i].Score += 0.5
		} else {
			samples[i].Score -= 0.5
		}
	}
	return samples, given, nil
}
