package lower

import (
	"maps"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
)

const (
	runBoxes = 128     // a run is a multiple of so many
	digit    = 1 << 19 // a group's weights below this fit one run
)

// addRuns lays out the weights of a group's boxes in card.Wide.
func addRuns(card *kernel.Scorecard, g *kernel.Group, boxes []weightedBox) {
	weights := map[int][]int32{}
	for k, box := range boxes {
		for _, w := range box.weights {
			if weights[w.neuron] == nil {
				weights[w.neuron] = make([]int32, runBoxes*blocksOf(runBoxes, len(boxes)))
			}
			weights[w.neuron][k] = w.points
		}
	}
	before := len(card.Runs)
	for _, neuron := range slices.Sorted(maps.Keys(weights)) {
		own := weights[neuron]
		if !fits(own, 1, math.MaxInt32) {
			high := make([]int32, len(own))
			for k := range own {
				high[k], own[k] = own[k]/digit, own[k]%digit
			}
			addStretches(card, kernel.Run{Scale: digit, Neuron: int32(neuron)}, high)
		}
		addStretches(card, kernel.Run{Scale: 1, Neuron: int32(neuron)}, own)
	}
	g.Runs = int32(len(card.Runs) - before)
}

// addStretches adds a run for each stretch of the weights that are not zero.
func addStretches(card *kernel.Scorecard, run kernel.Run, weights []int32) {
	for at := 0; at < len(weights); at += runBoxes {
		some := weights[at:][:runBoxes]
		if slices.Min(some) == 0 && slices.Max(some) == 0 {
			run.Count = 0
			continue
		}
		if run.Count == 0 {
			run.First = int32(at / 64)
			card.Runs = append(card.Runs, run)
		}
		run.Count += runBoxes / 64
		card.Runs[len(card.Runs)-1], card.Wide = run, append(card.Wide, some...)
	}
}

// fits reports whether the weights, dealt to so many lanes, stay within ±limit in each, whichever count.
func fits(weights []int32, lanes int, limit int64) bool {
	gains, losses := make([]int64, lanes), make([]int64, lanes)
	for k, w := range weights {
		gains[k%lanes] += int64(max(w, 0))
		losses[k%lanes] -= int64(min(w, 0))
	}
	return slices.Max(gains) <= limit && slices.Max(losses) <= limit
}

// narrowWeights moves the weights to card.Narrow if they fit, where they take half the time.
func narrowWeights(card *kernel.Scorecard) {
	weights := card.Wide
	for _, run := range card.Runs {
		if !fits(weights[:64*run.Count], 32, math.MaxInt16) {
			return
		}
		weights = weights[64*run.Count:]
	}
	for _, w := range card.Wide {
		card.Narrow = append(card.Narrow, int16(w))
	}
	card.Wide = nil
}
