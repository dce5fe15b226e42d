package dsl

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
	"github.com/lsnnc/lsnnc/ir"
)

// members indexes the members of a block that have a place.
type members struct {
	synapses map[ir.Pos]*ir.Synapse
	blocks   map[ir.Pos]*ir.Block
}

func membersOf(b *ir.Block) members {
	m := members{map[ir.Pos]*ir.Synapse{}, map[ir.Pos]*ir.Block{}}
	for i := range b.Synapses {
		m.synapses[b.Synapses[i].Pos] = &b.Synapses[i]
	}
	for i := range b.Blocks {
		m.blocks[b.Blocks[i].Pos] = &b.Blocks[i]
	}
	return m
}

func (r *rewriter) block(n *syntax.Block, was, is *ir.Block) {
	if n.Head.Adds != nil && is.Weight != was.Weight {
		r.Replace(n.Head.Adds.At, strconv.Itoa(int(is.Weight)))
	}
	old, kept := membersOf(was), membersOf(is)
	if is.Join == ir.Sum && (is.Weight != 0 || len(is.Blocks) == 0) && !hasBase(n) {
		r.Prepend(n, "base "+strconv.Itoa(int(is.Weight)))
	}
	for m := range n.Members.All() {
		switch pos := r.Pos(m.At.Start); {
		case m.Base != nil && is.Weight != was.Weight:
			r.Replace(m.Base.At, strconv.Itoa(int(is.Weight)))
		case m.Block != nil && kept.blocks[pos] == nil:
			r.Delete(m.At, true)
		case m.Block != nil:
			r.block(m.Block, old.blocks[pos], kept.blocks[pos])
		case m.Synapse == nil:
		case m.Synapse.OrMissing == nil:
			r.synapse(m.Synapse, old.synapses[pos], kept.synapses[pos], nil)
		default:
			halves, gap := kept, r.Pos(m.Synapse.OrMissing.At.Start)
			if branch := kept.blocks[pos]; branch != nil {
				halves = membersOf(branch)
			}
			r.synapse(m.Synapse, &old.blocks[pos].Synapses[0], halves.synapses[pos], halves.synapses[gap])
		}
	}
	r.Append(n, r.newMembers(n, is))
}

// newMembers writes the members that the text lacks.
func (r *rewriter) newMembers(n *syntax.Block, is *ir.Block) (texts []string) {
	added := ir.Block{
		Synapses: slices.DeleteFunc(slices.Clone(is.Synapses), func(s ir.Synapse) bool { return s.Pos != ir.Pos{} }),
		Blocks:   slices.DeleteFunc(slices.Clone(is.Blocks), func(b ir.Block) bool { return b.Pos != ir.Pos{} }),
	}
	if n.Head.Keyword != syntax.Neuron {
		return r.words.Members(&added)
	}
	for _, d := range added.Blocks {
		texts = append(texts, r.printed(indentStep, func(p *printer) { p.block(&d, titled("dendrite", d.Name)) }))
	}
	return texts
}

func hasBase(n *syntax.Block) bool {
	for m := range n.Members.All() {
		if m.Base != nil {
			return true
		}
	}
	return false
}

// synapse keeps what is left of a test, and of the gap in its "or missing". Either may be nil.
func (r *rewriter) synapse(n *syntax.Synapse, was, test, gap *ir.Synapse) {
	switch {
	case test == nil && gap == nil:
		r.Delete(n.At, false)
		return
	case test == nil:
		r.Replace(n.At, r.words.Synapse(gap))
		return
	}
	end := n.At.End
	if n.OrMissing != nil {
		end = len(strings.TrimRight(r.File.Text[:n.OrMissing.At.Start], " \t"))
	}
	switch {
	case n.Test != nil && (n.Test.In != nil || n.Test.Is):
		if words := r.words.Synapse(test); words != r.oldWords.Synapse(was) {
			r.Replace(source.Span{Start: n.At.Start, End: end}, words)
		}
	case test.Interval == was.Interval && test.LoSlope == was.LoSlope && test.HiSlope == was.HiSlope:
	case n.Test == nil:
		r.Replace(source.Span{Start: n.At.Start, End: end}, r.words.Synapse(test))
	default:
		r.Replace(source.Span{Start: n.Source.At.End, End: end}, " "+r.printed(0, func(p *printer) { p.bounds(test) }))
	}
	if gap == nil {
		r.Replace(source.Span{Start: end, End: n.At.End}, "")
	}
}
