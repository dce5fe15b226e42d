package train

import (
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/heldout"
)

// A comparison holds fit's three candidates, on the held-out rows that all have scored.
type comparison struct {
	boxes, sums, mix candidate
	mixture          mixture
}

type candidate struct {
	logits heldout.Logits // calibrated
	loss   heldout.Loss
	time   float64 // from [runningTime], once it is known
}

// A mixture is the factors on the logits of a summing net and of a net of boxes.
type mixture struct{ ofSums, ofBoxes float64 }

func newCandidate(logits heldout.Logits, scale float64) candidate {
	const floor = 0.01
	return candidate{logits: logits.Scaled(scale), loss: logits.Loss(scale, floor)}
}

func compare(boxes, sums heldout.Logits) comparison {
	boxes, sums = heldout.Common(boxes, sums)
	c := comparison{boxes: newCandidate(boxes, boxes.BestScale()), sums: newCandidate(sums, sums.BestScale())}
	for i, share := range []float64{0.5, 0.3, 0.7} {
		mixed := sums.Scaled(1 - share).Plus(boxes.Scaled(share))
		scale := mixed.BestScale()
		if mix := newCandidate(mixed, scale); i == 0 || mix.loss.Total < c.mix.loss.Total {
			c.mix, c.mixture = mix, mixture{scale * (1 - share), scale * share}
		}
	}
	return c
}

// What a net must gain in held-out log-loss for each doubling of its time: so many standard errors,
// and so many bits for a row.
const zScorePerDoubling, bitsPerDoubling = 1.75, 0.01

// beats reports whether c is the one to take. The slower of the two must gain enough to pay for its time.
func (c candidate) beats(rival candidate) bool {
	doublings := heldout.Log2(c.time / rival.time)
	significant := rival.loss.ZScore(c.loss) > float64(zScorePerDoubling*doublings)
	material := rival.loss.Mean()-c.loss.Mean() > float64(bitsPerDoubling*doublings)
	if doublings < 0 {
		return significant || material
	}
	return significant && material
}

// mixPays asks more of a mix than its time, since it is the hardest net to read.
func (c comparison) mixPays(single candidate) bool {
	const minZScore, minGain = 2, 0.015
	return c.mix.beats(single) && single.loss.ZScore(c.mix.loss) > minZScore && c.mix.loss.Total < (1-minGain)*single.loss.Total
}

// rulesOutSums judges boost's first, rough forest, which is about a tenth worse than its last.
func (c comparison) rulesOutSums() bool {
	return c.boxes.loss.Mean() < bitsPerDoubling/2 || c.sums.loss.Total > 1.15*c.boxes.loss.Total && c.sums.loss.ZScore(c.boxes.loss) > 1.4
}

// rulesOutBoxes judges metric's brief trials, which are a few hundredths worse than its full runs.
func (c comparison) rulesOutBoxes() bool {
	return c.boxes.loss.Total > 1.05*c.sums.loss.Total && c.boxes.loss.ZScore(c.sums.loss) > 4 && c.mix.loss.Total > 0.99*c.sums.loss.Total
}

const timeOfCall = 10

// runningTime is roughly the nanoseconds that a trained net takes for a row, with vector kernels. It is a
// formula, so that the choice is the same on every machine.
func runningTime(net *ir.Net) float64 {
	var terms, knots, indicators, entries, adding float64
	net = net.Clone()
	net.Rules = nil // both candidates have them
	net.DropUnusedDefs()
	for _, def := range net.Defs {
		switch e := def.Expr.(type) {
		case ir.Linear:
			terms += float64(len(e.Terms))
		case ir.Curve:
			knots += float64(len(e.Knots))
		case ir.Indicator:
			indicators++
		case ir.Metric:
			entries += float64(len(e.Point))
		}
	}
	tested := map[ir.Ref]bool{}
	for _, neuron := range net.Neurons {
		for i := range neuron.Blocks {
			if dendrite := &neuron.Blocks[i]; dendrite.Adds {
				adding++
				for _, s := range dendrite.Synapses {
					tested[testedSource(net, s.Source)] = true
				}
			}
		}
	}
	time := timeOfCall + terms/25 + knots/10 + indicators/3 + entries/200
	if adding > 0 {
		time += float64(5*len(net.Neurons)) + adding/60 + float64(float64(len(tested))*(0.8+adding/1000))
	}
	return time
}

// testedSource is the input behind a test of membership or for a gap, and any other source itself.
func testedSource(net *ir.Net, source ir.Ref) ir.Ref {
	switch e := net.Defs[source].Expr.(type) {
	case ir.Member:
		return ir.Ref(e.Input)
	case ir.Missing:
		return ir.Ref(e.Input)
	}
	return source
}
