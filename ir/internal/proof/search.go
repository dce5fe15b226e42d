package proof

import (
	"cmp"
	"math"
	"slices"
)

// A caseSet holds the depths of the search whose cases something rests on. The deepest share a bit.
type caseSet uint64

const deepest = 63

// search finds a point that meets the rows, and splits into cases only on a disjunction that the point
// fails. With Infeasible it returns the cases that the proof rests on.
func (s *Solver) search(depth int, deadline int64) (Verdict, caseSet) {
	for {
		if verdict, cases := s.solve(deadline); verdict != Feasible {
			return verdict, cases
		}
		if failed := s.violatedDisjunction(); failed >= 0 {
			return s.split(failed, depth, deadline)
		}
		if len(s.pending) == 0 || !s.space.detailed {
			return Feasible, 0
		}
		s.activate(s.pending)
	}
}

// split tries each member of a disjunction, the nearest to holding first.
func (s *Solver) split(index, depth int, deadline int64) (Verdict, caseSet) {
	c := s.disjunctions[index]
	s.disjunctions[index].made = true
	defer func() { s.disjunctions[index].made = false }()

	type option struct {
		Claim
		slack float64
	}
	options := make([]option, len(c.Node.Members))
	for i, member := range c.Node.Members {
		options[i] = option{c.Of(member), s.slackOf(c.Of(member))}
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(b.slack, a.slack) })
	s.space.spend(100 + 80*len(options))

	here, all := caseSet(1)<<min(depth, deepest), c.cases
	defer s.Retract(s.Mark())
	for _, option := range options {
		mark := s.Mark()
		s.assume(option.Claim, here)
		verdict, cases := s.search(depth+1, deadline)
		s.Retract(mark)
		if verdict != Infeasible || cases&here == 0 { // a proof that ignores this case serves for all
			return verdict, cases
		}
		if depth <= deepest {
			cases &^= here
		}
		all |= cases
		if option.Node.IsLeaf() { // so that the later cases do not overlap this one
			s.assume(option.Not(), cases)
		}
	}
	return Infeasible, all
}

// violatedDisjunction returns the disjunction with the fewest members among those that the point fails, or -1.
func (s *Solver) violatedDisjunction() int {
	s.pending = s.pending[:0]
	failed, fewest := -1, math.MaxInt
	for i, c := range slices.Backward(s.disjunctions) {
		if !c.made && len(c.Node.Members) < fewest && !s.holds(c.Claim) {
			failed, fewest = i, len(c.Node.Members)
		}
	}
	s.space.spend(5 * len(s.disjunctions))
	return failed
}

// holds reports whether the claim is true at the point. A variable whose constraints are not on the stack
// has no value yet: it is assumed to satisfy the claim, and is noted as pending.
func (s *Solver) holds(c Claim) bool {
	if !c.Node.IsLeaf() {
		all := c.needsAll()
		for _, member := range c.Node.Members {
			if s.holds(c.Of(member)) != all {
				return !all
			}
		}
		return all
	}
	var r row
	s.setRow(&r, c)
	for _, v := range r.form.auxiliaries {
		if !s.isActive[v] {
			s.pending = append(s.pending, v)
			return true
		}
	}
	return !(r.slack(r.form.at(s.point), s.point) < -r.tolerance)
}

// slackOf is by how much the claim holds at the point.
func (s *Solver) slackOf(c Claim) float64 {
	if c.Node.IsLeaf() {
		var r row
		s.setRow(&r, c)
		return r.slack(r.form.at(s.point), s.point)
	}
	slack, join := math.Inf(-1), math.Max
	if c.needsAll() {
		slack, join = math.Inf(1), math.Min
	}
	for _, member := range c.Node.Members {
		slack = join(slack, s.slackOf(c.Of(member)))
	}
	return slack
}
