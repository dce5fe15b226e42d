package kernel

import (
	"math"
	"math/bits"
)

// A Scorecard adds up the weights of the boxes that hold a row. It is the bit-vector method of
// QuickScorer, with the ANDs for each rank done beforehand:
//
//  1. Each source is ranked among the thresholds that the boxes have for it.
//  2. A table has a bit set for each source and rank: the boxes that let it pass. These are ANDed.
//  3. The weights of the bits that are left are added.
//
// Thresholds, Sets, Narrow and Wide each end with TableSlack unused bytes.
type Scorecard struct {
	Bases  []float64 // for each neuron
	Groups []Group

	// These two list what belongs to the first group, then to the second, and so on.
	Features []Feature
	Runs     []Run

	Thresholds []float64
	SetOf      []int32 // for a feature's category, where its set starts in Sets
	Sets       []uint64

	// One of these has the weights of each run in turn. No choice among those of a run totals more
	// than an int32 holds; nor, in Narrow, among every 32nd more than an int16 holds.
	Narrow []int16
	Wide   []int32
}

// A Group is boxes that share their thresholds and sets. A large net has many, since the sets of
// one would grow as thresholds × boxes.
type Group struct {
	Words  int32 // in use, of each set
	Stride int32 // from one set to the next: half a vector, or some whole ones

	// The number of features of each kind, in this order. The last three are numeric, with no row of
	// pivots, one, and more.
	Categorical, Short, Long, Longer int32

	Runs int32
}

// A Feature is a source that a group tests. It reads a key.
//
// A numeric one has thresholds that start with its least value, and its rank is how many of them it
// reaches, so that a gap has rank 0. They lie in leaves of 8, after Pivots rows of 8 that hold the
// start of each leaf but the first. +Inf fills the last row of both.
type Feature struct {
	Slot   int32
	Table  int32 // where it starts in Thresholds or SetOf
	Pivots int32
	Sets   int32 // where the set of rank 0 starts
}

// A Run adds the weights of consecutive boxes of a group to one neuron, times Scale. Those that are
// too large take a run for their low digits, and one for the rest.
type Run struct {
	Scale, Neuron int32
	First, Count  int32 // in words of the set; both are even
}

// Sizes in words of 64 bits.
const (
	VectorWords = 8
	GroupWords  = 4 * VectorWords // as many as stay in the registers of AVX2
)

// A boxSet has a bit for each box of a group.
type boxSet = [GroupWords]uint64

func (c *Scorecard) align() {
	c.Thresholds, c.Sets = onCacheLine(c.Thresholds), onCacheLine(c.Sets)
	c.Narrow, c.Wide = onCacheLine(c.Narrow), onCacheLine(c.Wide)
}

// portablePoints writes each neuron's whole numbers, given the slots.
func (c *Scorecard) portablePoints(s, points []float64) {
	for j, base := range c.Bases {
		points[j] = base
	}
	features, runs, at := c.Features, c.Runs, 0
	for i := range c.Groups {
		g := &c.Groups[i]
		var fired boxSet
		c.intersect(g, features[:g.features()], s, &fired)
		for _, run := range runs[:g.Runs] {
			total, words := 0, fired[run.First:][:run.Count]
			if len(c.Narrow) > 0 {
				total = sumOfBits(words, c.Narrow[at:])
			} else {
				total = sumOfBits(words, c.Wide[at:])
			}
			points[run.Neuron] += float64(int64(total) * int64(run.Scale))
			at += 64 * len(words)
		}
		features, runs = features[g.features():], runs[g.Runs:]
	}
}

func (g *Group) features() int { return int(g.Categorical + g.Short + g.Long + g.Longer) }

// intersect finds some sets before it reads any, so that their searches and loads overlap.
func (c *Scorecard) intersect(g *Group, features []Feature, s []float64, fired *boxSet) {
	words := fired[:g.Words]
	for w := range words {
		words[w] = math.MaxUint64
	}
	var starts [32]int32
	for done := 0; done < len(features); done += len(starts) {
		some := features[done:min(done+len(starts), len(features))]
		for i := range some {
			if f := &some[i]; done+i < int(g.Categorical) {
				starts[i] = c.SetOf[int(f.Table)+codeOf(s[f.Slot])]
			} else {
				starts[i] = f.Sets + g.Stride*int32(c.rank(f, s[f.Slot]))
			}
		}
		for i := 0; i < len(some); i += 4 {
			set := func(k int) []uint64 { return c.Sets[starts[min(i+k, len(some)-1)]:][:len(words)] }
			p, q, r, t := set(0), set(1), set(2), set(3)
			for w := range words {
				words[w] &= p[w] & q[w] & r[w] & t[w]
			}
		}
	}
}

// rank is how many of a feature's thresholds v reaches.
func (c *Scorecard) rank(f *Feature, v float64) int {
	table, leaf := c.Thresholds[f.Table:], 0
	for row := 0; row < int(f.Pivots); row++ {
		leaf += reached((*[8]float64)(table[8*row:]), v)
	}
	return 8*leaf + reached((*[8]float64)(table[8*(int(f.Pivots)+leaf):]), v)
}

// reached counts the rising thresholds that v reaches, by a search of two steps among three.
func reached(row *[8]float64, v float64) int {
	i := 3 * (bit(v >= row[2]) + bit(v >= row[5]))
	return i + bit(v >= row[i&7]) + bit(v >= row[(i+1)&7])
}

func sumOfBits[Weight int16 | int32](words []uint64, weights []Weight) (total int) {
	for w, word := range words {
		own := (*[64]Weight)(weights[64*w:])
		for ; word != 0; word &= word - 1 {
			total += int(own[bits.TrailingZeros64(word)&63])
		}
	}
	return total
}
