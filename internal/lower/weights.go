package lower

import (
	"maps"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
)

const (
	runBoxes = 128     // a run is a multiple of so many
	digit    = 1 << 19 // a group's wide weights below this fit one run

	// maxNarrow is the most narrow weights of a neuron in one group: every 32nd of them must add up in 16 bits.
	maxNarrow = 32 * (math.MaxInt16 / math.MaxInt8)
)

// weightsByNeuron gives each neuron that has some of the boxes a weight for them all.
func weightsByNeuron(boxes []weightedBox) map[int][]int32 {
	weights := map[int][]int32{}
	for k, box := range boxes {
		for _, w := range box.weights {
			if weights[w.neuron] == nil {
				weights[w.neuron] = make([]int32, runBoxes*blocksOf(runBoxes, len(boxes)))
			}
			weights[w.neuron][k] = w.points
		}
	}
	return weights
}

// addRuns lays out the weights of each group.
func addRuns(card *kernel.Scorecard, groups []map[int][]int32) {
	narrow := narrowPays(groups)
	for i, weights := range groups {
		g := &card.Groups[i]
		g.FirstRun, g.FirstWeight = int32(len(card.Runs)), int32(len(card.Wide))
		for _, neuron := range slices.Sorted(maps.Keys(weights)) {
			rest, run := weights[neuron], kernel.Run{Scale: 1, Neuron: int32(neuron)}
			for narrow && heaviest(rest) > math.MaxInt8 {
				addStretches(card, run, takeFrom(rest, func(w int32) int32 { return min(max(w, -math.MaxInt8), math.MaxInt8) }))
			}
			if !fitsInt32(rest) {
				low := takeFrom(rest, func(w int32) int32 { return w % digit })
				addStretches(card, run, low)
				for k := range rest {
					rest[k] /= digit
				}
				run.Scale = digit
			}
			addStretches(card, run, rest)
		}
		g.Runs = int32(len(card.Runs)) - g.FirstRun
	}
	if card.Wide = append(card.Wide, 0); narrow {
		card.Narrow = make([]int8, len(card.Wide))
		for k, w := range card.Wide {
			card.Narrow[kernel.NarrowPlace(k)] = int8(w)
		}
		card.Wide = nil
	}
}

// narrowPays reports whether the weights are faster as bytes, which take half the time or less, though
// a heavy weight needs several.
func narrowPays(groups []map[int][]int32) bool {
	narrow, wide := 0, 2 // a wide scorecard cannot decide, which costs about so many stretches
	for _, weights := range groups {
		for _, own := range weights {
			stretches := 0
			for some := range slices.Chunk(own, runBoxes) {
				stretches, wide = stretches+blocksOf(math.MaxInt8, heaviest(some)), wide+min(heaviest(some), 1)
			}
			if narrow += stretches; stretches > maxNarrow/runBoxes {
				return false
			}
		}
	}
	return narrow <= 3*wide/2
}

func heaviest(weights []int32) int { return max(int(slices.Max(weights)), -int(slices.Min(weights))) }

// takeFrom returns a part of each weight, and leaves the rest.
func takeFrom(weights []int32, part func(int32) int32) []int32 {
	parts := make([]int32, len(weights))
	for k, w := range weights {
		parts[k] = part(w)
		weights[k] -= parts[k]
	}
	return parts
}

// fitsInt32 reports whether the total does, whichever of the weights count.
func fitsInt32(weights []int32) bool {
	var gains, losses int64
	for _, w := range weights {
		gains, losses = gains+int64(max(w, 0)), losses-int64(min(w, 0))
	}
	return max(gains, losses) <= math.MaxInt32
}

// addStretches adds a run for each stretch of the weights that are not zero.
func addStretches(card *kernel.Scorecard, run kernel.Run, weights []int32) {
	for at := 0; at < len(weights); at += runBoxes {
		some := weights[at:][:runBoxes]
		if heaviest(some) == 0 {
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

// addTags lets a scorecard decide, if it can.
func (l *lowering) addTags(card *kernel.Scorecard) {
	if len(card.Groups) > 1 || len(card.Narrow) == 0 || len(card.Runs) == 0 {
		return
	}
	if card.Decides, card.Floor = true, math.MinInt64; l.Otherwise {
		card.Floor = kernel.ClassBits - int64(l.OtherwiseClass)
	}
	last := map[int]*kernel.Run{}
	for i := range card.Runs {
		last[int(card.Runs[i].Neuron)] = &card.Runs[i]
	}
	for j, base := range card.Bases {
		if tag := int32(2*kernel.ClassBits + 1 - j); last[j] != nil {
			last[j].Tag, last[j].Base = tag, int32(base)
		} else {
			card.Floor = max(card.Floor, int64(base)<<32|int64(tag))
		}
	}
}
