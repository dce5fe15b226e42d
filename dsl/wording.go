package dsl

import "github.com/lsnnc/lsnnc/ir"

// A Wording spells parts of one net as the language does, each on one line. Several goroutines may
// use it at once. The net must gain no definition after [NewWording].
type Wording struct{ printer printer }

// NewWording prepares the names of a net's sources.
func NewWording(net *ir.Net) *Wording {
	p := newPrinter(net)
	p.flat, p.unbounded, p.strict = true, true, true
	return &Wording{*p}
}

// Block says when a dendrite, a branch or a rule fires: "age < 25; home in (rent) or missing". One
// that is not a plain minimum reads "any { … }", "inhibitory { … }" or "inhibitory any { … }".
func (w *Wording) Block(b *ir.Block) string {
	p := w.printer
	if b.Inhibitory {
		p.write("inhibitory ")
	}
	if b.IsMax() {
		p.write("any ")
	}
	if len(p.text) == 0 {
		p.row(b)
	} else {
		p.write("{ ")
		p.row(b)
		p.write(" }")
	}
	return string(p.text)
}

// Members spells each test or branch of a dendrite, a branch or a rule.
func (w *Wording) Members(b *ir.Block) []string {
	p := w.printer
	var starts []int
	p.eachMember(b, func() { starts = append(starts, len(p.text)) })
	members, rest := make([]string, len(starts)), string(p.text)
	for i := len(starts) - 1; i >= 0; i-- {
		members[i], rest = rest[starts[i]:], rest[:starts[i]]
	}
	return members
}

// Synapse spells one synapse: "income is missing".
func (w *Wording) Synapse(s *ir.Synapse) string {
	p := w.printer
	p.synapse(s)
	return string(p.text)
}

// Source spells a source by its name, or else its expression. For a test it names the input.
func (w *Wording) Source(r ir.Ref) string {
	p := w.printer
	switch p.net.Defs[r].Expr.(type) {
	case ir.Member, ir.Missing:
		r = p.net.Tested(r)
	}
	p.operand(r)
	return string(p.text)
}

// Definition spells the expression that a let names.
func (w *Wording) Definition(r ir.Ref) string {
	p := w.printer
	p.expression(p.net.Defs[r].Expr)
	return string(p.text)
}

// Expansion is what an E neuron adds up: "x + y - z". It is empty for any other source.
func (w *Wording) Expansion(r ir.Ref) string {
	p := w.printer
	signed, ok := p.net.Defs[r].Expr.(ir.Signed)
	if !ok {
		return ""
	}
	entries := p.net.Entries(signed.Vector)
	for j, entry := range entries {
		if signed.Negates(j, len(entries)) {
			p.write(" - ")
		} else if j > 0 {
			p.write(" + ")
		}
		switch bytes := signed.Vector != ir.AllInputs && p.net.Defs[signed.Vector].Expr.(ir.Vector).Bytes; {
		case bytes && p.spelled[signed.Vector] != "":
			p.expression(ir.Entry{Vector: signed.Vector, Index: j})
		case bytes:
			p.write("bytes")
			fallthrough
		case p.isCompound(entry):
			p.write("(")
			p.operand(entry)
			p.write(")")
		default:
			p.operand(entry)
		}
	}
	return string(p.text)
}
