package lower

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
)

// A boxSet has a bit for each box of a group.
type boxSet [kernel.GroupWords]uint64

func (s *boxSet) flip(bit int) { s[bit/64] ^= 1 << (bit % 64) }

// A boxTest is the condition that one box of a group sets on a source.
type boxTest struct {
	*ir.Condition
	bit int
}

// untested returns the boxes that have none of these tests.
func untested(tests []boxTest) (set boxSet) {
	for w := range set {
		set[w] = math.MaxUint64
	}
	for _, t := range tests {
		set.flip(t.bit)
	}
	return set
}

// addFeatures lays out the thresholds and the sets of each source that a group's boxes test.
func (l *lowering) addFeatures(card *kernel.Scorecard, g *kernel.Group, boxes []weightedBox) {
	if g.Stride = kernel.VectorWords / 2; g.Words > kernel.VectorWords/2 { // so that no vector lies across two cache lines
		g.Stride = kernel.VectorWords * int32(blocksOf(kernel.VectorWords, int(g.Words)))
	}
	tests := map[ir.Ref][]boxTest{}
	for k, box := range boxes {
		for i := range box.conditions {
			c := &box.conditions[i]
			tests[c.Source] = append(tests[c.Source], boxTest{c, k})
		}
	}
	var long, short, general, categorical []kernel.Feature
	for _, source := range slices.Sorted(maps.Keys(tests)) {
		var f kernel.Feature
		kind := &categorical
		if l.isCategorical(source) {
			f = addCategorical(card, g, tests[source], len(l.net.Inputs[source].Categories))
		} else if f, kind = addNumeric(card, g, tests[source], l.leastKey(source)), &general; f.Pivots <= 1 {
			kind = [2]*[]kernel.Feature{&short, &long}[f.Pivots]
		}
		f.Slot = l.keySlot(source)
		*kind = append(*kind, f)
	}
	g.Long, g.Short, g.General, g.Categorical = int32(len(long)), int32(len(short)), int32(len(general)), int32(len(categorical))
	card.Features = append(card.Features, slices.Concat(long, short, general, categorical)...)
}

func addSet(card *kernel.Scorecard, g *kernel.Group, set *boxSet) int32 {
	card.Sets = append(card.Sets, set[:g.Stride]...)
	return int32(len(card.Sets)) - g.Stride
}

// addCategorical gives categories that no box tells apart the same set.
func addCategorical(card *kernel.Scorecard, g *kernel.Group, tests []boxTest, categories int) kernel.Feature {
	unlisted, gap, listedBy := untested(tests), untested(tests), make([][]int, categories+1)
	for _, t := range tests {
		if t.Except {
			unlisted.flip(t.bit)
		}
		if t.Missing {
			gap.flip(t.bit)
		}
		for _, code := range t.Codes {
			listedBy[code] = append(listedBy[code], t.bit)
		}
	}
	f, starts := kernel.Feature{Table: int32(len(card.SetOf))}, map[boxSet]int32{}
	add := func(set boxSet) {
		start, known := starts[set]
		if !known {
			start = addSet(card, g, &set)
			starts[set] = start
		}
		card.SetOf = append(card.SetOf, start)
	}
	for _, bits := range listedBy {
		set := unlisted
		for _, bit := range bits {
			set.flip(bit)
		}
		add(set)
	}
	add(gap)
	return f
}

// addNumeric sweeps the thresholds upward. A box enters at its low end, and leaves above its high end.
func addNumeric(card *kernel.Scorecard, g *kernel.Group, tests []boxTest, least float64) kernel.Feature {
	type event struct {
		threshold float64
		bit       int
	}
	var events []event
	gap := untested(tests)
	for _, t := range tests {
		if t.Missing {
			gap.flip(t.bit)
		}
		if t.Lo <= t.Hi {
			events = append(events, event{t.Lo, t.bit}, event{ir.Above(t.Hi), t.bit})
		}
	}
	slices.SortFunc(events, func(a, b event) int { return cmp.Compare(a.threshold, b.threshold) })

	f := kernel.Feature{Table: int32(len(card.Thresholds)), Sets: addSet(card, g, &gap)}
	set, thresholds := untested(tests), []float64{least}
	for _, e := range events {
		if e.threshold == everything.Hi {
			break
		}
		if e.threshold > thresholds[len(thresholds)-1] {
			addSet(card, g, &set)
			thresholds = append(thresholds, e.threshold)
		}
		set.flip(e.bit)
	}
	addSet(card, g, &set)

	var pivots []float64
	for i := 8; i < len(thresholds); i += 8 {
		pivots = append(pivots, thresholds[i])
	}
	f.Pivots = int32(blocksOf(8, len(pivots)))
	card.Thresholds = append(append(card.Thresholds, inRows(pivots)...), inRows(thresholds)...)
	return f
}

// inRows fills the last row of 8 with thresholds that nothing reaches.
func inRows(thresholds []float64) []float64 {
	for len(thresholds)%8 != 0 {
		thresholds = append(thresholds, everything.Hi)
	}
	return thresholds
}
