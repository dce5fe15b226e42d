package plot

import (
	"cmp"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// How much of a net a diagram shows. The rest is counted.
const (
	mostRoots   = 26
	mostLines   = 40 // shared among the rules and neurons
	mostColumns = 12
	mostLevels  = 4
)

// A sketch is the part of a net that a diagram has room for.
type sketch struct {
	net      *ir.Net
	roots    []*limb
	columns  []column
	wired    []*limb // those with synapses, from the top
	levels   int
	complete bool
}

// A limb is a block that is drawn.
type limb struct {
	*ir.Block
	class    int // of a root
	isRule   bool
	level    int
	children []*limb
	omitted  []ir.Block // the children that are only counted
	marks    []mark
	unmarked int // synapses that are only counted

	y, omittedY float64 // where its joint lies, and the count of the omitted
}

// A mark is one end of a synapse.
type mark struct {
	column  int
	source  ir.Ref
	excites bool
	bound   float64
}

// A column is a neuron of the input layer. All distances of one kind from one vector share a
// column, as each has its own point.
type column struct {
	ref      ir.Ref // a source, or the vector of the distances
	distance bool
	norm     ir.Norm
}

func columnOf(net *ir.Net, source ir.Ref) column {
	if metric, ok := net.Defs[source].Expr.(ir.Metric); ok && net.Defs[source].Name == "" {
		return column{metric.Vector, true, metric.Norm}
	}
	return column{ref: source}
}

func newSketch(net *ir.Net) *sketch {
	s := &sketch{net: net, complete: true}
	rules, neurons := min(len(net.Rules), 4), min(len(net.Neurons), mostRoots)
	if len(net.Rules)+len(net.Neurons) <= mostRoots {
		rules = len(net.Rules)
	}
	lines := 0
	for _, root := range net.Roots() {
		root.Walk(func(b *ir.Block) { lines += min(1, len(b.Synapses)) })
	}
	share := mostLines
	if lines > mostLines {
		share = min(8, max(1, mostLines/(rules+neurons)-1))
	}
	for i := range rules {
		root := s.limb(&net.Rules[i].Block, 0, new(share))
		root.class, root.isRule = net.Rules[i].Class, true
		s.roots = append(s.roots, root)
	}
	for j := range neurons {
		root := s.limb(&net.Neurons[j].Block, 0, new(share))
		root.class = j
		s.roots = append(s.roots, root)
	}
	s.complete = s.complete && len(s.roots) == len(net.Roots())
	s.chooseColumns()
	for _, l := range s.wired {
		s.markSynapses(l)
	}
	return s
}

// limb takes a block, and as many of its children as the lines that are left allow.
func (s *sketch) limb(b *ir.Block, level int, lines *int) *limb {
	l := &limb{Block: b, level: level, omitted: b.Blocks}
	s.levels = max(s.levels, level+1)
	if len(b.Synapses) > 0 {
		*lines--
		s.wired = append(s.wired, l)
	}
	for ; len(l.omitted) > 0 && *lines > 0 && level+1 < mostLevels; l.omitted = l.omitted[1:] {
		l.children = append(l.children, s.limb(&l.omitted[0], level+1, lines))
	}
	if len(l.omitted) > 0 {
		*lines--
		s.complete, s.levels = false, max(s.levels, level+2)
	}
	return l
}

// chooseColumns keeps the sources that are used most, in the net's order.
func (s *sketch) chooseColumns() {
	uses := map[column]int{}
	for _, l := range s.wired {
		for _, synapse := range l.Synapses {
			c := columnOf(s.net, synapse.Source)
			if uses[c]++; uses[c] == 1 {
				s.columns = append(s.columns, c)
			}
		}
	}
	slices.SortStableFunc(s.columns, func(a, b column) int { return cmp.Compare(uses[b], uses[a]) })
	s.columns = s.columns[:min(len(s.columns), mostColumns)]
	index := func(c column) uint64 {
		signed, _ := s.net.Defs[c.ref].Expr.(ir.Signed)
		return signed.Index
	}
	slices.SortStableFunc(s.columns, func(a, b column) int {
		return cmp.Or(cmp.Compare(index(a), index(b)), cmp.Compare(a.ref, b.ref))
	})
}

// markSynapses has room for one synapse of each sign in each column.
func (s *sketch) markSynapses(l *limb) {
	add := func(m mark) {
		if m.column < 0 || slices.ContainsFunc(l.marks, func(o mark) bool { return o.column == m.column && o.excites == m.excites }) {
			l.unmarked++
			s.complete = false
		} else {
			l.marks = append(l.marks, m)
		}
	}
	for _, synapse := range l.Synapses {
		column := slices.Index(s.columns, columnOf(s.net, synapse.Source))
		if synapse.HasLo() {
			add(mark{column, synapse.Source, true, synapse.Lo})
		}
		if synapse.HasHi() {
			add(mark{column, synapse.Source, false, synapse.Hi})
		}
	}
	slices.SortStableFunc(l.marks, func(a, b mark) int { return cmp.Compare(a.column, b.column) })
}
