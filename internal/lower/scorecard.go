package lower

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
)

// A weightedBox is a conjunction, and what it adds to each neuron that has it.
type weightedBox struct {
	conditions []ir.Condition
	weights    []weight // in the order of the neurons
}

type weight struct {
	neuron   int
	points   int32
	summands []int // the dendrites that it stands for
}

// A boxList gathers the weighted dendrites of a net, so that equal ones are tested once.
type boxList struct {
	boxes []weightedBox
	place map[string]int
	key   []byte
}

// add takes the neurons in order.
func (list *boxList) add(conditions []ir.Condition, w weight) {
	list.key = list.key[:0]
	for _, c := range conditions {
		list.key = appendCondition(list.key, c)
	}
	i, known := list.place[string(list.key)]
	if known { // two weights of a neuron become one, if that is not too large
		last := list.boxes[i].weights[len(list.boxes[i].weights)-1]
		known = last.neuron != w.neuron || math.Abs(float64(last.points)) <= ir.MaxWeight
	}
	if !known {
		i = len(list.boxes)
		list.place[string(list.key)], list.boxes = i, append(list.boxes, weightedBox{conditions: conditions})
	}
	box := &list.boxes[i]
	if last := len(box.weights) - 1; known && box.weights[last].neuron == w.neuron {
		box.weights[last].points += w.points
		box.weights[last].summands = append(box.weights[last].summands, w.summands...)
	} else {
		box.weights = append(box.weights, w)
	}
}

func appendCondition(key []byte, c ir.Condition) []byte {
	for _, word := range []uint64{uint64(c.Source), math.Float64bits(c.Lo), math.Float64bits(c.Hi), flag(c.Except), flag(c.Missing), uint64(len(c.Codes))} {
		key = binary.AppendUvarint(key, word)
	}
	for _, code := range c.Codes {
		key = binary.AppendUvarint(key, uint64(code))
	}
	return key
}

// testCost is about how many times as long it takes to test a box as to add its weight to a neuron.
const testCost = 2

// arranged puts the shared boxes first, and then each neuron's own, so that a neuron has few runs.
// A box that few of many neurons share is cheaper to repeat.
func (list *boxList) arranged() []weightedBox {
	weighted := map[int]bool{}
	for _, box := range list.boxes {
		for _, w := range box.weights {
			weighted[w.neuron] = true
		}
	}
	var shared, own []weightedBox
	for _, box := range list.boxes {
		if users := len(box.weights); users > 1 && users*(testCost+1) >= testCost+len(weighted) {
			shared = append(shared, box)
			continue
		}
		for i := range box.weights {
			own = append(own, weightedBox{box.conditions, box.weights[i : i+1]})
		}
	}
	slices.SortStableFunc(own, func(a, b weightedBox) int { return cmp.Compare(a.weights[0].neuron, b.weights[0].neuron) })
	return append(shared, own...)
}

const vectorBoxes = 64 * kernel.VectorWords

// addScorecard lays out boxes whose sources have their slots, with guards unless that is nil.
func (l *lowering) addScorecard(card *kernel.Scorecard, guards *kernel.Guards, boxes []weightedBox) {
	var weights []map[int][]int32
	most := groupBoxes
	if guards == nil {
		most = l.quickestGroup(boxes)
	}
	for groups := max(blocksOf(most, len(boxes)), 1); groups > 0; groups-- {
		count := min(len(boxes), most, vectorBoxes*blocksOf(groups*vectorBoxes, len(boxes)))
		if guards != nil {
			count = min(len(boxes), most)
			l.addGuard(guards, boxes[:count])
		}
		g := kernel.Group{Words: int32(blocksOf(64, count)), FirstFeature: int32(len(card.Features))}
		l.addFeatures(card, &g, boxes[:count])
		weights = append(weights, weightsByNeuron(boxes[:count]))
		l.locateSummands(len(card.Groups), boxes[:count])
		card.Groups, boxes = append(card.Groups, g), boxes[count:]
	}
	slices.SortStableFunc(l.Summands, func(a, b kernel.Summand) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Index, b.Index))
	})
	addRuns(card, weights)
	card.Thresholds, card.Sets = withSlack(card.Thresholds), withSlack(card.Sets)
	card.Narrow, card.Wide = withSlack(card.Narrow), withSlack(card.Wide)
}

// quickestGroup returns how many boxes a group should hold. A group reads a whole set for each source
// that any of its boxes tests, so small ones are quicker where few boxes share a source.
func (l *lowering) quickestGroup(boxes []weightedBox) (quickest int) {
	const groupCost, rankCost = 200, 12 // in words of a set
	least, groups, lastTester := math.MaxInt, 0, make([]int, len(l.slot))
	for size := groupBoxes; size >= vectorBoxes/2; size /= 2 {
		cost := 0
		for group := range slices.Chunk(boxes, size) {
			groups, cost = groups+1, cost+groupCost
			for _, box := range group {
				for _, c := range box.conditions {
					if lastTester[c.Source] != groups {
						lastTester[c.Source], cost = groups, cost+rankCost+blocksOf(64, len(group))
					}
				}
			}
		}
		if cost < least {
			least, quickest = cost, size
		}
	}
	return quickest
}

func (l *lowering) locateSummands(group int, boxes []weightedBox) {
	for k, box := range boxes {
		for _, w := range box.weights {
			for _, i := range w.summands {
				l.Summands[i].Index = int32(groupBoxes*group + k)
			}
		}
	}
}
