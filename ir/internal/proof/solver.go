package proof

import (
	"math"

	"github.com/lsnnc/lsnnc/ir"
)

// A Verdict says whether claims can hold at once. Only Infeasible is a proof.
type Verdict uint8

// The verdicts.
const (
	Unknown    Verdict = iota // the search ran out of work, or rounding misled it
	Feasible                  // they seem to hold at [Solver.Row]
	Infeasible                // they hold for no input
)

// A Solver holds a stack of claims.
type Solver struct {
	// Margin is by how much the search wants a strict claim to hold, relative to the size of its
	// bound. It applies to claims assumed from then on, and does not affect what is proved.
	Margin float64

	simplex
	disjunctions []disjunction // the claims that need only one of their members to hold
	active       []variable    // those whose constraints are on the stack
	isActive     []bool        // by variable
	pending      []variable    // those whose constraints the last check of the disjunctions took on trust
}

type disjunction struct {
	Claim
	cases caseSet
	made  bool // one of its members is on the stack
}

// A Mark is a height of a solver's stack.
type Mark struct{ rows, disjunctions, active int }

// NewSolver returns a solver with no claims.
func (s *Space) NewSolver() *Solver {
	solver := &Solver{Margin: 1e-9, simplex: simplex{space: s}}
	solver.grow()
	return solver
}

// Mark returns the present height of the stack.
func (s *Solver) Mark() Mark { return Mark{len(s.rows), len(s.disjunctions), len(s.active)} }

// Retract takes back the claims assumed since the mark.
func (s *Solver) Retract(m Mark) {
	for _, v := range s.active[m.active:] {
		s.isActive[v] = false
	}
	s.active, s.disjunctions = s.active[:m.active], s.disjunctions[:m.disjunctions]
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
		s.activate(r.form.auxiliaries)
	case c.needsAll() || len(c.Node.Members) == 1:
		for _, member := range c.Node.Members {
			s.assume(c.Of(member), cases)
		}
	default:
		s.disjunctions = append(s.disjunctions, disjunction{Claim: c, cases: cases})
	}
}

// activate puts the constraints of these variables on the stack.
func (s *Solver) activate(variables []variable) {
	for _, v := range variables {
		if !s.isActive[v] {
			s.isActive[v], s.active = true, append(s.active, v)
			s.assume(Claim{Node: s.space.constraints[v]()}, 0)
		}
	}
}

// setRow fills a new row with the inequality that a claim about a leaf stands for.
func (s *Solver) setRow(r *row, c Claim) {
	leaf := c.Node
	r.form, r.gain, r.bound = s.space.form(leaf.Source), c.sign()*leaf.Factor, leaf.Bound
	r.strict = c.Strict && (!c.Lenient || s.space.hasInside(leaf.synapse))
	s.space.spend(25 + len(r.form.terms))
	if len(s.point) < len(s.space.constraints) {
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
	return synapse == nil || s.net.Tested(synapse.Source) == synapse.Source && synapse.Lo < synapse.Hi
}

// grow makes room for the variables that the space has added.
func (s *Solver) grow() {
	more := len(s.space.constraints) - len(s.point)
	s.point = append(s.point, make([]float64, more)...)
	s.columnOf = append(s.columnOf, make([]int32, more)...)
	s.isActive = append(s.isActive, make([]bool, more)...)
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

// Row returns the inputs at which the last claims seemed feasible. Constraints may leave something out, so
// only the reference evaluator can tell whether they hold there.
func (s *Solver) Row() []float64 {
	s.grow()
	row := make([]float64, len(s.space.net.Inputs))
	for i := range row {
		if f := s.space.forms[i]; f != nil {
			row[i] = f.at(s.point)
		}
		if in := &s.space.net.Inputs[i]; in.Categorical() {
			row[i] = float64(in.Code(math.Round(row[i])))
		}
		if gap, read := s.space.gaps[i]; read && s.space.forms[gap].at(s.point) > 0.5 {
			row[i] = math.NaN()
		}
	}
	s.space.spend(len(s.space.net.Defs))
	return row
}
