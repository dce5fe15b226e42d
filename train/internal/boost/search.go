package boost

import (
	"cmp"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/parallel"
)

// A region is a box that one more test might make into a dendrite.
type region struct {
	box     box
	share   float64 // of the rows; a guess until it has been searched
	promise float64 // the gain that the last search found
	age     float64 // in rounds since then
	weight  float64 // of the dendrite with this box, if there is one
}

// The regions of a neuron are the whole space, its boxes, and their neighbours.
type regions struct {
	list  []*region
	known map[box]bool
}

// newAge puts a region that has never been searched ahead of the others.
const newAge = 3

func (rs *regions) add(b box, share, promise float64) {
	if !rs.known[b] {
		rs.known[b] = true
		rs.list = append(rs.list, &region{box: b, share: share, promise: promise, age: newAge})
	}
}

// around adds a new dendrite's box, and for each of its tests the boxes that lack and that fail it.
// Those let a threshold move, and the order of the tests not matter.
func (rs *regions) around(c *catalogue, b box, rows int, gain float64) {
	share := float64(rows) / float64(64*len(c.all))
	rs.add(b, share, gain)
	for _, id := range b.tests() {
		rs.add(b.without(id), min(3*share, 1), gain)
		if rest, ok := c.narrow(b.without(id), c.opposite(c.tests[id]), maxTests); ok {
			rs.add(rest, min(2*share, 1), gain)
		}
	}
}

// A candidate is a region and a test, with an estimate of what their box would gain, over its price.
type candidate struct {
	class  int
	parent box
	test   test
	gain   float64
}

const (
	searchPasses    = 120 // over the sample, in a round; half as many for each of several neurons
	searchRows      = 150 // in the sample, for each dendrite
	searchBlend     = 0.05
	splitsPerRegion = 2
	parts           = 8 // into which a search is divided for the cores
)

// search returns candidates from as many regions as a round can afford, the most promising first.
func (n *neuron) search() []candidate {
	n.differentiate()
	n.slopes.draw(float64(searchRows*(len(n.dendrites)+20)), searchBlend, n.rng.Uint64())
	sample := newRowSet(len(n.weights), n.slopes.rows)
	columns := n.catalogue.columns
	// A search costs this many rows more, for scanning its bins and finding its rows.
	overhead := float64(4*totalBins(columns)+8*len(sample)) / float64(len(columns)+2)
	cost := func(r *region) float64 { return float64(r.share*float64(len(n.slopes.rows))) + overhead }
	priority := func(r *region) float64 { return r.promise * r.age * r.age / math.Sqrt(cost(r)) }
	slices.SortStableFunc(n.regions.list, func(a, b *region) int { return cmp.Compare(priority(b), priority(a)) })
	var due []*region
	weights := map[box]float64{}
	for _, d := range n.dendrites[1:] {
		weights[d.box] = d.weight
	}
	budget := float64(float64(searchPasses/min(len(n.neurons), 2)) * (float64(len(n.slopes.rows)) + overhead))
	for _, r := range n.regions.list {
		if r.age++; budget > 0 || r.box == (box{}) {
			r.weight = weights[r.box]
			due, budget = append(due, r), budget-cost(r)
		}
	}
	found, _ := parallel.Map(n.ctx, parts, func(part int) (found []candidate) {
		s := &n.searchers[part]
		for i := part; i < len(due) && n.ctx.Err() == nil; i += parts {
			found = append(found, s.search(n, due[i], sample)...)
		}
		return found
	})
	return slices.Concat(found...)
}

// A searcher is the memory with which one core searches regions.
type searcher struct {
	rowFinder
	sums histogram
}

func (s *searcher) search(n *neuron, r *region, sample rowSet) (found []candidate) {
	if _, monotone := n.sign(n.class, r.box); !monotone {
		r.promise = 0
		return nil
	}
	columns, unit := n.catalogue.columns, n.slopes.unit
	rows := s.find(n.catalogue, r.box, sample)
	r.share, r.promise, r.age = float64(len(rows))/float64(len(n.slopes.rows)+1), 0, 1
	if s.sums == nil {
		s.sums = newHistogram(totalBins(columns))
	}
	s.sums.fill(columns, rows, n.slopes.pairs)
	var total pair
	for _, row := range rows {
		total += n.slopes.pairs[row]
	}
	finder := splitter{ridge: n.ridge / unit, smoothing: n.ridge / unit, categoryCost: categoryPrice * n.bar / unit}
	for _, best := range n.bestSplits(r, &finder, s.sums, total) {
		gain := float64(best.gain * unit)
		found = append(found, candidate{n.class, r.box, n.side(r, &finder, best, total), gain})
		r.promise = max(r.promise, gain)
	}
	return found
}

// bestSplits returns splits of a region on different columns, with their gains over their prices.
func (n *neuron) bestSplits(r *region, finder *splitter, sums histogram, total pair) []split {
	var best []split
	price := n.price(r.box)
	for j, c := range n.columns {
		var floor float64
		if len(best) == splitsPerRegion {
			floor = best[splitsPerRegion-1].gain
		}
		var next split
		switch {
		case len(r.box.tests()) >= n.maxTests && !n.tests(r.box, j):
		case c.categorical():
			next = finder.subset(c.feature, sums[:c.bins], total, floor)
		default:
			finder.direction = n.directions.of(c.feature, n.class)
			next = finder.threshold(c.feature, sums[:c.bins], total, 0, 1, floor)
			next = n.preferUsed(finder, j, next, sums[:c.bins], total)
		}
		if next.gain > floor {
			next.column, next.gain = j, next.gain/(price+n.priceOf(test{j, next.left}))
		}
		if next.gain > floor {
			best = append(best, next)
			slices.SortStableFunc(best, func(a, b split) int { return cmp.Compare(b.gain, a.gain) })
			best = best[:min(len(best), splitsPerRegion)]
		}
		sums = sums[c.bins:]
	}
	return best
}

// side chooses the side of a split that gets the box: the one that departs more. But if its weight
// would cancel the region's own, the other side gets it, and can then take the region's place. And
// under a constraint only the side that is to rise, or only the other, may have a box.
func (n *neuron) side(r *region, finder *splitter, s split, total pair) test {
	chosen, sum := test{s.column, s.left}, s.sum
	flip := func() { chosen, sum = n.catalogue.opposite(chosen), total-sum }
	if finder.score(total-sum) > finder.score(sum) {
		flip()
	}
	if step := sum.gradient() / (sum.curvature() + finder.ridge); math.Abs(step+r.weight) < 0.6*math.Abs(r.weight) {
		flip()
	}
	if sign, _ := n.sign(n.class, r.box, chosen); sign*(sum.gradient()*total.curvature()) < sign*(total.gradient()*sum.curvature()) {
		flip()
	}
	return chosen
}

func (s *student) tests(b box, column int) bool {
	return slices.ContainsFunc(b.tests(), func(id int32) bool { return s.catalogue.tests[id].column == column })
}
