package boost

import (
	"math/rand/v2"
	"slices"
)

// A tree lists its nodes, the root first.
type tree []node

type node struct {
	left     binSet
	column   int32
	children int32   // the left one, which the right one follows; 0 in a leaf
	value    float32 // what a leaf adds to the score, or what a split gained
}

// addTo adds the tree's values, times weight, to the scores. Scratch has twice their length.
func (t tree) addTo(scores []float32, weight float32, columns []column, scratch []int32) {
	var visit func(n *node, rows, spare []int32)
	visit = func(n *node, rows, spare []int32) {
		if n.children == 0 {
			value := float32(n.value * weight)
			for _, r := range rows {
				scores[r] += value
			}
			return
		}
		left := partition(spare, rows, columns[n.column], &n.left)
		visit(&t[n.children], spare[:left], rows[:left])
		visit(&t[n.children+1], spare[left:], rows[left:])
	}
	// A block of rows at a time stays in the cache.
	const block = 1 << 13
	for first := 0; first < len(scores); first += block {
		rows := scratch[:min(block, len(scores)-first)]
		for i := range rows {
			rows[i] = int32(first + i)
		}
		visit(&t[0], rows, scratch[len(rows):2*len(rows)])
	}
}

// partition copies the rows whose bins are in the set to the front of to, and the others to its
// back, without a branch. It returns the number of the former.
func partition(to, rows []int32, c column, set *binSet) (left int) {
	to = to[:len(rows)]
	right, bin := len(rows)-1, c.bin
	for _, r := range rows {
		b := bin[r]
		in := int(set[b/64] >> (b % 64) & 1)
		to[left], to[right] = r, r
		left += in
		right += in - 1
	}
	return left
}

// A shape says how a booster grows its trees.
type shape struct {
	leaves  int
	rate    float64 // the share of each Newton step that is taken
	rows    float64 // the share that a tree samples
	columns float64 // likewise
	cuts    int     // of a number, tried at each node
	ridge   float64
}

const (
	maxTreeColumns = 256
	fineEvery      = 3 // one tree in so many tries every cut, to find sharp boundaries
	maxLeafValue   = 1.5
	minCurvature   = 0.5
	smoothing      = 5.0
	categoryCost   = 1.0
)

// A grower grows trees leaf by leaf, the best first, and keeps its memory between them.
type grower struct {
	shape
	directions directions
	rng        *rand.Rand

	splitter
	class      int
	tried      int      // cuts of a number at each node of this tree
	chosen     []int    // the columns that this tree may test
	columns    []column // those columns
	histograms []histogram
	leaves     []leaf
	scratch    []int32
}

type leaf struct {
	node        int
	rows, spare []int32
	total       pair
	sums        histogram
	best        split
}

func (g *grower) grow(all []column, class int, d *derivatives) tree {
	g.class = class
	g.splitter = splitter{g.shape.ridge / d.unit, minCurvature / d.unit, smoothing / d.unit, categoryCost / d.unit, 0}
	g.chooseColumns(all)
	if g.tried = g.cuts; g.rng.IntN(fineEvery) == 0 {
		g.tried = maxBins
	}
	t := tree{{}}
	root := leaf{rows: d.rows, spare: g.scratch[:len(d.rows)], total: d.total, sums: g.histogram(0)}
	root.sums.fill(g.columns, root.rows, d.pairs)
	g.search(&root)
	g.leaves = append(g.leaves[:0], root)
	for len(g.leaves) < g.shape.leaves {
		parent := &g.leaves[0]
		for i := range g.leaves {
			if g.leaves[i].best.gain > parent.best.gain {
				parent = &g.leaves[i]
			}
		}
		s := parent.best
		if s.gain == 0 {
			break
		}
		t[parent.node] = node{s.left, int32(g.chosen[s.column]), int32(len(t)), float32(s.gain * d.unit)}
		small, large := leaf{node: len(t), total: s.sum}, leaf{node: len(t) + 1, total: parent.total - s.sum}
		t = append(t, node{}, node{})
		if len(g.leaves)+1 < g.shape.leaves {
			left := partition(parent.spare, parent.rows, g.columns[s.column], &s.left)
			small.rows, small.spare = parent.spare[:left], parent.rows[:left]
			large.rows, large.spare = parent.spare[left:], parent.rows[left:]
			if len(small.rows) > len(large.rows) {
				small, large = large, small
			}
			small.sums, large.sums = g.histogram(len(g.leaves)), parent.sums
			small.sums.fill(g.columns, small.rows, d.pairs)
			large.sums.subtract(small.sums[:len(small.sums)-maxBins])
			g.search(&small)
			g.search(&large)
		}
		*parent = large
		g.leaves = append(g.leaves, small)
	}
	for _, l := range g.leaves {
		step := g.rate * l.total.gradient() / (l.total.curvature() + g.splitter.ridge)
		t[l.node].value = float32(min(max(step, -maxLeafValue), maxLeafValue))
	}
	return t
}

func (g *grower) chooseColumns(all []column) {
	if len(g.chosen) == 0 || cap(g.chosen) != len(all) {
		g.chosen = upTo[int](len(all))
	}
	count := min(len(all), maxTreeColumns, max(int(float64(g.shape.columns*float64(len(all)))+0.5), 3))
	g.chosen, g.columns = g.chosen[:len(all)], g.columns[:0]
	for i := range count {
		j := i + g.rng.IntN(len(all)-i)
		g.chosen[i], g.chosen[j] = g.chosen[j], g.chosen[i]
		g.columns = append(g.columns, all[g.chosen[i]])
	}
}

// histogram returns the i-th of the grower's histograms, sized for this tree's columns.
func (g *grower) histogram(i int) histogram {
	if i == len(g.histograms) {
		g.histograms = append(g.histograms, nil)
	}
	size := totalBins(g.columns) + maxBins
	g.histograms[i] = slices.Grow(g.histograms[i][:0], size)[:size]
	return g.histograms[i]
}

func (g *grower) search(l *leaf) {
	if l.total.curvature() <= 2*g.minCurvature {
		return
	}
	sums := l.sums
	for j, c := range g.columns {
		var s split
		if c.categorical() {
			s = g.subset(c.feature, sums[:c.bins], l.total, l.best.gain)
		} else {
			g.direction = g.directions.of(c.feature, g.class)
			stride := 1 + len(c.cuts)/g.tried
			s = g.threshold(c.feature, sums[:c.bins], l.total, g.rng.IntN(stride), stride, l.best.gain)
		}
		if s.gain > l.best.gain {
			s.column = j
			l.best = s
		}
		sums = sums[c.bins:]
	}
}
