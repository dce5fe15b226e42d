package dsl

import (
	"iter"
	"slices"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
	"github.com/lsnnc/lsnnc/ir"
)

// root reads a block that stands outside all others.
func (c *checker) root(b *syntax.Block) {
	switch b.Head.Keyword {
	case syntax.Neuron:
		c.neuron(b)
	case syntax.Rule:
		c.rule(b)
	default:
		c.misplaced(&b.Head)
		c.block(b, 0)
	}
}

func (c *checker) misplaced(h *syntax.Head) {
	if h.Keyword == syntax.Dendrite {
		c.Errorf(h.KeywordAt(), "a dendrite stands directly inside a neuron; below a dendrite or a rule, blocks are branches")
	} else {
		c.Errorf(h.KeywordAt(), "a branch stands inside a dendrite, a rule or another branch")
	}
}

func joinOf(h *syntax.Head) ir.Join {
	switch {
	case h.Join == "sum":
		return ir.Sum
	case h.Join == "any" || h.Any:
		return ir.Max
	}
	return ir.Min
}

func (c *checker) block(b *syntax.Block, depth int) ir.Block {
	head := &b.Head
	block := ir.Block{Pos: c.Pos(b.At.Start), Join: joinOf(head), Inhibitory: b.Inhibitory}
	if head.Name != nil {
		block.Name = mentionOf(head.Name).name
	}
	if head.Adds != nil {
		block.Adds, block.Weight = true, c.points(head.Adds, "a weight")
	}
	c.members(&block, head, b.Members.All(), depth)
	return block
}

func (c *checker) members(block *ir.Block, head *syntax.Head, all iter.Seq[*syntax.Member], depth int) {
	room := &c.open[depth]
	room.Synapses, room.Blocks = room.Synapses[:0], room.Blocks[:0]
	var base source.Span
	for m := range all {
		switch {
		case m.Synapse != nil:
			if head.Keyword == syntax.Neuron {
				c.Errorf(m.At, "a neuron holds only dendrites; put this synapse inside dendrite { … }")
			}
			c.addSynapse(room, m.Synapse)
		case m.Block != nil:
			c.checkNesting(head, &m.Block.Head)
			room.Blocks = append(doubled(room.Blocks), c.block(m.Block, depth+1))
		case m.Recall != nil:
			c.recall(c.word(m), m.Recall, head)
		case block.Join != ir.Sum:
			c.Errorf(m.At, "a base stands directly inside a neuron that is a sum, as in neuron approve sum { base 10 }")
		case base != source.Span{}:
			c.redeclared("the base", m.At, base)
		default:
			base, block.Weight = m.At, c.points(m.Base, "a base")
		}
	}
	switch {
	case len(room.Synapses)+len(room.Blocks) > 0 || base != source.Span{}:
	case block.Join == ir.Sum:
		c.Errorf(head.KeywordAt(), "a sum needs a base or a dendrite; for a score of 0, write base 0")
	default:
		c.Errorf(head.KeywordAt(), "this %s is empty", head.Keyword)
	}
	block.Synapses, block.Blocks = takeFrom(&room.Synapses), takeFrom(&room.Blocks)
}

func (c *checker) checkNesting(outer, inner *syntax.Head) {
	if (inner.Keyword == syntax.Dendrite) != (outer.Keyword == syntax.Neuron) {
		c.misplaced(inner)
	} else if inner.Keyword == syntax.Neuron || inner.Keyword == syntax.Rule {
		c.Errorf(inner.KeywordAt(), "a %s cannot stand inside a block", inner.Keyword)
	} else if inner.Adds != nil && joinOf(outer) != ir.Sum {
		c.Errorf(inner.Adds.At, "only a dendrite of a sum adds a weight; write neuron %s sum", spell(outer.Class.Text))
	}
}

// spell writes a name for a message, as it would stand in a file.
func spell(name string) string { return source.Shorten(syntax.Quote(name)) }

// takeFrom returns a copy of just the right size, or the buffer itself if it is large.
func takeFrom[T any](buffer *[]T) []T {
	const large = 1 << 14
	taken := *buffer
	if len(taken) >= large {
		*buffer = nil
		return slices.Clip(taken)
	}
	return append([]T(nil), taken...)
}
