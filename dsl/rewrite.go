package dsl

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
	"github.com/lsnnc/lsnnc/ir"
)

// Rewrite changes a net's text into that of a pruned copy, whose parts are matched by their
// [ir.Pos]. It deletes the parts that are gone, updates bounds, weights, bases and probabilities,
// and adds the rules, lets, blocks and synapses that have no place. A neuron that became a sum
// is written anew. All else stays as it was written, and a comment goes only with the part that it
// stands beside or above.
//
// Of the comments ahead of the inputs, it deletes each sentence that contains one of the stale
// phrases, and keeps the [Legend] up to date.
func Rewrite(name string, src []byte, pruned *ir.Net, stale ...string) ([]byte, error) {
	f, err := newFile(name, src)
	if err != nil {
		return nil, err
	}
	was, err := parseFile(f)
	if err != nil {
		return nil, err
	}
	r := rewriter{File: f, Editor: syntax.NewEditor(f, source.Span{End: len(f.Text)}), was: was, is: pruned,
		oldWords: NewWording(was), words: NewWording(pruned)}
	r.header(stale)
	r.statements()
	text := r.Editor.Text()

	// A net that differs in any other way must not be written as if it did not.
	net, err := Parse(name, text)
	if err != nil || !sameParts(net.Size(), pruned.Size()) || (net.Softmax == nil) != (pruned.Softmax == nil) || !slices.Equal(net.Classes(), pruned.Classes()) {
		return nil, fmt.Errorf("%s: the pruned net is not this file's net with parts changed", name)
	}
	return text, nil
}

// sameParts leaves out the sites, since what is left of an "or missing" joins the block around it.
func sameParts(a, b ir.Size) bool {
	a.Sites = b.Sites
	return a == b
}

type rewriter struct {
	*source.File
	*syntax.Editor
	was, is         *ir.Net
	oldWords, words *Wording
}

func (r *rewriter) statements() {
	old, kept, lets := byPlace(r.was.Roots()), byPlace(r.is.Roots()), map[ir.Pos]bool{}
	for _, def := range r.is.Defs {
		lets[def.Pos] = lets[def.Pos] || def.Name != ""
	}
	// A new rule goes ahead of the first block that follows the rule before it.
	rules, pending := r.is.Rules, r.newLets()
	addPending := func(at source.Span) {
		for ; len(rules) > 0 && rules[0].Pos == (ir.Pos{}); rules = rules[1:] {
			pending += r.printed(0, func(p *printer) { p.rule(&rules[0], r.is.Classes()) }) + "\n\n"
		}
		r.Insert(syntax.Comments(r.File, at).Start, pending)
		pending = ""
	}
	for s := range syntax.Net(r.File) {
		switch pos := r.Pos(s.At.Start); {
		case s.Let != nil && !lets[pos], s.Probabilities != nil && r.is.Softmax == nil:
			r.Delete(s.At, false)
		case s.Probabilities != nil && !reflect.DeepEqual(r.was.Softmax, r.is.Softmax):
			r.Replace(s.At, r.printed(0, (*printer).probabilities))
		case s.Block == nil:
		case kept[pos] == nil:
			r.Delete(s.At, true)
		case kept[pos].Join == ir.Sum && old[pos].Join != ir.Sum:
			addPending(s.At)
			r.Replace(s.At, r.printed(0, func(p *printer) { p.neuron(&ir.Neuron{Block: *kept[pos]}) }))
		default:
			if addPending(s.At); s.Block.Head.Keyword == syntax.Rule && len(rules) > 0 {
				rules = rules[1:]
			}
			r.block(s.Block, old[pos], kept[pos])
		}
	}
	if len(rules) > 0 {
		pending = "\n" + pending
		addPending(r.End())
	}
}

func byPlace(blocks []*ir.Block) map[ir.Pos]*ir.Block {
	places := make(map[ir.Pos]*ir.Block, len(blocks))
	for _, b := range blocks {
		places[b.Pos] = b
	}
	return places
}

// printed returns what print writes on a line with this indentation, without that.
func (r *rewriter) printed(indent int, print func(*printer)) string {
	p := r.words.printer
	p.page = page{indent: indent}
	print(&p)
	return strings.TrimSpace(string(p.text))
}

// newLets writes the lets that the text lacks.
func (r *rewriter) newLets() (text string) {
	for ref, def := range r.is.Defs {
		if def.Name != "" && def.Pos == (ir.Pos{}) {
			text += r.printed(0, func(p *printer) { p.let(ir.Ref(ref)) }) + "\n\n"
		}
	}
	return text
}
