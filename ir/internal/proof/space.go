package proof

import (
	"fmt"
	"math"
	"math/big"
	"sync"

	"github.com/lsnnc/lsnnc/ir"
)

// A Space writes the sources of one net as affine forms. Its variables are the level, the inputs,
// and an auxiliary one for each source that is not linear, which constraints tie to the others.
type Space struct {
	// Work counts the steps taken in this space and by its solvers, each near a nanosecond.
	// Callers bound their work by it, so that no result depends on the clock.
	Work int64

	net         *ir.Net
	forms       []*form        // of the definitions, made on demand, and then of sources that constraints need
	constraints []func() *Node // by variable: nil, or a node that is at least 0 when it has its true value
	entries     map[ir.Entry]ir.Ref
	gaps        map[int]ir.Ref // by input
	detailed    bool           // whether constraints say all about a variable, rather than only its range
	unit        float64        // the size of a typical bound
	depth       int            // of the definitions being expanded
	product     big.Float
}

type variable int32

const level variable = 0

// NewSpace prepares the space of a net, whose definitions must not change while it is in use.
func NewSpace(net *ir.Net) *Space {
	return &Space{
		net:         net,
		forms:       make([]*form, len(net.Defs)),
		constraints: []func() *Node{level: nil},
		entries:     map[ir.Entry]ir.Ref{},
		gaps:        map[int]ir.Ref{},
		detailed:    breakpoints(net) <= maxBreakpoints,
		unit:        typicalBound(net),
	}
}

func (s *Space) spend(work int) { s.Work += int64(work) }

// typicalBound is a power of two near the geometric mean of the bounds that are not 0.
func typicalBound(net *ir.Net) float64 {
	exponents, count := 0, 1
	net.EachSynapse(func(s *ir.Synapse) {
		for _, bound := range [...]float64{s.Lo, s.Hi} {
			if bound != 0 && !math.IsInf(bound, 0) {
				exponents += math.Ilogb(bound)
				count++
			}
		}
	})
	return math.Ldexp(1, exponents/count)
}

var zeroForm = &form{exact: &exactForm{constant: exactly(0)}}

func (s *Space) form(source ir.Ref) *form {
	if source == nothing {
		return zeroForm
	}
	if s.forms[source] == nil {
		s.depth++
		f := s.define(s.net.Defs[source].Expr) // which may grow s.forms
		s.forms[source] = f
		s.depth--
	}
	return s.forms[source]
}

func (s *Space) define(expr ir.Expr) *form {
	if s.depth > maxChain {
		return s.form(s.newVariable(nil))
	}
	switch e := expr.(type) {
	case ir.Read:
		return s.form(s.newVariable(nil))
	case ir.Linear:
		return s.expand(e)
	case ir.Signed:
		var sum ir.Linear
		n := len(s.net.Entries(e.Vector))
		for j := range n {
			sum.Terms = append(sum.Terms, ir.Term{Coefficient: 1, Source: s.entry(e.Vector, j)})
			if e.Negates(j, n) {
				sum.Terms[j].Coefficient = -1
			}
		}
		return s.expand(sum)
	case ir.Entry:
		return s.form(s.entry(e.Vector, e.Index))
	case ir.Indicator:
		return s.form(s.member(e.Input, []int{e.Code}))
	case ir.Member:
		return s.form(s.member(e.Input, e.Codes))
	case ir.Missing:
		return s.form(s.missing(e.Input))
	case ir.Metric:
		return s.form(s.metric(e))
	case ir.Curve:
		return s.form(s.curve(e))
	}
	panic(fmt.Sprintf("proof: unknown source %T", expr))
}

// entry returns the source of entry j of a vector.
func (s *Space) entry(vector ir.Ref, j int) ir.Ref {
	if vector == ir.AllInputs {
		return ir.Ref(j)
	}
	v := s.net.Defs[vector].Expr.(ir.Vector)
	if !v.Bytes {
		return v.Entries[j]
	}
	key := ir.Entry{Vector: vector, Index: j}
	if _, ok := s.entries[key]; !ok {
		s.entries[key] = s.byteOf(v.Entries[j])
	}
	return s.entries[key]
}

func (s *Space) add(f *form) ir.Ref {
	s.forms = append(s.forms, f)
	return ir.Ref(len(s.forms) - 1)
}

// newVariable returns a source that is a variable of its own. Its constraints are made when first needed.
func (s *Space) newVariable(constraints func(self ir.Ref) *Node) ir.Ref {
	v := variable(len(s.constraints))
	f := &form{terms: []term{{v, 1}}}
	self := s.add(f)
	s.constraints = append(s.constraints, nil)
	if constraints != nil {
		f.auxiliaries = []variable{v}
		s.constraints[v] = sync.OnceValue(func() *Node { return constraints(self) })
	}
	s.spend(300)
	return self
}

// combine returns the source a + factor·b.
func (s *Space) combine(a ir.Ref, factor float64, b ir.Ref) ir.Ref {
	return s.add(s.expand(ir.Linear{Terms: []ir.Term{{Coefficient: 1, Source: a}, {Coefficient: factor, Source: b}}}))
}
