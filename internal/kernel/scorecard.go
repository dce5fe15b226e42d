package kernel

import (
	"math"
	"math/bits"
	"unsafe"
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

	// One of these has the weights of each run in turn, and a last 0. No choice among those of a run
	// totals more than an int32 holds; nor, in Narrow, among every 32nd more than an int16 holds.
	Narrow []int16
	Wide   []int32
}

// A Group is boxes that share their thresholds and sets. A large net has many, since the sets of
// one would grow as thresholds × boxes.
type Group struct {
	Words  int32 // in use, of each set
	Stride int32 // from one set to the next: half a vector, or some whole ones

	// The number of features of each kind, in this order, which starts the slowest first. Long and
	// Short ones are numeric inputs with one row of pivots and none; General ones are any other number.
	Long, Short, General, Categorical int32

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
	copy(points, c.Bases)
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

func (g *Group) features() int { return int(g.Long + g.Short + g.General + g.Categorical) }

// intersect finds some sets before it reads any, so that their searches and loads overlap.
func (c *Scorecard) intersect(g *Group, features []Feature, s []float64, fired *boxSet) {
	var starts [32]int32
	numeric, first := len(features)-int(g.Categorical), uint64(math.MaxUint64)
	for ; first != 0 || len(features) > 0; first = 0 {
		found := starts[:min(len(starts), len(features))]
		for i := range found {
			f := &features[i]
			key := *element(s, int(f.Slot))
			if i >= numeric {
				found[i] = *element(c.SetOf, int(f.Table)+codeOf(key))
			} else if f.Pivots == 0 {
				found[i] = f.Sets + g.Stride*int32(reached(c.row(int(f.Table)), key))
			} else {
				found[i] = f.Sets + g.Stride*int32(c.rank(f, key))
			}
		}
		for w := 0; w < int(g.Words); w += 4 {
			andFour((*[4]uint64)(fired[w:]), first, c.Sets[w:], found)
		}
		features, numeric = features[len(found):], numeric-len(found)
	}
}

// andFour ANDs four words, or with reset four words of ones, with those at each start.
func andFour(words *[4]uint64, reset uint64, sets []uint64, starts []int32) {
	p, q, r, t := words[0]|reset, words[1]|reset, words[2]|reset, words[3]|reset
	for _, start := range starts {
		set := (*[4]uint64)(unsafe.Pointer(element(sets, int(start))))
		p, q, r, t = p&set[0], q&set[1], r&set[2], t&set[3]
	}
	words[0], words[1], words[2], words[3] = p, q, r, t
}

// rank is how many of a feature's thresholds v reaches.
func (c *Scorecard) rank(f *Feature, v float64) int {
	at, leaf := int(f.Table), 0
	for end := at + 8*int(f.Pivots); at < end; at += 8 {
		leaf += reached(c.row(at), v)
	}
	at += 8 * leaf
	return 8*leaf + reached(c.row(at), v)
}

func (c *Scorecard) row(at int) *[8]float64 {
	return (*[8]float64)(unsafe.Pointer(element(c.Thresholds, at)))
}

// element is &table[i] for an index from the net's own tables, which the vector routines trust too.
func element[Number comparable](table []Number, i int) *Number {
	return (*Number)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(table)), uintptr(i)*unsafe.Sizeof(table[0])))
}

// reached counts the rising thresholds that v reaches, by a search of two steps among three.
func reached(row *[8]float64, v float64) int {
	i := 3 * (bit(v >= row[2]) + bit(v >= row[5]))
	return i + bit(v >= row[i&7]) + bit(v >= row[(i+1)&7])
}

// sumOfBits takes four bits at a time, which makes the end of a word easier to predict. Past its
// last bit it reads the weight that follows the word's, and then takes that away.
func sumOfBits[Weight int16 | int32](words []uint64, weights []Weight) (total int) {
	for w, word := range words {
		own := (*[65]Weight)(weights[64*w:])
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
