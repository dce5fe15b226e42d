package kernel

import "math"

// A Scorecard adds up the weights of the boxes that hold a row, with no branch on the data. It is
// the bit-vector method of QuickScorer, with the ANDs for each rank done beforehand:
//
//  1. Each source is ranked among the thresholds that the boxes have for it.
//  2. A table has a bit set for each source and rank: the boxes that let it pass. These are ANDed.
//  3. The weights of the bits that are left are added, 16 to each 16-bit lane of the set.
//
// Thresholds, Sets and Weights each end with TableSlack unused bytes.
type Scorecard struct {
	Bases  []float64 // for each neuron, its base and all its negative weights
	Groups []Group

	// These two list what belongs to the first group, then to the second, and so on.
	Features []Feature
	Runs     []Run

	Thresholds []float64
	SetOf      []int32 // for a feature's category, where its set starts in Sets
	Sets       []uint64

	// Weights has a pass for each vector of each run. A pass is a vector with a bit set for each
	// negative weight, which then counts when its box fails, and 16 vectors of magnitudes: the
	// b-th has, in each lane, that of the lane's bit b. Those of one lane total less than 2¹⁶.
	Weights []uint64
}

// A Group is boxes that share their thresholds and sets. A large net has many, since the sets of
// one would grow as thresholds × boxes.
type Group struct {
	Words  int32 // in use, of each set
	Stride int32 // from one set to the next, in words

	// The number of features of each kind, in this order.
	Categorical int32
	Short       int32 // numeric, with one leaf
	Long        int32

	Runs int32
}

// A Feature is a source that a group tests. A categorical one reads the key of an input.
//
// A numeric one has thresholds that start with its least value, and its rank is how many of them it reaches,
// so that a gap has rank 0. They lie in leaves of 8, after Pivots rows of 8 that hold the start of
// each leaf but the first. +Inf fills the last row of both.
type Feature struct {
	Slot   int32
	Table  int32 // where it starts in Thresholds or SetOf
	Pivots int32
	Sets   int32 // where the set of rank 0 starts
}

// A Run adds the weights of consecutive vectors of a group's set to one neuron, times 2^Shift.
// Weights that are too large for the lanes take a run for each of their digits.
type Run struct {
	Neuron, Shift int32
	First, Count  int32
}

// Sizes in words of 64 bits.
const (
	VectorWords = 8
	GroupWords  = 4 * VectorWords // as many as stay in the registers of AVX2
	PassWords   = 17 * VectorWords
)

// A boxSet has a bit for each box of a group.
type boxSet = [GroupWords]uint64

func (c *Scorecard) align() {
	c.Thresholds, c.Sets, c.Weights = onCacheLine(c.Thresholds), onCacheLine(c.Sets), onCacheLine(c.Weights)
}

// portablePoints writes each neuron's whole numbers, given the slots.
func (c *Scorecard) portablePoints(s, points []float64) {
	copy(points, c.Bases)
	features, runs, weights := c.Features, c.Runs, c.Weights
	for i := range c.Groups {
		g := &c.Groups[i]
		var fired boxSet
		c.intersect(g, features[:g.features()], s, &fired)
		for _, run := range runs[:g.Runs] {
			points[run.Neuron] += run.points(g, &fired, &fired, weights)
			weights = weights[run.Count*PassWords:]
		}
		features, runs = features[g.features():], runs[g.Runs:]
	}
}

func (g *Group) features() int { return int(g.Categorical + g.Short + g.Long) }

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

// points takes the boxes with positive weights from one set, and the others from another.
func (r Run) points(g *Group, positive, negative *boxSet, weights []uint64) float64 {
	const evenLanes = 0x0000ffff0000ffff
	total, first := uint64(0), int(r.First)*VectorWords
	for w := first; w < min(first+int(r.Count)*VectorWords, int(g.Words)); w++ {
		column := (*[PassWords - VectorWords + 1]uint64)(weights[(w-first)>>3*PassWords+w&7:])
		lanes := laneSums(positive[w]&^column[0]|column[0]&^negative[w], column, 0x0001000100010001)
		total += lanes&evenLanes + lanes>>16&evenLanes
	}
	return float64(int64(total&math.MaxUint32+total>>32) << (r.Shift & 63))
}

// laneSums adds the magnitudes of the bits of one word, four lanes at a time. It is handed the
// lowest bit of each lane so that the constant stays in a register.
//
//go:noinline
func laneSums(bits uint64, column *[PassWords - VectorWords + 1]uint64, ones uint64) (sums uint64) {
	for at := VectorWords; at <= 13*VectorWords; at += 4 * VectorWords {
		sums += column[at] & (bits & ones * 0xffff)
		sums += column[at+VectorWords] & (bits >> 1 & ones * 0xffff)
		sums += column[at+2*VectorWords] & (bits >> 2 & ones * 0xffff)
		sums += column[at+3*VectorWords] & (bits >> 3 & ones * 0xffff)
		bits >>= 4
	}
	return sums
}
