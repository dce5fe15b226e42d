package plot

import (
	"cmp"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// How much of a net a diagram shows. The rest is counted.
const (
	maxRoots   = 26
	maxLines   = 40 // shared among the rules and neurons
	maxColumns = 12
	maxLevels  = 4
)

// A layout is the part of a net that a diagram has room for.
type layout struct {
	net      *ir.Net
	roots    []*node
	columns  []column
	wired    []*node // those with synapses, from the top
	levels   int
	complete bool
}

// A node is a block that is drawn.
type node struct {
	*ir.Block
	class    int // of a root
	isRule   bool
	level    int
	children []*node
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
	open    bool // the bound itself does not pass
}

func newMark(column int, source ir.Ref, excites bool, bound float64, openEnd func() (float64, bool)) mark {
	if neighbour, open := openEnd(); open {
		return mark{column, source, excites, neighbour, true}
	}
	return mark{column, source, excites, bound, false}
}

// A column is a neuron of the input layer. All distances of one kind from one vector share a
// column, as each has its own point.
type column struct {
	ref      ir.Ref // a source, or the vector of the distances
	distance bool
	test     bool // of the categories of the input ref, or of its gaps
	norm     ir.Norm
}

func columnOf(net *ir.Net, source ir.Ref) column {
	if metric, ok := net.Defs[source].Expr.(ir.Metric); ok && net.Defs[source].Name == "" {
		return column{ref: metric.Vector, distance: true, norm: metric.Norm}
	}
	switch net.Defs[source].Expr.(type) {
	case ir.Member, ir.Missing:
		return column{ref: net.Tested(source), test: true}
	}
	return column{ref: source}
}

func newLayout(net *ir.Net) *layout {
	s := &layout{net: net, complete: true}
	rules, neurons := min(len(net.Rules), 4), min(len(net.Neurons), maxRoots)
	if len(net.Rules)+len(net.Neurons) <= maxRoots {
		rules = len(net.Rules)
	}
	lines := 0
	for _, root := range net.Roots() {
		root.Walk(func(b *ir.Block) { lines += min(1, len(b.Synapses)) })
	}
	share := maxLines
	if lines > maxLines {
		share = min(8, max(1, maxLines/(rules+neurons)-1))
	}
	for i := range rules {
		root := s.node(&net.Rules[i].Block, 0, new(share))
		root.class, root.isRule = net.Rules[i].Class, true
		s.roots = append(s.roots, root)
	}
	for j := range neurons {
		root := s.node(&net.Neurons[j].Block, 0, new(share))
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

// node takes a block, and as many of its children as the lines that are left allow.
func (s *layout) node(b *ir.Block, level int, lines *int) *node {
	l := &node{Block: b, level: level, omitted: b.Blocks}
	s.levels = max(s.levels, level+1)
	if len(b.Synapses) > 0 {
		*lines--
		s.wired = append(s.wired, l)
	}
	for ; len(l.omitted) > 0 && *lines > 0 && level+1 < maxLevels; l.omitted = l.omitted[1:] {
		l.children = append(l.children, s.node(&l.omitted[0], level+1, lines))
	}
	if len(l.omitted) > 0 {
		*lines--
		s.complete, s.levels = false, max(s.levels, level+2)
	}
	return l
}

// chooseColumns keeps the sources that are used most, in the net's order.
func (s *layout) chooseColumns() {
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
	s.columns = s.columns[:min(len(s.columns), maxColumns)]
	index := func(c column) uint64 {
		signed, _ := s.net.Defs[c.ref].Expr.(ir.Signed)
		return signed.Index
	}
	slices.SortStableFunc(s.columns, func(a, b column) int {
		return cmp.Or(cmp.Compare(index(a), index(b)), cmp.Compare(a.ref, b.ref))
	})
}

// markSynapses has room for one synapse of each sign in each column.
func (s *layout) markSynapses(l *node) {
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
			add(newMark(column, synapse.Source, true, synapse.Lo, synapse.OpenLo))
		}
		if synapse.HasHi() {
			add(newMark(column, synapse.Source, false, synapse.Hi, synapse.OpenHi))
		}
	}
	slices.SortStableFunc(l.marks, func(a, b mark) int { return cmp.Compare(a.column, b.column) })
}
