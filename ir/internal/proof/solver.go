package proof

import (
	"math"

	"github.com/lsnnc/lsnnc/ir"
)

// A Verdict says whether claims can hold at once. Only Impossible is a proof.
type Verdict uint8

// The verdicts.
const (
	Unknown    Verdict = iota // the search ran out of work, or rounding misled it
	Possible                  // they seem to hold at [Solver.Row]
	Impossible                // they hold for no input
)

// A Solver holds a stack of claims.
type Solver struct {
	// Margin is by how much the search wants a strict claim to hold, relative to the size of its
	// bound. It applies to claims assumed from then on, and does not affect what is proved.
	Margin float64

	simplex
	choices []choice   // the claims that need only one of their members to hold
	bound   []variable // those whose laws are on the stack
	isBound []bool     // by variable
	wanted  []variable // those whose laws the last check of the choices took on trust
}

type choice struct {
	Claim
	cases caseSet
	made  bool // one of its members is on the stack
}

// A Mark is a height of a solver's stack.
type Mark struct{ rows, choices, bound int }

// NewSolver returns a solver with no claims.
func (s *Space) NewSolver() *Solver {
	solver := &Solver{Margin: 1e-9, simplex: simplex{space: s}}
	solver.grow()
	return solver
}

// Mark returns the present height of the stack.
func (s *Solver) Mark() Mark { return Mark{len(s.rows), len(s.choices), len(s.bound)} }

// Retract takes back the claims assumed since the mark.
func (s *Solver) Retract(m Mark) {
	for _, v := range s.bound[m.bound:] {
		s.isBound[v] = false
	}
	s.bound, s.choices = s.bound[:m.bound], s.choices[:m.choices]
	s.truncate(m.rows)
	s.space.spend(5 + len(s.slots))
}

// Assume adds claims to the stack.
func (s *Solver) Assume(claims ...Claim) {
	for _, c := range claims {
		s.assume(c, 0)
	}
}

func (s *Solver) assume(c Claim, cases caseSet) {
	s.space.spend(8)
	switch {
	case c.Node.IsLeaf():
		s.rows = append(s.rows, row{cases: cases})
		r := &s.rows[len(s.rows)-1]
		s.setRow(r, c)
		s.bind(r.form.tied)
	case c.needsAll() || len(c.Node.Members) == 1:
		for _, member := range c.Node.Members {
			s.assume(c.Of(member), cases)
		}
	default:
		s.choices = append(s.choices, choice{Claim: c, cases: cases})
	}
}

// bind puts the laws of these variables on the stack.
func (s *Solver) bind(variables []variable) {
	for _, v := range variables {
		if !s.isBound[v] {
			s.isBound[v], s.bound = true, append(s.bound, v)
			s.assume(Claim{Node: s.space.laws[v]()}, 0)
		}
	}
}

// setRow fills a new row with the inequality that a claim about a leaf stands for.
func (s *Solver) setRow(r *row, c Claim) {
	leaf := c.Node
	r.form, r.gain, r.bound = s.space.form(leaf.Source), c.sign()*leaf.Factor, leaf.Bound
	r.strict = c.Strict && (!c.Lenient || s.space.hasInside(leaf.synapse))
	s.space.spend(25 + len(r.form.terms))
	if len(s.point) < len(s.space.laws) {
		s.grow()
	}
	size := math.Abs(leaf.Factor) * (math.Abs(leaf.Bound) + math.Abs(r.form.constant) + s.space.unit)
	r.tolerance = 1e-12 * size
	if r.strict {
		r.margin = s.Margin * size
	}
	if c.AtLevel {
		r.levelGain = -c.sign()
	}
}

func (s *Space) hasInside(synapse *ir.Synapse) bool {
	_, onCategory := s.net.Defs[synapse.Source].Expr.(ir.Indicator)
	return !onCategory && synapse.Lo < synapse.Hi
}

// grow makes room for the variables that the space has added.
func (s *Solver) grow() {
	more := len(s.space.laws) - len(s.point)
	s.point = append(s.point, make([]float64, more)...)
	s.columnOf = append(s.columnOf, make([]int32, more)...)
	s.isBound = append(s.isBound, make([]bool, more)...)
}

// Solve decides whether the claims on the stack and the given ones can hold at once, in about the
// given amount of work. It leaves the stack as it was.
func (s *Solver) Solve(work int64, claims ...Claim) Verdict {
	defer s.Retract(s.Mark())
	deadline := s.space.Work + work
	if s.pivots > 256 || len(s.columns) > maxColumns/2 {
		s.reset()
	}
	s.Assume(claims...)
	verdict, _ := s.search(0, deadline)
	if verdict == Unknown {
		s.pivots = math.MaxInt32 // the point is suspect
	}
	return verdict
}

// Row returns the inputs at which the last claims seemed possible. Laws may leave something out, so
// only the reference evaluator can tell whether they hold there.
func (s *Solver) Row() []float64 {
	s.grow()
	row := make([]float64, len(s.space.net.Inputs))
	for i := range row {
		if f := s.space.forms[i]; f != nil {
			row[i] = f.at(s.point)
		}
	}
	for r, def := range s.space.net.Defs {
		if e, ok := def.Expr.(ir.Indicator); ok && s.space.forms[r] != nil && s.space.forms[r].at(s.point) > 0.5 {
			row[e.Input] = float64(e.Code)
		}
	}
	s.space.spend(len(s.space.net.Defs))
	return row
}
