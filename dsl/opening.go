package dsl

import (
	"strings"

	"github.com/lsnnc/lsnnc/ir"
)

// Openings quotes the start of each rule and dendrite from the text that a net was parsed from: on
// one short line, without comments, and safe to print.
func Openings(src []byte, net *ir.Net) map[ir.Pos]string {
	f, err := newFile("", src)
	if err != nil {
		return nil
	}
	openings := map[ir.Pos]string{}
	add := func(block *ir.Block) {
		start := f.tokenAt(block.Pos).start
		openings[f.pos(start)] = f.opening(start)
	}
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

// opening joins the tokens of the block that starts at an offset, as far as they fit.
func (f *file) opening(start int) string {
	var line strings.Builder
	s, last := scanner{text: f.text, at: start}, token{openParen, start, start}
	braces, parentheses, ended := 0, 0, false
	for t := s.plain(); t.kind != endOfText; t = s.plain() {
		switch {
		case t.kind == lineEnd || t.kind == semicolon:
			ended = parentheses == 0
			continue
		case line.Len() > excerptReach:
			return printable(line.String()) + " …"
		case ended && last.kind != openBrace && t.kind != closeBrace:
			line.WriteString("; ")
		case t.start > last.end && last.kind != openParen && t.kind != closeParen:
			line.WriteByte(' ')
		}
		line.WriteString(shorten(string(f.bytes(t))))
		last, ended = t, false
		switch t.kind {
		case openParen:
			parentheses++
		case closeParen:
			parentheses--
		case openBrace:
			braces++
		case closeBrace:
			if braces--; braces == 0 {
				return printable(line.String())
			}
		}
	}
	return printable(line.String())
}
