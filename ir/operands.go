package ir

import "slices"

// Operands visits nothing: an input reads no definition.
func (Read) Operands(func(Ref)) {}

// Operands visits nothing: an indicator reads its input's code directly.
func (Indicator) Operands(func(Ref)) {}

// Operands visits nothing: a test of membership reads its input's code directly.
func (Member) Operands(func(Ref)) {}

// Operands visits nothing: a test for a gap reads the row directly.
func (Missing) Operands(func(Ref)) {}

// Operands visits each term's source.
func (l Linear) Operands(visit func(Ref)) {
	for _, term := range l.Terms {
		visit(term.Source)
	}
}

// Operands visits the vector, unless it is [AllInputs].
func (s Signed) Operands(visit func(Ref)) {
	if s.Vector != AllInputs {
		visit(s.Vector)
	}
}

// Operands visits the vector.
func (m Metric) Operands(visit func(Ref)) { visit(m.Vector) }

// Operands visits the source.
func (c Curve) Operands(visit func(Ref)) { visit(c.Source) }

// Operands visits the vector.
func (e Entry) Operands(visit func(Ref)) { visit(e.Vector) }

// Operands visits each entry.
func (v Vector) Operands(visit func(Ref)) {
	for _, entry := range v.Entries {
		visit(entry)
	}
}

func (r Read) renumbered([]Ref) Expr      { return r }
func (i Indicator) renumbered([]Ref) Expr { return i }
func (m Member) renumbered([]Ref) Expr    { return m }
func (m Missing) renumbered([]Ref) Expr   { return m }

func (l Linear) renumbered(to []Ref) Expr {
	l.Terms = slices.Clone(l.Terms)
	for i := range l.Terms {
		l.Terms[i].Source = to[l.Terms[i].Source]
	}
	return l
}

func (s Signed) renumbered(to []Ref) Expr {
	if s.Vector != AllInputs {
		s.Vector = to[s.Vector]
	}
	return s
}

func (m Metric) renumbered(to []Ref) Expr { m.Vector = to[m.Vector]; return m }
func (c Curve) renumbered(to []Ref) Expr  { c.Source = to[c.Source]; return c }
func (e Entry) renumbered(to []Ref) Expr  { e.Vector = to[e.Vector]; return e }

func (v Vector) renumbered(to []Ref) Expr {
	v.Entries = slices.Clone(v.Entries)
	for i, entry := range v.Entries {
		v.Entries[i] = to[entry]
	}
	return v
}

// DropUnusedDefs removes the definitions on which no synapse depends, and renumbers the rest.
func (n *Net) DropUnusedDefs() {
	used := make([]bool, len(n.Defs))
	use := func(r Ref) { used[r] = true }
	n.EachSynapse(func(s *Synapse) { use(s.Source) })
	for r := len(n.Defs) - 1; r >= 0; r-- {
		if used[r] {
			n.Defs[r].Expr.Operands(use)
		}
	}
	to := make([]Ref, len(n.Defs))
	var kept []Def
	for r, def := range n.Defs {
		if used[r] || r < len(n.Inputs) {
			to[r] = Ref(len(kept))
			def.Expr = def.Expr.renumbered(to)
			kept = append(kept, def)
		}
	}
	n.Defs = kept
	n.EachSynapse(func(s *Synapse) { s.Source = to[s.Source] })
}
