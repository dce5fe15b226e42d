package boost

import (
	"cmp"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/geometry"
)

const (
	maxCuts    = maxBins - 2
	rowsPerBin = 5 // at the least, where there are more values than bins
)

// A labelled value is a row as one source sees it.
type labelled struct {
	value      float64
	label, row int32
}

// numericColumns bins a source by the given rows. That takes several features if the labels change
// along it more often than one feature has bins, and none if it is constant. It changes the values.
func numericColumns(terms []term, values []float64, labels, rows []int32, classes int) []column {
	known := make([]labelled, 0, len(rows))
	for _, r := range rows {
		if !math.IsNaN(values[r]) {
			known = append(known, labelled{values[r], labels[r], r})
		}
	}
	if len(known) == 0 {
		return nil
	}
	slices.SortFunc(known, func(a, b labelled) int {
		switch {
		case a.value < b.value:
			return -1
		case a.value > b.value:
			return 1
		}
		return 0
	})
	var cuts []float64
	for _, at := range classBoundaries(known, classes) {
		cuts = append(cuts, between(known[at-1].value, known[at].value))
		leaveOut(known, at, values)
	}
	cuts = append(cuts, quantileCuts(known, max(maxCuts-len(cuts), maxCuts/4))...)
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)

	var columns []column
	for first := 0; first == 0 || first < len(cuts); first += maxCuts {
		f := &feature{terms: terms, cuts: cuts[first:min(first+maxCuts, len(cuts))]}
		f.bins, f.usual = len(f.cuts)+2, f.binFor(known[len(known)/2].value)
		if c := f.column(values); len(cuts) > 0 || f.hasGaps {
			columns = append(columns, c)
		}
	}
	return columns
}

// leaveOut moves a row next to a class boundary across it, if the boundary would have had it on
// the other side without its label. Or else no held-out row would ever be on the wrong side.
func leaveOut(sorted []labelled, at int, values []float64) {
	if at < 2 || at+1 >= len(sorted) {
		return
	}
	below, above := sorted[at-1], sorted[at]
	gap := above.value - below.value
	switch {
	case sorted[at-2].value < below.value-gap && sorted[at-2].label == below.label:
		values[below.row] = above.value
	case sorted[at+1].value > above.value+gap && sorted[at+1].label == above.label:
		values[above.row] = below.value
	}
}

// between returns a short number that is at least lo and below hi, and clear of both if it can be.
func between(lo, hi float64) float64 {
	if cut := geometry.Shortest(float64(lo/2)+float64(hi/2), float64((hi-lo)*0.45)); lo <= cut && cut < hi {
		return cut
	}
	return lo
}

// quantileCuts gives a bin to each value that would fill one, and shares the rest out evenly.
func quantileCuts(sorted []labelled, most int) []float64 {
	var distinct []float64
	var counts []int
	for i, row := range sorted {
		if i == 0 || row.value != sorted[i-1].value {
			distinct, counts = append(distinct, row.value), append(counts, 0)
		}
		counts[len(counts)-1]++
	}
	size := 1
	if len(distinct) > most+1 {
		size = max(rowsPerBin, len(distinct)/(most+1))
	}
	starts := binStarts(counts, size)
	for len(starts) > most {
		size += 1 + size/16
		starts = binStarts(counts, size)
	}
	cuts := make([]float64, len(starts))
	for i, start := range starts {
		// A cut may move by a third of a bin, to where it has fewer digits.
		lo, hi := start-1, start
		for moved := counts[lo]; lo > 0 && moved <= size/3; moved += counts[lo] {
			lo--
		}
		for moved := counts[hi]; hi < len(counts)-1 && moved <= size/3; moved += counts[hi] {
			hi++
		}
		cuts[i] = between(distinct[lo], distinct[hi])
		if at, isValue := slices.BinarySearch(distinct, cuts[i]); isValue {
			cuts[i] = between(distinct[at], distinct[at+1])
		}
	}
	return cuts
}

// binStarts returns the values at which a new bin starts, if a bin is full at size rows.
func binStarts(counts []int, size int) (starts []int) {
	rows := 0
	for i, count := range counts {
		if rows >= size || rows > 0 && count >= size {
			starts, rows = append(starts, i), 0
		}
		rows += count
	}
	return starts
}

// classBoundaries splits sorted rows for as long as that shortens the description of their labels,
// after Fayyad and Irani. It finds sharp boundaries exactly, where a quantile would be only near.
func classBoundaries(sorted []labelled, classes int) (boundaries []int) {
	growth := make([]float64, len(sorted)+1) // of n·ln n, from n-1 to n
	for n, last := 2, 0.0; n < len(growth); n++ {
		now := float64(float64(n) * ln(float64(n)))
		growth[n], last = now-last, now
	}
	left, right := make([]int, classes), make([]int, classes)
	var split func(from, to, depth int)
	split = func(from, to, depth int) {
		present := 0
		for _, row := range sorted[from:to] {
			if right[row.label]++; right[row.label] == 1 {
				present++
			}
		}
		at, gain, best := 0, 0.0, float64(2*ln(float64(to-from)))+float64(present)
		for i := from; i < to; i++ {
			label := sorted[i].label
			left[label]++
			gain += growth[left[label]] - growth[i+1-from] - growth[right[label]] + growth[to-i]
			right[label]--
			if gain > best && i+1 < to && sorted[i].value != sorted[i+1].value {
				at, best = i+1, gain
			}
		}
		for _, row := range sorted[from:to] {
			left[row.label] = 0
		}
		if at > 0 && depth < 32 {
			boundaries = append(boundaries, at)
			split(from, at, depth+1)
			split(at, to, depth+1)
		}
	}
	split(0, len(sorted), 0)
	slices.SortFunc(boundaries, cmp.Compare)
	return boundaries
}
