package plot

import (
	"cmp"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/runtime"
)

// accepts reports whether the net gives a row an answer other than its otherwise class.
func accepts(net *runtime.Net, row []float64) bool {
	class := net.Classify(row)
	return class != runtime.Invalid && class != net.Definition().OtherwiseClass()
}

// typicalRow has the middle of each extent. Where the net rejects that row, as it may between its
// classes, the nearest row that it accepts takes its place, so that the slice shows something.
func typicalRow(net *runtime.Net, rows [][]float64, extents []extent) []float64 {
	var typical []float64
	for _, e := range extents {
		typical = append(typical, e.middle)
	}
	if accepts(net, typical) {
		return typical
	}
	nearest := math.Inf(1)
	for _, row := range thin(rows, 300) {
		distance := 0.0
		for i, e := range extents {
			if hasWidth(e.Interval) {
				distance += math.Abs(row[i]-e.middle) / (e.Hi - e.Lo)
			}
		}
		if distance < nearest && accepts(net, row) {
			nearest = distance
			copy(typical, row)
		}
	}
	return typical
}

// choosePair fills the open places of a pair with the inputs that tell most: those for which the
// plane, with all other inputs held, most often gives a row the answer that the net gives it.
func choosePair(net *runtime.Net, rows [][]float64, held []float64, pair [2]int, fixed []bool) [2]int {
	const maxTried, shortList = 200, 6
	rows = thin(rows, max(10, min(200, 2e9/(maxTried*cost(net.Definition())))))
	answers := make([]int, len(rows))
	for r, row := range rows {
		answers[r] = net.Classify(row)
	}
	probe := slices.Clone(held)
	agreement := func(inputs ...int) (n int) {
		inputs = slices.DeleteFunc(inputs, func(i int) bool { return i == noInput })
		seen := map[int]bool{}
		for r, row := range rows {
			for _, i := range inputs {
				probe[i] = row[i]
			}
			class := net.Classify(probe)
			if seen[class] = true; class == answers[r] {
				n++
			}
		}
		copy(probe, held)
		if len(seen) > 1 {
			n += len(rows) // a plane of one colour comes last
		}
		return n
	}

	var free []int
	for i := range fixed {
		if !fixed[i] && i != pair[0] && i != pair[1] {
			free = append(free, i)
		}
	}
	alone := map[int]int{}
	free = thin(free, maxTried)
	for _, i := range free {
		alone[i] = agreement(i, pair[0], pair[1])
	}
	slices.SortStableFunc(free, func(a, b int) int { return cmp.Compare(alone[b], alone[a]) })
	free = free[:min(len(free), shortList)]

	if open := slices.Index(pair[:], noInput); open < 0 || len(free) == 0 {
		return pair
	} else if pair[0] != pair[1] || len(free) == 1 {
		pair[open] = free[0]
		return pair
	}
	best := -1
	for k, a := range free {
		for _, b := range free[:k] {
			if n := agreement(a, b); n > best {
				best, pair = n, [2]int{min(a, b), max(a, b)}
			}
		}
	}
	return pair
}
