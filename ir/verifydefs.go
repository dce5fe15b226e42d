package ir

import "slices"

func (v *verifier) defs() {
	n := v.net
	for r := Ref(len(n.Inputs)); int(r) < len(n.Defs); r++ {
		pos := n.Defs[r].Pos
		v.require(n.Defs[r].Name == "" || !v.isPredicate(r), pos, "a test has no name")
		switch e := n.Defs[r].Expr.(type) {
		case Indicator:
			v.categories(e.Input, []int{e.Code}, pos)
		case Member:
			v.categories(e.Input, e.Codes, pos)
		case Missing:
			known := e.Input >= 0 && e.Input < len(n.Inputs)
			v.require(known && n.Inputs[e.Input].StandIn != nil, pos, "only an input with a stand-in can be missing")
		case Linear:
			v.linear(e, r, pos)
		case Signed:
			v.signed(e, r, pos)
		case Metric:
			v.require(v.length(e.Vector, r, pos) == len(e.Point), pos, "the point and the vector differ in length")
			for _, entry := range e.Point {
				v.interval(entry, pos)
			}
		case Curve:
			v.curve(e, r, pos)
		case Entry:
			length := v.length(e.Vector, r, pos)
			v.require(e.Index >= 0 && e.Index < length && n.Defs[e.Vector].Name != "", pos, "no named vector has this entry")
		case Vector:
			v.require(len(e.Entries) > 0, pos, "a vector may not be empty")
			e.Operands(func(entry Ref) { v.number(entry, r, pos) })
		default:
			v.require(false, pos, "only an input's own definition may read it")
		}
	}
}

func (v *verifier) categories(input int, codes []int, pos Pos) {
	ok := input >= 0 && input < len(v.net.Inputs) && v.net.Inputs[input].Categorical() && len(codes) > 0
	last := -1
	for _, code := range codes {
		ok = ok && code > last && code <= len(v.net.Inputs[input].Categories)
		last = code
	}
	v.require(ok, pos, "there is no such category")
}

// isPredicate reports whether r is true or false, and so no number.
func (v *verifier) isPredicate(r Ref) bool {
	if r < 0 || int(r) >= len(v.net.Defs) {
		return false
	}
	switch v.net.Defs[r].Expr.(type) {
	case Member, Missing:
		return true
	}
	return false
}

// number requires r to be a source that is defined before user.
func (v *verifier) number(r, user Ref, pos Pos) bool {
	if !v.require(r >= 0 && r < user, pos, "a source is used before it is defined") {
		return false
	}
	_, isVector := v.net.Defs[r].Expr.(Vector)
	isCategorical := int(r) < len(v.net.Inputs) && v.net.Inputs[r].Categorical()
	return v.require(!v.isPredicate(r), pos, "a test is used as a number") &&
		v.require(!isVector && !isCategorical, pos, "a vector or a categorical input is used as a number")
}

// length requires r to be a vector that is defined before user, and returns its length.
func (v *verifier) length(r, user Ref, pos Pos) int {
	if !v.require(r >= 0 && r < user, pos, "a vector is used before it is defined") {
		return 0
	}
	vector, ok := v.net.Defs[r].Expr.(Vector)
	v.require(ok, pos, "a number is used as a vector")
	return len(vector.Entries)
}

func (v *verifier) linear(e Linear, r Ref, pos Pos) {
	v.require(len(e.Terms) > 0, pos, "a sum needs a term")
	for _, term := range e.Terms {
		if !v.number(term.Source, r, pos) {
			continue
		}
		switch def := v.net.Defs[term.Source]; def.Expr.(type) {
		case Read, Indicator, Entry:
		default:
			v.require(def.Name != "", pos, "a term of a sum needs a name")
		}
	}
}

func (v *verifier) signed(e Signed, r Ref, pos Pos) {
	length := len(v.net.Inputs)
	if e.Vector == AllInputs {
		v.require(!slices.ContainsFunc(v.net.Inputs, Input.Categorical), pos, "an E neuron cannot sum a categorical input")
	} else {
		length = v.length(e.Vector, r, pos)
	}
	v.require(length >= 1 && length <= MaxSigned && e.Index >= 1 && e.Index <= 1<<(length-1), pos, "there is no such E neuron")
}

func (v *verifier) curve(e Curve, r Ref, pos Pos) {
	v.number(e.Source, r, pos)
	rises := len(e.Knots) >= 2
	for k := 1; rises && k < len(e.Knots); k++ {
		rises = e.Knots[k-1].X < e.Knots[k].X && e.Knots[k-1].Y <= e.Knots[k].Y
	}
	v.require(rises, pos, "a curve needs two knots or more, with x rising and y never falling")
}
