package dsl

import (
	"slices"
	"strconv"

	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
	"github.com/lsnnc/lsnnc/ir"
)

// A printer writes one net.
type printer struct {
	page
	net     *ir.Net
	arrays  []ir.Array // those of the net that one declaration can express
	spelled []string   // for each definition, its name as written; empty if it is written in place
	spliced int
	strict  bool // a bound may be written with < or >
}

func newPrinter(net *ir.Net) *printer {
	p := &printer{net: net, spelled: make([]string, len(net.Defs))}
	for r, def := range net.Defs {
		if r < len(net.Inputs) {
			p.spelled[r] = syntax.Quote(net.Inputs[r].Name)
		} else if def.Name != "" {
			p.spelled[r] = syntax.Quote(def.Name)
		}
	}
	for _, array := range net.Arrays {
		if len(array.Name) <= maxArrayName && alike(net.Inputs[array.First:][:array.Len]) {
			p.arrays = append(p.arrays, array)
			for i := range array.Len {
				p.spelled[array.First+i] = ir.ElementName(syntax.Quote(array.Name), i)
			}
		}
	}
	p.nameDeepSources()
	return p
}

// alike reports whether inputs are numeric, with no alias, and with one stand-in, range and spread.
func alike(inputs []ir.Input) bool {
	first := inputs[0]
	return !slices.ContainsFunc(inputs, func(in ir.Input) bool {
		return in.Categorical() || in.Alias != "" || in.Spread != first.Spread || !sameOption(in.StandIn, first.StandIn) || !sameOption(in.Range, first.Range)
	})
}

func sameOption[T comparable](a, b *T) bool { return a == b || a != nil && b != nil && *a == *b }

// nameDeepSources makes up a name for each definition that would nest too deep if it were written
// in place. That also keeps shared definitions from multiplying the text without bound.
func (p *printer) nameDeepSources() {
	const deepest = 4
	depth := make([]uint8, len(p.net.Defs))
	var taken map[string]bool
	for r, def := range p.net.Defs {
		if p.spelled[r] != "" {
			continue
		}
		switch def.Expr.(type) {
		case ir.Indicator, ir.Member, ir.Missing, ir.Entry, ir.Linear: // these hold only names
			continue
		}
		def.Expr.Operands(func(operand ir.Ref) { depth[r] = max(depth[r], depth[operand]) })
		if depth[r]++; depth[r] < deepest {
			continue
		}
		if taken == nil {
			taken = p.takenNames()
		}
		name := "s" + strconv.Itoa(r)
		for taken[name] {
			name += "_"
		}
		p.spelled[r], depth[r] = name, 0
	}
}

func (p *printer) takenNames() map[string]bool {
	taken := map[string]bool{}
	for _, name := range p.spelled {
		taken[name] = true
	}
	for _, array := range p.arrays {
		taken[array.Name] = true
	}
	return taken
}

// arrayOf returns the name of the array whose elements are just these entries.
func (p *printer) arrayOf(entries []ir.Ref) (name string, ok bool) {
	i, found := slices.BinarySearchFunc(p.arrays, int(entries[0]), func(a ir.Array, first int) int { return a.First - first })
	if !found || p.arrays[i].Len != len(entries) {
		return "", false
	}
	for j, entry := range entries {
		if entry != entries[0]+ir.Ref(j) {
			return "", false
		}
	}
	return syntax.Quote(p.arrays[i].Name), true
}
