package train

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/boost"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
	"github.com/lsnnc/lsnnc/train/internal/heldout"
	"github.com/lsnnc/lsnnc/train/internal/metric"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

func runBoost(ctx context.Context, j *job) error {
	if len(j.table.Classes) == 1 {
		return option.Errorf("summing neurons need two classes; %v can tell one from all else", option.Set("Method", Metric))
	}
	s, err := j.boost(ctx, nil, nil, j.stage(0, 1))
	if err == nil {
		j.finishBoost(s)
	}
	return err
}

// A summing is what boost has trained.
type summing struct {
	*boost.Model
	net *ir.Net // a copy of the job's, with the model's neurons

	// The model's held-out logits, and the net's own for rows that it has seen, all flatter it. Those with
	// the greatest loss come first, and count as held out.
	heldOut []heldout.Logits
}

// trainDetector returns, if the net is to reject, a model whose boxes hold the usual rows. Sums say
// nothing of how usual a row is. A scorecard does without, and under a budget the boxes get half.
// The selection, if any, has the whole budget.
func (j *job) trainDetector(ctx context.Context, selection *metric.Selection) (_ *metric.Model, err error) {
	if !j.Reject || j.MaxDendrites > 0 {
		return nil, nil
	}
	quiet := func(float64) {}
	if selection == nil || j.MaxBytes > 0 {
		if selection, err = j.selectMetric(ctx, (j.MaxBytes+1)/2, quiet); err != nil {
			return nil, doubled(err)
		}
	}
	detector, err := selection.Train(ctx, nil, quiet)
	return detector, doubled(err)
}

func doubled(err error) error {
	if tight, is := errors.AsType[*metric.BudgetError](err); is {
		return &metric.BudgetError{Least: 2 * tight.Least}
	}
	return err
}

// boost trains summing neurons, unless abandon, if set, finds its first results hopeless.
func (j *job) boost(ctx context.Context, selection *metric.Selection, abandon func(heldout.Logits) bool, report func(float64)) (*summing, error) {
	detector, err := j.trainDetector(ctx, selection)
	if err != nil {
		return nil, err
	}
	options := boost.Options{Seed: j.Seed, MaxDendrites: j.MaxDendrites, Progress: report}
	for _, fold := range j.folds {
		options.Folds = append(options.Folds, fold.HeldOut)
	}
	for _, m := range j.Monotone {
		class, input := slices.Index(j.table.Classes, m.Class), inputIndex(j.table.Inputs, m.Input)
		options.Monotone = append(options.Monotone, boost.Monotone{Class: class, Input: input, Falls: m.Decreasing})
	}
	var trimmed atomic.Bool
	if j.MaxBytes > 0 {
		options.Fits = func(m *boost.Model) bool {
			fits := j.fits(j.summingNet(m, detector))
			trimmed.CompareAndSwap(false, !fits)
			return fits
		}
	}
	if abandon != nil {
		options.Abandon = func(rows []int32, logits []float32) bool { return abandon(j.inBits(rows, logits)) }
	}
	model, err := boost.Train(ctx, j.table, options)
	if err != nil {
		return nil, err
	}
	if trimmed.Load() && model.Dendrites() == 0 {
		return nil, boost.ErrTooLarge
	}
	s := &summing{Model: model, net: j.summingNet(model, detector)}
	for _, logits := range model.HeldLogits {
		s.heldOut = append(s.heldOut, j.inBits(model.HeldRows, logits))
	}
	plain := j.net.Clone()
	plain.Neurons = model.Neurons(plain, problem.NewLet(plain), model.Points)
	own, err := heldout.Run(plain, j.table, model.HeldRows, math.Log2E/model.Points)
	if err != nil {
		return nil, err
	}
	s.heldOut = append(s.heldOut, own)
	slices.SortStableFunc(s.heldOut, func(a, b heldout.Logits) int { return cmp.Compare(b.Loss(1, 0).Total, a.Loss(1, 0).Total) })
	return s, nil
}

func (j *job) fits(net *ir.Net) bool { return j.MaxBytes == 0 || lower.TableBytes(net) <= j.MaxBytes }

// inBits converts logits from natural logarithms.
func (j *job) inBits(rows []int32, logits []float32) heldout.Logits {
	return heldout.Logits{Table: j.table, Rows: rows, Values: logits}.Scaled(math.Log2E)
}

func (j *job) finishBoost(s *summing) {
	j.net, j.result.Methods = s.net, []Method{Boost}
	j.estimate(s.heldOut[0], s.heldOut[1:]...)
	if s.AtLimit {
		j.notef("the net reached its limit of dendrites, so its held-out figures are estimated from its teacher's; cross-validation measures the net itself")
	}
}

// summingNet returns a copy of the job's net with the model's neurons.
func (j *job) summingNet(sums *boost.Model, detector *metric.Model) *ir.Net {
	net := j.net.Clone()
	let := problem.NewLet(net)
	net.Neurons = sums.Neurons(net, let, sums.Points)
	j.setOdds(net, sums.Points)
	if j.Reject {
		// A sum's sign means nothing, so rules alone reject.
		net.RuleClasses, net.Otherwise = []string{*net.Otherwise}, nil
	}
	if detector != nil {
		outside := ir.Block{Name: dsl.RuleUnfamiliar, Join: ir.Max, Inhibitory: true, Synapses: slices.Concat(detector.Boxes(net, let)...)}
		for i := range outside.Synapses {
			outside.Synapses[i].Hi += 0.5 // an inhibitory rule holds on the faces too
		}
		net.Rules = append(net.Rules, ir.Rule{Class: len(net.Neurons), Block: outside})
	}
	return net
}

// mixedNet returns a copy of the job's net whose logits are a weighted sum of the two models'.
func (j *job) mixedNet(sums *boost.Model, boxes *metric.Model, m mixture) *ir.Net {
	net := j.net.Clone()
	let := problem.NewLet(net)
	slope := math.Ceil(sums.Points * m.ofBoxes * boxes.Unit())
	points := slope / (m.ofBoxes * boxes.Unit())
	net.Neurons = sums.Neurons(net, let, points*m.ofSums)
	boxes.AddToSums(net, let, slope)
	j.setOdds(net, points)
	return net
}

// setOdds gives probabilities to sums that have so many points for each unit of logit. Class weights
// move the bases, and offsets take them out of the probabilities again.
func (j *job) setOdds(net *ir.Net, points float64) {
	net.Softmax = &ir.Softmax{Scale: geometry.Shortest(1/points, 1/points/1000)}
	weights := j.classWeights()
	for c, weight := range weights {
		const widest = 64 // a class with more than this lead, in bits, always wins anyway
		shift := math.Round(max(heldout.Log2(weight)-heldout.Log2(slices.Max(weights)), -widest) * math.Ln2 * points)
		shift = max(shift, -ir.MaxWeight/4)
		net.Neurons[c].Weight += int32(shift)
		net.Softmax.Offsets = append(net.Softmax.Offsets, geometry.Shortest(-shift*net.Softmax.Scale, 1e-4))
	}
}
