package codegen

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/dave/jennifer/jen"
	"github.com/lsnnc/lsnnc/ir"
)

// A condition is a bool in plain code. In branch-free code it is an int, 0 or 1, joined with & and |.
type condition struct {
	code    *jen.Statement
	op      string      // the outermost operator, unless that is a comparison of numbers
	members []condition // what op joins
	input   int         // what op compares with a category
}

// maxCompared is the most categories that plain code compares one by one.
const maxCompared = 4

func (b *body) fromBool(test *jen.Statement) condition {
	if b.Minimal {
		return condition{code: test}
	}
	return condition{code: b.kernel.id("bit").Call(test)}
}

func (b *body) asNumber(c condition) *jen.Statement {
	if b.Minimal {
		return jen.Float64().Call(b.kernel.id("bit").Call(c.code))
	}
	return jen.Float64().Call(c.code)
}

// join is true if either of the members is, or else if all are.
func (b *body) join(members []condition, either, multiline bool) condition {
	op := "&"
	if either {
		op = "|"
	}
	if b.Minimal {
		op += op
		members = simplified(members, op)
	}
	if len(members) == 1 {
		return members[0]
	}
	items := make([]jen.Code, len(members))
	for i, member := range members {
		if items[i] = member.code; len(member.members) > 0 && member.op != op {
			items[i] = jen.Parens(member.code)
		}
	}
	return condition{code: joined(items, op, multiline), op: op, members: members}
}

// simplified rids a chain of && or || of what go vet, and so go test, would refuse: a test that comes
// twice, and one such as the second in c == A && c == B, which settles the outcome.
func simplified(members []condition, op string) (kept []condition) {
	var flat []condition
	for _, member := range members {
		if member.op == op {
			flat = append(flat, member.members...)
		} else {
			flat = append(flat, member)
		}
	}
	for _, c := range flat {
		isSame := func(earlier condition) bool { return reflect.DeepEqual(earlier.code, c.code) }
		excludes := func(earlier condition) bool {
			return earlier.op == c.op && earlier.input == c.input && !isSame(earlier)
		}
		if (op == "&&" && c.op == "==" || op == "||" && c.op == "!=") && slices.ContainsFunc(kept, excludes) {
			c = condition{code: jen.Lit(op == "||")}
		}
		if !slices.ContainsFunc(kept, isSame) {
			kept = append(kept, c)
		}
	}
	return kept
}

// fires is true if a block is worth at least 0, or with strictly more than 0.
func (b *body) fires(block *ir.Block, strictly bool) condition {
	if block.Join == ir.Sum {
		return b.compare(b.sum(block), ">", strictly, 0)
	}
	strictly = strictly != block.Inhibitory // -v ≥ 0 unless v > 0
	var members []condition
	for i := range block.Synapses {
		members = append(members, b.passes(&block.Synapses[i], strictly))
	}
	for i := range block.Blocks {
		members = append(members, b.fires(&block.Blocks[i], strictly))
	}
	all := b.join(members, block.IsMax(), len(members) > 3)
	switch {
	case !block.Inhibitory:
		return all
	case b.Minimal:
		return condition{code: jen.Op("!").Parens(all.code)}
	}
	return condition{code: jen.Lit(1).Op("^").Parens(all.code), op: "^", members: []condition{all}}
}

// passes is fires for a synapse. A difference of floats is 0 only where they are equal, so one
// without slopes needs only a comparison at each end.
func (b *body) passes(s *ir.Synapse, strictly bool) condition {
	var ends []condition
	if s.LoSlope != 0 || s.HiSlope != 0 {
		for _, end := range b.endValues(s) {
			ends = append(ends, b.compare(end, ">", strictly, 0))
		}
		return b.join(ends, false, false)
	}
	switch b.net.Defs[s.Source].Expr.(type) {
	case ir.Member, ir.Missing:
		return b.predicate(s.Source, s.HasLo())
	}
	if below, shorter := s.OpenLo(); s.HasLo() && shorter && !strictly {
		ends = append(ends, b.compare(b.source(s.Source), ">", true, below))
	} else if s.HasLo() {
		ends = append(ends, b.compare(b.source(s.Source), ">", strictly, s.Lo))
	}
	if above, shorter := s.OpenHi(); s.HasHi() && shorter && !strictly {
		ends = append(ends, b.compare(b.source(s.Source), "<", true, above))
	} else if s.HasHi() {
		ends = append(ends, b.compare(b.source(s.Source), "<", strictly, s.Hi))
	}
	return b.join(ends, false, false)
}

func (b *body) compare(value jen.Code, op string, strictly bool, bound float64) condition {
	if !strictly {
		op += "="
	}
	return b.fromBool(jen.Add(value).Op(op).Op(number(bound)))
}

// predicate is true if a test of a category or a gap has this outcome.
func (b *body) predicate(source ir.Ref, outcome bool) condition {
	switch e := b.net.Defs[source].Expr.(type) {
	case ir.Member:
		return b.among(e.Input, e.Codes, outcome)
	case ir.Missing:
		return b.fromBool(negatedUnless(outcome, jen.Id(b.isMissing(e.Input))))
	default:
		panic(fmt.Sprintf("codegen: %T is no test", e))
	}
}

func negatedUnless(outcome bool, test *jen.Statement) *jen.Statement {
	if outcome {
		return test
	}
	return jen.Op("!").Add(test)
}

// among is true if an input's being among some categories has this outcome.
func (b *body) among(input int, codes []int, outcome bool) condition {
	e, op := b.names.enums[input], "=="
	if !outcome {
		op = "!="
	}
	if b.Minimal && len(codes) > maxCompared {
		listed := make([]jen.Code, len(codes))
		for i, code := range codes {
			listed[i] = jen.Id(e.Constants[code])
		}
		return condition{code: negatedUnless(outcome, jen.Qual("slices", "Contains").Call(jen.Index().Id(e.Type).Values(listed...), b.source(ir.Ref(input))))}
	}
	tests := make([]condition, len(codes))
	for i, code := range codes {
		tests[i] = b.fromBool(b.source(ir.Ref(input)).Op(op).Id(e.Constants[code]))
		tests[i].op, tests[i].input = op, input
	}
	return b.join(tests, outcome, false)
}
