package train

import (
	"math"

	"github.com/lsnnc/lsnnc/train/internal/heldout"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

// A comparison holds fit's three candidates, on the held-out rows that all have scored.
type comparison struct {
	boxes, sums, mix candidate
	mixture          mixture
}

type candidate struct {
	logits heldout.Logits // calibrated
	loss   heldout.Loss
	time   float64 // in nanoseconds for a row, once it is known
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

// bitsPerDoubling is what a net must also gain for a row, for each doubling of its time.
const bitsPerDoubling = 0.004

// beats reports whether c is the one to take. The slower of the two must gain enough to pay for its time.
func (c candidate) beats(rival candidate) bool {
	doublings := heldout.Log2(c.time / rival.time)
	significant := rival.loss.ZScore(c.loss) > float64(problem.ZScorePerDoubling*doublings)
	material := rival.loss.Mean()-c.loss.Mean() > float64(bitsPerDoubling*doublings)
	if doublings < 0 {
		return significant || material
	}
	return significant && material
}

// sumsPay gives near ties to the boxes, as the sums' held-out rows were scored by their teacher: sums
// that are about as fast are charged up to half a doubling more.
func (c comparison) sumsPay() bool {
	c.sums.time = max(c.sums.time, math.Sqrt2*min(c.sums.time, c.boxes.time))
	return c.sums.beats(c.boxes)
}

// mixPays asks more of a mix than of the others, since it is the hardest net to read. It shares its
// errors with both, so even a slight gain of its own is significant.
func (c comparison) mixPays() bool {
	const minZScore, bitsPerDoubling = 2, 0.015
	for _, single := range []candidate{c.boxes, c.sums} {
		due := float64(bitsPerDoubling * max(heldout.Log2(c.mix.time/single.time), 0.5))
		if !c.mix.beats(single) || single.loss.ZScore(c.mix.loss) < minZScore || single.loss.Mean()-c.mix.loss.Mean() < due {
			return false
		}
	}
	return true
}

// rulesOutSums judges boost's first, rough forest, which is about a tenth worse than its last.
func (c comparison) rulesOutSums() bool {
	return c.boxes.loss.Mean() < bitsPerDoubling || c.sums.loss.Total > 1.15*c.boxes.loss.Total && c.sums.loss.ZScore(c.boxes.loss) > 1.4
}

// rulesOutBoxes judges metric's brief trials, which are a few hundredths worse than its full runs.
func (c comparison) rulesOutBoxes() bool {
	return c.boxes.loss.Total > 1.05*c.sums.loss.Total && c.boxes.loss.ZScore(c.sums.loss) > 4 && c.mix.loss.Total > 0.99*c.sums.loss.Total
}
