package lower

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
)

const (
	groupBoxes = 64 * kernel.GroupWords

	// minGuarded is the fewest boxes for which it pays to skip groups.
	minGuarded = 8 * groupBoxes

	// maxVisited is the largest share of groups that a row may be expected to visit. Boxes that were
	// neighbours shared their thresholds, so a partition makes the tables larger.
	maxVisited = 0.5

	// quantiles is how finely a partition tells the ends of boxes apart.
	quantiles = 64
)

// A side is one end of a box: its column is twice the number of its source, and one more for a high
// end. It lets about reach in every so many quantiles of rows pass.
type side struct {
	column int32
	reach  uint8
}

type sidedBox struct {
	weightedBox
	sides []side
}

// partitioned orders the boxes as a k-d tree does, so that those of a group tend to lie to one side
// of some thresholds, and a row on the other side can skip it. The rows are not known, but a trainer
// puts its thresholds where they lie. It reports false, and leaves the order, if that would gain little.
func partitioned(boxes []weightedBox) bool {
	ends := map[ir.Ref][]float64{}
	for _, box := range boxes {
		for _, c := range box.conditions {
			for _, end := range [2]float64{c.Lo, c.Hi} {
				if !math.IsInf(end, 0) {
					ends[c.Source] = append(ends[c.Source], end)
				}
			}
		}
	}
	numbers, cuts := map[ir.Ref]int32{}, make([][]float64, len(ends))
	for i, source := range slices.Sorted(maps.Keys(ends)) {
		numbers[source] = int32(i)
		slices.Sort(ends[source])
		for q := 1; q < quantiles; q++ {
			cuts[i] = append(cuts[i], ends[source][len(ends[source])*q/quantiles])
		}
	}
	sided := make([]sidedBox, len(boxes))
	for k, box := range boxes {
		sided[k].weightedBox = box
		for _, c := range box.conditions {
			i := numbers[c.Source]
			if c.HasLo() && c.Lo <= c.Hi {
				below, _ := slices.BinarySearch(cuts[i], c.Lo)
				sided[k].sides = append(sided[k].sides, side{2 * i, uint8(quantiles - below)})
			}
			if c.HasHi() && c.Lo <= c.Hi {
				within, _ := slices.BinarySearch(cuts[i], ir.Above(c.Hi))
				sided[k].sides = append(sided[k].sides, side{2*i + 1, uint8(within + 1)})
			}
		}
	}
	visited := partition(sided, slices.Repeat([]int{quantiles}, 2*len(cuts)))
	if visited > maxVisited*float64(len(boxes)) {
		return false
	}
	for k := range boxes {
		boxes[k] = sided[k].weightedBox
	}
	return true
}

// partition puts first the whole groups whose common side spares most work, and then does the same
// within both parts. limits has, for each column, the reach that none of the boxes exceeds. It
// returns how many of them a row within those limits can expect to visit.
func partition(boxes []sidedBox, limits []int) (visited float64) {
	counts := make([][quantiles + 1]int, len(limits))
	for _, box := range boxes {
		for _, s := range box.sides {
			counts[s.column][s.reach]++
		}
	}
	var best side
	taken, most := 0, 0.0
	for column, limit := range limits {
		width, count := max(1, limit+limits[column^1]-quantiles), 0
		for reach := range limit {
			count += counts[column][reach]
			whole := count / groupBoxes * groupBoxes
			if spared := float64(whole) * float64(min(limit-reach, width)) / float64(width); spared > most {
				best, taken, most = side{int32(column), uint8(reach)}, whole, spared
			}
		}
	}
	if taken == 0 {
		for group := range slices.Chunk(boxes, groupBoxes) {
			slices.SortStableFunc(group, func(a, b sidedBox) int { return cmp.Compare(a.weights[0].neuron, b.weights[0].neuron) })
		}
		return float64(len(boxes))
	}
	next := 0
	for k := 0; next < taken; k++ {
		if slices.ContainsFunc(boxes[k].sides, func(s side) bool { return s.column == best.column && s.reach <= best.reach }) {
			boxes[next], boxes[k] = boxes[k], boxes[next]
			next++
		}
	}
	narrowed := slices.Clone(limits)
	narrowed[best.column] = int(best.reach)
	return partition(boxes[:taken], narrowed)*(1-most/float64(taken)) + partition(boxes[taken:], limits)
}

// addGuard records where the next group starts, and the bounding box of its boxes.
func (l *lowering) addGuard(guards *kernel.Guards, boxes []weightedBox) {
	hulls, testers := map[ir.Ref]ir.Interval{}, map[ir.Ref]int{}
	for _, box := range boxes {
		for _, c := range box.conditions {
			hull, ok := hulls[c.Source]
			if !ok {
				hull = nothing
			}
			hulls[c.Source] = ir.Interval{Lo: min(hull.Lo, c.Lo), Hi: max(hull.Hi, c.Hi)}
			testers[c.Source]++
		}
	}
	for _, source := range slices.Sorted(maps.Keys(hulls)) {
		if hull := hulls[source]; testers[source] == len(boxes) && hull != everything {
			guards.Slots, guards.Bounds = append(guards.Slots, l.keySlot(source)), append(guards.Bounds, hull.Lo, hull.Hi)
		}
	}
	guards.Ends = append(guards.Ends, int32(len(guards.Slots)))
}
