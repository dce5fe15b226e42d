package dsl

import (
	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
	"github.com/lsnnc/lsnnc/ir"
)

// Format lays a file out in the standard way: two spaces a level, single spaces between words,
// no more than one empty line in a row, and comments at the ends of neighbouring lines aligned.
// It keeps every token, comment and line break, so it changes no meaning, and formatting twice
// changes nothing more.
//
// The file may be a net or rules alone. Its syntax must be right, but its names need not be.
func Format(name string, src []byte) ([]byte, error) {
	f, err := newFile(name, src)
	if err != nil {
		return nil, err
	}
	f.Lenient = true
	newChecker(f).netOrRules()
	if err := errorsOf(f); err != nil {
		return nil, err
	}
	return syntax.Format(f), nil
}

// Openings quotes the start of each rule and dendrite from the text that a net was parsed from: on
// one short line, without comments, and safe to print.
func Openings(src []byte, net *ir.Net) map[ir.Pos]string {
	f, err := newFile("", src)
	if err != nil {
		return nil
	}
	openings := map[ir.Pos]string{}
	add := func(b *ir.Block) { openings[b.Pos] = syntax.Opening(f, f.Offset(b.Pos)) }
	for i := range net.Rules {
		add(&net.Rules[i].Block)
	}
	for _, neuron := range net.Neurons {
		for i := range neuron.Blocks {
			add(&neuron.Blocks[i])
		}
	}
	return openings
}
