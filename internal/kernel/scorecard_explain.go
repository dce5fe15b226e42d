package kernel

import (
	"math"
	"math/bits"
)

// A Summand is a base or a dendrite of a summing neuron.
type Summand struct {
	Origin, Neuron int32
	Kind           int32
	Index          int32 // a box's bit, counted on through groups of GroupWords; or which of its neuron's nodes it is
	Weight         int32
}

// The kinds of summand, in the order in which they are added.
const (
	SummandBase = iota
	SummandBox
	SummandNode
	SummandBalls
)

// eachWeight visits the bases and the boxes that hold, and returns the summands that follow those.
func (c *Scorecard) eachWeight(s []float64, summands []Summand, visit func(origin, neuron int, points float64)) []Summand {
	var fired boxSet
	features, groups := c.Features, 0
	for ; len(summands) > 0 && summands[0].Kind <= SummandBox; summands = summands[1:] {
		u := &summands[0]
		for ; u.Kind == SummandBox && int(u.Index) >= groups*64*GroupWords; groups++ {
			g := &c.Groups[groups]
			c.intersect(g, features[:g.features()], s, &fired)
			features = features[g.features():]
		}
		if u.Kind == SummandBase || fired[u.Index/64%GroupWords]>>(u.Index%64)&1 != 0 {
			visit(int(u.Origin), int(u.Neuron), float64(u.Weight))
		}
	}
	return summands
}

// pointBounds writes a lower bound on the points of class, and an upper bound on those of each other
// neuron, given bounds on the slots. Each box counts if that is the worse, unless it cannot go that way.
func (c *Scorecard) pointBounds(class int, lower, upper, bounds []float64) {
	copy(bounds, c.Bases)
	features, runs, at := c.Features, c.Runs, 0
	for i := range c.Groups {
		g := &c.Groups[i]
		surely, possibly := c.intersectBounds(g, features[:g.features()], lower, upper)
		for _, run := range runs[:g.Runs] {
			total := 0
			for w := run.First; w < run.First+run.Count; w, at = w+1, at+64 {
				for word := possibly[w]; word != 0; word &= word - 1 {
					k := bits.TrailingZeros64(word)
					weight := c.weight(at + k)
					total += weight * (int(surely[w]>>k&1) | bit(weight < 0 == (int(run.Neuron) == class)))
				}
			}
			bounds[run.Neuron] += float64(int64(total) * int64(run.Scale))
		}
		features, runs = features[g.features():], runs[g.Runs:]
	}
}

func (c *Scorecard) weight(at int) int {
	if len(c.Narrow) > 0 {
		return int(c.Narrow[NarrowPlace(at)])
	}
	return int(c.Wide[at])
}

// intersectBounds returns the boxes that hold at all slots within the bounds, and those that may hold at some.
func (c *Scorecard) intersectBounds(g *Group, features []Feature, lower, upper []float64) (surely, possibly boxSet) {
	for w := range surely[:g.Words] {
		surely[w], possibly[w] = math.MaxUint64, math.MaxUint64
	}
	for i := range features {
		first, last := c.setStart(g, i, lower), c.setStart(g, i, upper)
		low, high := c.Sets[first:][:g.Words], c.Sets[last:][:g.Words]
		for w, some := range low {
			surely[w&(GroupWords-1)] &= some & high[w] // a box lets an interval of ranks pass
			for start := int(first + g.Stride); start <= int(last); start += int(g.Stride) {
				some |= c.Sets[start+w]
			}
			possibly[w&(GroupWords-1)] &= some
		}
	}
	return surely, possibly
}

// setStart returns where the boxes that let a group's feature i pass start in Sets.
func (c *Scorecard) setStart(g *Group, i int, s []float64) (start int32) {
	f := c.Features[int(g.FirstFeature)+i:][:1]
	if i >= g.features()-int(g.Categorical) {
		return c.SetOf[int(f[0].Table)+codeOf(s[f[0].Slot])]
	}
	c.findByRank(f, &s[0], g.Stride, &start)
	return start
}
