package boost

import "math/bits"

// A net is quicker and easier to read if it has short dendrites, and few inputs and thresholds. So a
// dendrite must gain more for each of these that it brings: its price is 1, plus these.
const (
	testPrice      = 0.05
	thresholdPrice = 0.25
	columnPrice    = 3.0
	categoryPrice  = 0.04 // for each bin in a set of categories; it only steers the search

	manyThresholds = 64 // of one source, past which ranking a value takes the kernels longer
)

// A usage counts the tests of one column, and those at each of its cuts.
type usage struct {
	tests, thresholds int
	cuts              [maxBins]int32 // by the last bin below the cut
}

// cut returns the last bin below a threshold test's cut, or 0 for any other test.
func (c *catalogue) cut(t test) int {
	f := c.columns[t.column].feature
	if f.categorical() {
		return 0
	}
	if !t.bins.has(1) {
		t.bins = t.bins.complement(f)
	}
	t.bins[0] &^= 1 << gapBin
	last := 0
	for _, word := range t.bins {
		last += bits.OnesCount64(word)
	}
	return last % (f.bins - 1)
}

func (s *student) noteUse(b box, change int) {
	for _, id := range b.tests() {
		t := s.catalogue.tests[id]
		use, cut := &s.usage[t.column], s.catalogue.cut(t)
		if use.cuts[cut] == 0 || int(use.cuts[cut]) == -change {
			use.thresholds += change
		}
		use.tests += change
		use.cuts[cut] += int32(change)
	}
}

func (s *student) price(b box) float64 {
	price := 1.0
	for _, id := range b.tests() {
		price += s.priceOf(s.catalogue.tests[id])
	}
	return price
}

func (s *student) priceOf(t test) float64 {
	use := &s.usage[t.column]
	switch {
	case use.tests == 0:
		return testPrice + columnPrice
	case use.cuts[s.catalogue.cut(t)] == 0:
		return testPrice + use.thresholdPrice()
	}
	return testPrice
}

func (u *usage) thresholdPrice() float64 {
	if u.thresholds >= manyThresholds {
		return 6 * thresholdPrice
	}
	return thresholdPrice
}

// preferUsed returns the best split at a cut that the net already has, if it is nearly as good.
func (s *student) preferUsed(finder *splitter, column int, best split, sums []pair, total pair) split {
	if best.gain == 0 {
		return best
	}
	floor, whole := best.gain/(1+s.usage[column].thresholdPrice()), finder.score(total)
	usual, gaps := int(s.catalogue.columns[column].usual), sums[gapBin]
	gapsLeft := best.left.has(gapBin)
	var left pair
	if gapsLeft {
		left = gaps
	}
	for last := 1; last < len(sums)-1; last++ {
		if left += sums[last]; s.usage[column].cuts[last] == 0 {
			continue
		}
		if gain := finder.score(left) + finder.score(total-left) - whole; gain > floor && finder.allows(left, total-left) {
			floor, best = gain, split{left: binRange(1, last), sum: left, gain: gain}
			if gaps != 0 && gapsLeft || gaps == 0 && last >= usual {
				best.left.add(gapBin)
			}
		}
	}
	return best
}
