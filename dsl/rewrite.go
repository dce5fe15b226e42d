package dsl

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// Rewrite deletes from a net's text what a pruned copy of that net no longer has: blocks, synapses,
// one end of an "in", and lets. Parts are matched by their [ir.Pos]. All else stays as it was
// written, and a comment goes only with the part that it stands beside or above.
func Rewrite(name string, src []byte, pruned *ir.Net) ([]byte, error) {
	f, err := newFile(name, src)
	if err != nil {
		return nil, err
	}
	r := rewriter{parser: newParser(f), kept: map[ir.Pos]*ir.Synapse{}}
	for _, def := range pruned.Defs {
		if def.Name != "" {
			r.kept[def.Pos] = nil
		}
	}
	for _, root := range pruned.Roots() {
		root.Walk(func(b *ir.Block) { r.kept[b.Pos] = nil })
	}
	pruned.EachSynapse(func(s *ir.Synapse) { r.kept[s.Pos] = s })

	var ph phrase
	for r.nextStatement(&ph) {
		if first := ph.tokens[0].kind; first.startsRules() || first == wordNeuron {
			r.part(&ph, 0)
		} else {
			r.skipMembers(&ph)
		}
	}
	if err := r.err(); err != nil {
		return nil, err
	}
	r.copyTo(len(r.text))

	// A net that differs by more than deletions must not be written as if it did not.
	if net, err := Parse(name, r.out); err != nil || net.Size() != pruned.Size() || !slices.Equal(net.Classes(), pruned.Classes()) {
		return nil, fmt.Errorf("%s: the pruned net is not this file's net with parts deleted", name)
	}
	return r.out, nil
}

type rewriter struct {
	*parser
	kept   map[ir.Pos]*ir.Synapse // nil for a let or a block
	out    []byte
	copied int // how much of the text has been dealt with
}

func (r *rewriter) copyTo(offset int) {
	r.out = append(r.out, r.text[r.copied:offset]...)
	r.copied = offset
}

// part keeps or deletes a let, a block or a synapse.
func (r *rewriter) part(ph *phrase, depth int) {
	switch synapse, kept := r.kept[r.pos(ph.tokens[0].start)]; {
	case !kept:
		r.delete(r.skipMembers(ph), ph.opens())
	case synapse != nil:
		r.trimEnds(ph, synapse)
	case ph.opens() && depth < ir.MaxDepth:
		var inner phrase
		for r.nextMember(&inner, ph.whole()) {
			if m := r.members.parse(r.parser, &inner); m != nil && m.Recall == nil {
				r.part(&inner, depth+1)
			}
		}
	}
}

// trimEnds turns an "in" that has lost an end into a comparison.
func (r *rewriter) trimEnds(ph *phrase, s *ir.Synapse) {
	m := r.members.parse(r.parser, ph)
	if m == nil || m.Bounded == nil || m.Bounded.Within == nil || r.interval(ph, m.Bounded.Within) == s.Interval {
		return
	}
	in := bytes.IndexByte(ph.shape[:ph.len], byte(wordIn))
	r.copyTo(ph.tokens[in-1].end)
	p := printer{page: page{text: r.out}}
	p.bounds(s)
	r.out, r.copied = p.text, ph.whole().end
}

// delete removes a statement with its separator, and its lines if nothing else stands on them.
func (r *rewriter) delete(statement token, isBlock bool) {
	r.copyTo(statement.start)
	next := lex(r.text, statement.end)
	for next.kind == semicolon {
		next = lex(r.text, next.end)
	}
	r.copied = next.start
	endsLine := next.kind == lineEnd || next.kind == comment || next.kind == endOfText
	before := bytes.TrimRight(r.out, " \t")
	switch startsLine := bytes.HasSuffix(before, newline); {
	case startsLine && endsLine:
		r.out, r.copied = before, min(endOfLine(r.text, next.start)+1, len(r.text))
		r.closeGap(isBlock)
	case !startsLine && (endsLine || next.kind == closeBrace):
		r.out = bytes.TrimRight(before, " \t;")
		if next.kind == comment || next.kind == closeBrace {
			r.out = append(r.out, ' ')
		}
	}
}

// closeGap removes the comment above deleted lines, and an empty line that has lost its purpose.
// A comment above a run of synapses or lets may be about them all, so it goes with the last.
func (r *rewriter) closeGap(wasBlock bool) {
	next := lex(r.text, r.copied).kind
	if wasBlock || next == lineEnd || next == comment || next == closeBrace || next == endOfText {
		r.out = r.out[:commentAbove(r.out, len(r.out))]
	}
	above := r.out[startOfLine(r.out, max(0, len(r.out)-1)):]
	switch last := bytes.TrimSpace(above); {
	case next == lineEnd && (len(last) == 0 || last[len(last)-1] == '{'):
		r.copied = endOfLine(r.text, r.copied) + 1
	case len(last) == 0 && (next == closeBrace || next == endOfText):
		r.out = r.out[:len(r.out)-len(above)]
	}
}

// commentAbove returns the start of the lines of comment just above a statement, or, without any,
// of its indentation.
func commentAbove(text []byte, statement int) int {
	at := len(bytes.TrimRight(text[:statement], " \t"))
	for at > 0 && text[at-1] == '\n' {
		line := startOfLine(text, at-1)
		if lex(text, line).kind != comment {
			break
		}
		at = line
	}
	return at
}
