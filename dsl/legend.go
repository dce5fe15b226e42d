package dsl

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
	"github.com/lsnnc/lsnnc/ir"
)

// Legend says what each E neuron that a net reads adds up, as in "E2 = x + y - z", a line for each.
func Legend(net *ir.Net) []string {
	used := net.Clone()
	used.DropUnusedDefs()
	words := NewWording(used)
	var refs []ir.Ref
	for r, def := range used.Defs {
		if _, ok := def.Expr.(ir.Signed); ok {
			refs = append(refs, ir.Ref(r))
		}
	}
	signed := func(r ir.Ref) ir.Signed { return used.Defs[r].Expr.(ir.Signed) }
	slices.SortStableFunc(refs, func(a, b ir.Ref) int { return cmp.Compare(signed(a).Index, signed(b).Index) })
	var lines []string
	seen := map[string]bool{}
	for _, r := range refs {
		p := words.printer
		p.expression(signed(r))
		if name := string(p.text); !seen[name] {
			seen[name], lines = true, append(lines, name+" = "+words.Expansion(r))
		}
	}
	return lines
}

var (
	legendLine = regexp.MustCompile(`^# E\d+(\(.*\))? = `)
	sentence   = regexp.MustCompile(`\S.*?(?:[.?!](?:\s+|$)|$)`)
)

// header rewrites the comments ahead of the inputs.
func (r *rewriter) header(stale []string) {
	lacking := map[string]bool{}
	legend := Legend(r.is)
	for i, line := range legend {
		legend[i] = "# " + source.Printable(line)
		lacking[legend[i]] = true
	}
	for at := range syntax.HeaderComments(r.File) {
		comment := r.Slice(at)
		isStale := func(text string) bool {
			return slices.ContainsFunc(stale, func(phrase string) bool { return strings.Contains(text, phrase) })
		}
		switch {
		case lacking[comment]:
			delete(lacking, comment)
		case legendLine.MatchString(comment):
			r.DeleteComment(at)
		case isStale(comment):
			if kept := slices.DeleteFunc(sentence.FindAllString(comment[1:], -1), isStale); len(kept) > 0 && !isStale(strings.Join(kept, "")) {
				r.Replace(at, "# "+strings.TrimSpace(strings.Join(kept, "")))
			} else {
				r.DeleteComment(at)
			}
		}
	}
	if legend = slices.DeleteFunc(legend, func(line string) bool { return !lacking[line] }); len(legend) > 0 {
		for s := range syntax.Net(r.File) {
			at := syntax.Comments(r.File, s.At).Start
			if strings.TrimSpace(r.File.Text[source.StartOfLine(r.File.Text, at):at]) != "" {
				legend[0] = "\n" + legend[0]
			}
			r.Insert(at, strings.Join(legend, "\n")+"\n\n")
			break
		}
	}
}
