package proof

import "math"

// Facets returns some of the members that a claim about all of a node's members cannot do without,
// given the stack. It is a short cut for wide blocks of plain synapses, and finds none in others.
//
// From a point deep inside, it sends a ray straight at each member's plane. A plane that a ray meets
// before any other is a facet. That costs one scan of the rows, where the simplex method needs dozens.
func (s *Solver) Facets(c Claim) map[*Node]bool {
	const worthwhile = 24
	defer s.Retract(s.Mark())
	members, first := c.Node.Members, len(s.rows)
	if len(members) < worthwhile {
		return nil
	}
	s.Assume(c)
	if len(s.disjunctions) > 0 || len(s.active) > 0 || len(s.rows)-first != len(members) {
		return nil
	}
	slacks := s.centre(first)
	if slacks == nil {
		return nil
	}
	facets, rows := map[*Node]bool{}, s.rows[first:]
	heading := make([]float64, len(s.point))
	s.space.spend(len(heading) / 8)
	for i := range rows {
		if facets[members[i]] {
			continue
		}
		for _, t := range rows[i].form.terms {
			heading[t.variable] = -rows[i].gain * t.coefficient
		}
		if met := s.firstMet(rows, slacks, heading); met >= 0 {
			facets[members[met]] = true
		}
		for _, t := range rows[i].form.terms {
			heading[t.variable] = 0
		}
	}
	return facets
}

// centre returns the slacks of the rows from first on, at a point where the least of them is nearly
// as large as it can be, or nil if there is no room inside. It bisects on the logarithm of the room.
func (s *Solver) centre(first int) (slacks []float64) {
	rows := s.rows[first:]
	tooLittle, tooMuch := s.space.unit*0x1p-20, s.space.unit*0x1p20
	for range 10 {
		room := float64(math.Sqrt(tooLittle) * math.Sqrt(tooMuch))
		for i := range rows {
			rows[i].margin = room
		}
		s.reset()
		if s.descend(s.space.Work+1000*int64(len(rows))) != satisfied {
			tooMuch = room
			continue
		}
		tooLittle, slacks = room, slacks[:0]
		for i := range rows {
			slacks = append(slacks, rows[i].slack(rows[i].form.at(s.point), s.point)+room)
		}
	}
	s.reset()
	return slacks
}

// firstMet returns the row that a ray clearly leaves first, or -1.
func (s *Solver) firstMet(rows []row, slacks, heading []float64) int {
	met, soonest, second := -1, 0.0, 0.0 // as rates: the share of the slack that a step uses up
	var last *form
	var change float64
	work := 0
	for i := range rows {
		if rows[i].form != last {
			last = rows[i].form
			change = last.along(heading)
			work += len(last.terms)
		}
		if rate := -rows[i].gain * change / slacks[i]; rate > soonest {
			met, soonest, second = i, rate, soonest
		} else if rate > second {
			second = rate
		}
	}
	s.space.spend(work + 3*len(rows))
	if second > soonest*(1-1e-6) {
		return -1
	}
	return met
}
