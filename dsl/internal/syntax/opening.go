package syntax

import (
	"strings"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
)

// Opening joins the tokens of the block that starts at an offset on one line, as far as they fit.
func Opening(f *source.File, start int) string {
	var line strings.Builder
	s, last := scanner{text: f.Text, at: start}, tokenAt(openParen, start, start)
	braces, parentheses, ended := 0, 0, false
	for t := s.plain(); t.kind != endOfText; t = s.plain() {
		switch {
		case t.kind == lineEnd || t.kind == semicolon:
			ended = parentheses == 0
			continue
		case line.Len() > source.ExcerptReach:
			return source.Printable(line.String()) + " …"
		case ended && last.kind != openBrace && t.kind != closeBrace:
			line.WriteString("; ")
		case t.Start > last.End && last.kind != openParen && t.kind != closeParen:
			line.WriteByte(' ')
		}
		line.WriteString(source.Shorten(f.Slice(t.Span)))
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
				return source.Printable(line.String())
			}
		}
	}
	return source.Printable(line.String())
}
