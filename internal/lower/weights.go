package lower

import (
	"maps"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
)

// digitBits is the width at which 16 digits never overflow a lane.
const digitBits = 12

// A pass is what one vector of boxes adds to a neuron, in the order of their bits.
type pass struct {
	magnitudes [vectorBoxes]int64
	negative   [kernel.VectorWords]uint64
}

// addRuns lays out the weights of a group's boxes.
func addRuns(card *kernel.Scorecard, g *kernel.Group, boxes []weightedBox) {
	type vectors [kernel.GroupWords / kernel.VectorWords]*pass
	passes := map[int]vectors{}
	for k, box := range boxes {
		bit := bitOf(k, len(boxes)) % vectorBoxes
		for _, w := range box.weights {
			own := passes[w.neuron]
			if own[k/vectorBoxes] == nil {
				own[k/vectorBoxes] = new(pass)
				passes[w.neuron] = own
			}
			p := own[k/vectorBoxes]
			if p.magnitudes[bit] = max(w.points, -w.points); w.points < 0 {
				p.negative[bit/64] |= 1 << (bit % 64)
				card.Bases[w.neuron] += float64(w.points)
			}
		}
	}
	first := len(card.Runs)
	for _, neuron := range slices.Sorted(maps.Keys(passes)) {
		for left, shift := passes[neuron], 0; left != (vectors{}); shift += digitBits {
			for v, p := range left {
				if p == nil {
					continue
				}
				extendRuns(card, first, kernel.Run{Neuron: int32(neuron), Shift: int32(shift), First: int32(v), Count: 1})
				if p.moveDigitsTo(card) {
					left[v] = nil
				}
			}
		}
	}
	g.Runs = int32(len(card.Runs) - first)
}

// extendRuns joins a run to the last one if it follows on, unless that lies before first.
func extendRuns(card *kernel.Scorecard, first int, run kernel.Run) {
	if len(card.Runs) > first {
		if last := &card.Runs[len(card.Runs)-1]; last.Neuron == run.Neuron && last.Shift == run.Shift && last.First+last.Count == run.First {
			last.Count += run.Count
			return
		}
	}
	card.Runs = append(card.Runs, run)
}

// moveDigitsTo writes the magnitudes whole if they fit their lanes, and reports whether they did.
// If not, it takes their lowest digits.
func (p *pass) moveDigitsTo(card *kernel.Scorecard) (whole bool) {
	whole = true
	for lane := range slices.Chunk(p.magnitudes[:], 16) {
		total := int64(0)
		for _, magnitude := range lane {
			total += magnitude
		}
		whole = whole && total <= math.MaxUint16
	}
	var table [kernel.PassWords]uint64
	copy(table[:], p.negative[:])
	for bit, digit := range p.magnitudes {
		if !whole {
			digit, p.magnitudes[bit] = digit&(1<<digitBits-1), digit>>digitBits
		}
		table[(1+bit%16)*kernel.VectorWords+bit/64] |= uint64(digit) << (bit % 64 &^ 15)
	}
	card.Weights = append(card.Weights, table[:]...)
	return whole
}
