package boost

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
)

const (
	maxBins = 256
	gapBin  = 0 // of every feature, for a missing value
)

// A feature sorts the values of one source into bins. Trees and boxes test only the bins.
type feature struct {
	terms []term // one input, or the inputs of a learned sum
	bins  int

	cuts  []float64 // of a number: bin b holds the values above cuts[b-2], up to cuts[b-1]
	binOf []uint8   // of a category, by its code; nil for a number

	hasGaps bool
	usual   uint8 // the bin that a gap goes with where no row shows better: that of its stand-in
}

// A term is an input times a factor. The factor of a feature's first term is 1.
type term struct {
	input  int
	factor float64
}

// A column is a feature's bin on each row.
type column struct {
	*feature
	bin []uint8
}

func (f *feature) categorical() bool { return f.binOf != nil }

func (f *feature) isSum() bool { return len(f.terms) > 1 }

// input is the input of a feature that is not a sum.
func (f *feature) input() int { return f.terms[0].input }

// value computes a source on a row, as the net will.
func value(row []float64, terms []term) (total float64) {
	for _, t := range terms {
		total += float64(t.factor * row[t.input])
	}
	return total
}

func values(table *dataset.Table, terms []term) []float64 {
	values := make([]float64, table.Len())
	for r := range values {
		values[r] = value(table.Row(r), terms)
	}
	return values
}

func (f *feature) binFor(value float64) uint8 {
	switch {
	case math.IsNaN(value):
		return gapBin
	case f.categorical():
		return f.binOf[int(value)]
	}
	// A binary search whose steps do not branch on the value.
	below := 0
	for n := len(f.cuts) + 1; n > 1; n -= n / 2 {
		step := 0
		if f.cuts[below+n/2-1] < value {
			step = n / 2
		}
		below += step
	}
	return uint8(below + 1)
}

func (f *feature) column(values []float64) column {
	bin := make([]uint8, len(values))
	for r, v := range values {
		bin[r] = f.binFor(v)
	}
	f.hasGaps = slices.Contains(bin, gapBin)
	return column{f, bin}
}

// A binSet holds some of a feature's bins.
type binSet [maxBins / 64]uint64

func (s *binSet) has(bin uint8) bool { return s[bin/64]>>(bin%64)&1 == 1 }

func (s *binSet) add(bin uint8) { s[bin/64] |= 1 << (bin % 64) }

// binRange holds the bins from first to last.
func binRange(first, last int) (s binSet) {
	for i := range s {
		lo, hi := max(first-64*i, 0), min(last+1-64*i, 64)
		if lo < hi {
			s[i] = math.MaxUint64 >> (64 - (hi - lo)) << lo
		}
	}
	return s
}

func (s binSet) and(t binSet) binSet {
	return binSet{s[0] & t[0], s[1] & t[1], s[2] & t[2], s[3] & t[3]}
}

// complement returns the other bins of the feature.
func (s binSet) complement(f *feature) binSet {
	return binRange(0, f.bins-1).and(binSet{^s[0], ^s[1], ^s[2], ^s[3]})
}
