package proof

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// Anything returns the condition that every value of a source passes.
func Anything(net *ir.Net, source ir.Ref) ir.Condition {
	canBeMissing := int(source) < len(net.Inputs) && net.Inputs[source].StandIn != nil
	return ir.Condition{Source: source, Interval: ir.Unbounded(), Except: true, Missing: canBeMissing}
}

// Canonical returns the one form of all the conditions that let the same values through.
func Canonical(net *ir.Net, c ir.Condition) ir.Condition {
	if int(c.Source) >= len(net.Inputs) || !net.Inputs[c.Source].Categorical() {
		if c.Lo > c.Hi {
			c.Lo, c.Hi = math.Inf(1), math.Inf(-1)
		}
		return ir.Condition{Source: c.Source, Interval: ir.Interval{Lo: c.Lo + 0, Hi: c.Hi + 0}, Missing: c.Missing} // -0 + 0 is 0
	}
	c.Interval = ir.Unbounded()
	if all := len(net.Inputs[c.Source].Categories) + 1; 2*len(c.Codes) > all || 2*len(c.Codes) == all && c.Except {
		var others []int
		for code := range all {
			if c.Admits(code) == c.Except {
				others = append(others, code)
			}
		}
		c.Codes, c.Except = others, !c.Except
	}
	return c
}

// Implies reports whether d lets through all that c does. They have one source.
func Implies(net *ir.Net, c, d ir.Condition) bool {
	both, c := Canonical(net, c.And(d)), Canonical(net, c)
	return both.Interval == c.Interval && both.Except == c.Except && both.Missing == c.Missing && slices.Equal(both.Codes, c.Codes)
}

// Always reports whether every value passes the condition.
func Always(net *ir.Net, c ir.Condition) bool { return Implies(net, Anything(net, c.Source), c) }

// Never reports whether no value passes the condition.
func Never(net *ir.Net, c ir.Condition) bool {
	return Implies(net, c, ir.Condition{Source: c.Source, Interval: ir.Interval{Lo: math.Inf(1), Hi: math.Inf(-1)}})
}

// InputsUnder returns the inputs on which a source depends.
func InputsUnder(net *ir.Net, source ir.Ref) (inputs []int) {
	reads := make([]bool, source+1)
	reads[source] = true
	for r := source; r >= 0; r-- {
		if !reads[r] {
			continue
		}
		reads[net.Tested(r)] = true
		net.Defs[r].Expr.Operands(func(operand ir.Ref) { reads[operand] = true })
		if e, is := net.Defs[r].Expr.(ir.Signed); is {
			for _, entry := range net.Entries(e.Vector) {
				reads[entry] = true
			}
		}
		if int(r) < len(net.Inputs) {
			inputs = append(inputs, int(r))
		}
	}
	return inputs
}
