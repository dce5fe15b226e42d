package kernel

import (
	"encoding/binary"
	"math"
	"math/bits"
	"unsafe"
)

// portablePoints writes each neuron's whole numbers, given the slots.
func (c *Scorecard) portablePoints(s, points []float64) {
	copy(points, c.Bases)
	features := c.Features
	for i := range c.Groups {
		g := &c.Groups[i]
		var fired boxSet
		c.intersect(g, features[:g.features()], s, &fired)
		features = features[g.features():]
		runs, at := c.Runs[g.FirstRun:][:g.Runs], int(g.FirstWeight)
		for r := range runs {
			run, total := &runs[r], 0
			words := fired[run.First:][:run.Count]
			if len(c.Narrow) > 0 {
				total = sumOfNarrow(words, &c.Narrow[at], 0x0101010101010101, 0x00ff00ff00ff00ff, 0x8080808080808080, 255)
			} else {
				total = sumOfWide(words, c.Wide[at:])
			}
			points[run.Neuron] += float64(int64(total) * int64(run.Scale))
			at += 64 * len(words)
		}
	}
}

// intersect finds some sets before it reads any, so that their searches and loads overlap.
func (c *Scorecard) intersect(g *Group, features []Feature, s []float64, fired *boxSet) {
	var starts [32]int32
	numeric, first := len(features)-int(g.Categorical), uint64(math.MaxUint64)
	for ; first != 0 || len(features) > 0; first = 0 {
		found := starts[:min(len(starts), len(features))]
		ranked := min(max(numeric, 0), len(found))
		c.findByRank(features[:ranked], &s[0], g.Stride, &starts[0])
		for i := ranked; i < len(found); i++ {
			f := &features[i]
			found[i] = *element(&c.SetOf[0], int(f.Table)+codeOf(*element(&s[0], int(f.Slot))))
		}
		for w := 0; w < int(g.Words); w += 8 {
			if sets := element(unsafe.SliceData(c.Sets), w); w+4 < int(g.Words) {
				andEight((*[8]uint64)(fired[w:]), first, sets, found)
			} else {
				andFour((*[4]uint64)(fired[w:]), first, sets, found)
			}
		}
		features, numeric = features[len(found):], numeric-len(found)
	}
}

// findByRank writes where the set of each numeric feature starts.
func (c *Scorecard) findByRank(features []Feature, s *float64, stride int32, starts *int32) {
	thresholds := unsafe.SliceData(c.Thresholds)
	for i := range features {
		f := &features[i]
		v, row, leaf := *element(s, int(f.Slot)), (*[8]float64)(unsafe.Pointer(element(thresholds, int(f.Table)))), 0
		for pivots := f.Pivots; pivots > 0; pivots-- {
			leaf, row = leaf+reached(row, v), element(row, 1)
		}
		*element(starts, i) = f.Sets + stride*int32(8*leaf+reached(element(row, leaf), v))
	}
}

// reached counts those of 8 rising thresholds that v reaches, by a search of two steps among three.
func reached(row *[8]float64, v float64) int {
	i := 3 * (bit(v >= row[2]) + bit(v >= row[5]))
	pair := (*[2]float64)(unsafe.Add(unsafe.Pointer(row), 8*i))
	return i + bit(v >= pair[0]) + bit(v >= pair[1])
}

// element is the address of a table's entry, for an index from the net's own tables, which the vector routines trust too.
func element[Entry comparable](table *Entry, i int) *Entry {
	return (*Entry)(unsafe.Add(unsafe.Pointer(table), uintptr(i)*unsafe.Sizeof(*table)))
}

// andFour ANDs four words, or with reset four words of ones, with those at each start.
func andFour(words *[4]uint64, reset uint64, sets *uint64, starts []int32) {
	a, b, c, d := words[0]|reset, words[1]|reset, words[2]|reset, words[3]|reset
	for _, start := range starts {
		set := (*[4]uint64)(unsafe.Pointer(element(sets, int(start))))
		a, b, c, d = a&set[0], b&set[1], c&set[2], d&set[3]
	}
	words[0], words[1], words[2], words[3] = a, b, c, d
}

func andEight(words *[8]uint64, reset uint64, sets *uint64, starts []int32) {
	a, b, c, d := words[0]|reset, words[1]|reset, words[2]|reset, words[3]|reset
	e, f, g, h := words[4]|reset, words[5]|reset, words[6]|reset, words[7]|reset
	for _, start := range starts {
		set := (*[8]uint64)(unsafe.Pointer(element(sets, int(start))))
		a, b, c, d, e, f, g, h = a&set[0], b&set[1], c&set[2], d&set[3], e&set[4], f&set[5], g&set[6], h&set[7]
	}
	words[0], words[1], words[2], words[3], words[4], words[5], words[6], words[7] = a, b, c, d, e, f, g, h
}

// sumOfNarrow picks 8 weights at a time, and adds them up as bytes that are 128 more. It stands apart,
// and is handed its constants, so that it keeps them in registers.
//
//go:noinline
func sumOfNarrow(words []uint64, weights *int8, ones, evens, tops, fill uint64) (total int) {
	for w, word := range words {
		own := (*[64]byte)(unsafe.Pointer(element(weights, 64*w)))
		var all, odd uint64 // the bytes of all carry into each other
		add := func(bit int) {
			picked := binary.LittleEndian.Uint64(own[8*bit:])&(word>>bit&ones*fill) ^ tops
			all, odd = all+picked, odd+picked>>8&evens
		}
		add(0)
		add(1)
		add(2)
		add(3)
		add(4)
		add(5)
		add(6)
		add(7)
		total += int((all-odd*fill)*0x0001000100010001>>48) - 128*64
	}
	return total
}

// sumOfWide takes four bits at a time, which makes the end of a word easier to predict. Past its
// last bit it reads the weight that follows the word's, and then takes that away.
func sumOfWide(words []uint64, weights []int32) (total int) {
	for w, word := range words {
		own := (*[65]int32)(weights[64*w:])
		total -= int(own[64]) * (-bits.OnesCount64(word) & 3)
		for word != 0 {
			second := word & (word - 1)
			third := second & (second - 1)
			fourth := third & (third - 1)
			total += int(own[bits.TrailingZeros64(word)]) + int(own[bits.TrailingZeros64(second)]) +
				int(own[bits.TrailingZeros64(third)]) + int(own[bits.TrailingZeros64(fourth)])
			word = fourth & (fourth - 1)
		}
	}
	return total
}
