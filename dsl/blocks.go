package dsl

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// keyword is the token that says what kind of block a header starts.
func (h *header) keyword(ph *phrase) token {
	if h.Inhibitory {
		return ph.tokens[1]
	}
	return ph.tokens[0]
}

// root reads a block that stands outside all others.
func (c *checker) root(ph *phrase, h *header) {
	switch keyword := h.keyword(ph); keyword.kind {
	case wordNeuron:
		c.neuron(ph, h)
	case wordRule:
		name, at := c.nameOf(ph, h.Class)
		c.ruleClasses = append(c.ruleClasses, mention{name, at})
		c.net.Rules = append(doubled(c.net.Rules), ir.Rule{Block: c.block(ph, h, 0)})
	default:
		c.misplaced(keyword)
		c.block(ph, h, 0)
	}
}

func (c *checker) misplaced(keyword token) {
	if keyword.kind == wordDendrite {
		c.errorf(keyword, "a dendrite stands directly inside a neuron; below a dendrite or a rule, blocks are branches")
	} else {
		c.errorf(keyword, "a branch stands inside a dendrite, a rule or another branch")
	}
}

// block reads the members of a block whose header has been read.
func (c *checker) block(ph *phrase, h *header, depth int) ir.Block {
	keyword := h.keyword(ph)
	block := ir.Block{Pos: c.pos(ph.tokens[0].start), Inhibitory: h.Inhibitory}
	if h.Any {
		block.Join = ir.Max
	}
	if depth == ir.MaxDepth {
		c.refuse(keyword, "blocks nest at most %d deep", ir.MaxDepth)
		return block
	}
	if h.Name != nil {
		block.Name, _ = c.nameOf(ph, h.Name)
	}
	room := &c.stack[depth]
	room.Synapses, room.Blocks = room.Synapses[:0], room.Blocks[:0]
	var inner phrase
	for c.nextMember(&inner, ph.whole()) {
		c.member(&inner, keyword, room, depth)
		if len(room.Synapses)+len(room.Blocks) == longList {
			synapses, blocks := c.countMembers()
			room.Synapses, room.Blocks = slices.Grow(room.Synapses, synapses), slices.Grow(room.Blocks, blocks)
		}
	}
	if len(room.Synapses)+len(room.Blocks) == 0 {
		c.errorf(keyword, "this %s is empty", spellings[keyword.kind])
	}
	block.Synapses, block.Blocks = takeFrom(&room.Synapses), takeFrom(&room.Blocks)
	return block
}

// longList is the length from which a list is counted ahead, since growing it would take several
// times its size in memory.
const longList = 1 << 14

// takeFrom returns a copy of just the right size, or the buffer itself if it is large.
func takeFrom[T any](buffer *[]T) []T {
	taken := *buffer
	if len(taken) >= longList {
		*buffer = nil
		return taken
	}
	return append([]T(nil), taken...)
}

func (c *checker) member(ph *phrase, owner token, room *ir.Block, depth int) {
	if c.belongsOutside(ph) {
		c.syntaxError(ph.tokens[0], `this cannot stand inside a block; is a "}" missing above it?`).
			note(owner, "this block is still open")
		c.stopped = true
		return
	}
	switch m := c.members.parse(c.parser, ph); {
	case m == nil:
		c.skipMembers(ph)
	case m.Block != nil:
		if keyword := m.Block.keyword(ph); (keyword.kind == wordDendrite) != (owner.kind == wordNeuron) {
			c.misplaced(keyword)
		}
		room.Blocks = append(room.Blocks, c.block(ph, m.Block, depth+1))
	case m.Recall != nil:
		c.recall(ph.tokens[0], ph.at(m.Recall), owner)
	default:
		if owner.kind == wordNeuron {
			c.errorf(ph.whole(), "a neuron holds only dendrites; put this synapse inside dendrite { … }")
		}
		room.Synapses = append(room.Synapses, c.synapse(ph, m))
	}
}

// belongsOutside reports whether a statement is one that no block may hold.
func (c *checker) belongsOutside(ph *phrase) bool {
	first := ph.tokens[0].kind
	if first == wordInhibitory && ph.len > 1 {
		first = ph.tokens[1].kind
	}
	switch first {
	case wordNeuron, wordRule:
		return ph.opens()
	case wordLet, wordOtherwise, wordInput:
		return ph.len > 1 && ph.tokens[1].kind.isName()
	}
	return false
}

func (c *checker) synapse(ph *phrase, m *member) ir.Synapse {
	s := ir.Synapse{Pos: c.pos(ph.tokens[0].start), Interval: ir.Interval{Lo: math.Inf(-1), Hi: math.Inf(1)}}
	if w := m.Weighed; w != nil {
		s.Source = c.source(ph, &w.Source, ph.tokens[1], 0)
		if bound := 0 - c.number(ph, &w.Weight); w.Excites {
			s.Lo = bound
		} else {
			s.Hi = bound
		}
		c.slopes(&s, ph, w.Slope, nil)
		return s
	}
	b := m.Bounded
	s.Source = c.source(ph, &b.Source, ph.tokens[0], 0)
	switch {
	case b.AtLeast != nil:
		s.Lo = c.number(ph, b.AtLeast)
	case b.AtMost != nil:
		s.Hi = c.number(ph, b.AtMost)
	default:
		if s.Interval = c.interval(ph, b.Within); !s.HasLo() && !s.HasHi() {
			c.errorf(b.Within.extent(ph), "a synapse needs a finite end")
		}
	}
	if b.HiSlope != nil && b.Within == nil {
		c.errorf(b.HiSlope.extent(ph), "a synapse with one bound has one slope")
	}
	c.slopes(&s, ph, b.Slope, b.HiSlope)
	return s
}

// slopes gives each finite end its slope. One slope serves both ends.
func (c *checker) slopes(s *ir.Synapse, ph *phrase, first, second *number) {
	if first == nil {
		return
	}
	lo := c.positive(ph, first, "a slope")
	hi := lo
	if second != nil {
		hi = c.positive(ph, second, "a slope")
	}
	if s.HasLo() && lo != 1 {
		s.LoSlope = lo
	}
	if s.HasHi() && hi != 1 {
		s.HiSlope = hi
	}
}
