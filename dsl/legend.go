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

var sentence = regexp.MustCompile(`\S.*?(?:[.?!](?:\s+|$)|$)`)

func legendComments(net *ir.Net) (lines []string, has map[string]bool) {
	lines, has = Legend(net), map[string]bool{}
	for i, line := range lines {
		lines[i] = "# " + source.Printable(line)
		has[lines[i]] = true
	}
	return lines, has
}

// header rewrites the comments ahead of the inputs.
func (r *rewriter) header(stale []string) {
	_, wasLegend := legendComments(r.was)
	legend, lacking := legendComments(r.is)
	isStale := func(text string) bool {
		return slices.ContainsFunc(stale, func(phrase string) bool { return strings.Contains(text, phrase) })
	}
	for at := range syntax.HeaderComments(r.File) {
		switch comment := r.Slice(at); {
		case lacking[comment]:
			delete(lacking, comment)
		case wasLegend[comment]:
			r.DeleteComment(at)
		case isStale(comment):
			if kept := strings.Join(slices.DeleteFunc(sentence.FindAllString(comment[1:], -1), isStale), ""); kept == "" || isStale(kept) {
				r.DeleteComment(at)
			} else {
				r.Replace(at, "# "+strings.TrimSpace(kept))
			}
		}
	}
	if legend = slices.DeleteFunc(legend, func(line string) bool { return !lacking[line] }); len(legend) == 0 {
		return
	}
	for inputs := range syntax.Net(r.File) {
		r.Insert(syntax.Comments(r.File, inputs.At).Start, strings.Join(legend, "\n")+"\n\n")
		break
	}
}
