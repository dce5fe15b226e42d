package proof

import "github.com/lsnnc/lsnnc/ir"

// maxBends is the most corners that a net's sources may have for laws to describe them in full.
// Each is a case to split on, so beyond this a law gives only the range of its variable.
const maxBends = 256

func bends(net *ir.Net) int {
	count := 0
	for _, def := range net.Defs {
		switch e := def.Expr.(type) {
		case ir.Indicator:
			count++
		case ir.Metric:
			count += len(e.Point)
		case ir.Curve:
			count += len(e.Knots)
		case ir.Vector:
			if e.Bytes {
				count += len(e.Entries)
			}
		}
	}
	return count
}

// tiedVariable returns a new variable from lo up, and up to hi if that is finite, which in a
// detailed space also obeys the given laws.
func (s *Space) tiedVariable(span ir.Interval, detail func(self ir.Ref) []*Node) ir.Ref {
	return s.newVariable(func(self ir.Ref) *Node {
		laws := minimum(atLeast(self, span.Lo))
		if span.HasHi() {
			laws.Members = append(laws.Members, atMost(self, span.Hi))
		}
		if s.detailed {
			laws.Members = append(laws.Members, detail(self)...)
		}
		return laws
	})
}

// indicator is 0 or 1, and one category of an input has the 1.
func (s *Space) indicator(e ir.Indicator) ir.Ref {
	if known, ok := s.indicators[e]; ok {
		return known
	}
	s.indicators[e] = s.tiedVariable(ir.Interval{Lo: 0, Hi: 1}, func(self ir.Ref) []*Node {
		var sum ir.Linear
		seen := map[ir.Indicator]bool{}
		for _, def := range s.net.Defs {
			if other, ok := def.Expr.(ir.Indicator); ok && other.Input == e.Input && !seen[other] {
				seen[other] = true
				sum.Terms = append(sum.Terms, ir.Term{Coefficient: 1, Source: s.indicator(other)})
			}
		}
		s.spend(len(s.net.Defs))
		total := s.add(s.expand(sum))
		laws := []*Node{Maximum(atMost(self, 0), atLeast(self, 1)), atMost(total, 1)}
		if len(seen) > len(s.net.Inputs[e.Input].Categories) {
			laws = append(laws, atLeast(total, 1))
		}
		return laws
	})
	return s.indicators[e]
}

// byteOf is within a half of its source, or clamped. That it is whole is left out.
func (s *Space) byteOf(source ir.Ref) ir.Ref {
	return s.tiedVariable(ir.Interval{Lo: 0, Hi: 255}, func(self ir.Ref) []*Node {
		rounding := s.combine(self, -1, source)
		return []*Node{
			Maximum(atMost(rounding, 0.5), atMost(self, 0)),
			Maximum(atLeast(rounding, -0.5), atLeast(self, 255)),
		}
	})
}

func (s *Space) metric(e ir.Metric) ir.Ref {
	if e.Norm == ir.DInf || !s.detailed {
		return s.largestGap(e, 0, len(e.Point))
	}
	var sum ir.Linear
	for j := range e.Point {
		sum.Terms = append(sum.Terms, ir.Term{Coefficient: 1, Source: s.largestGap(e, j, j+1)})
	}
	return s.add(s.expand(sum))
}

// largestGap is the maximum of 0, lo − v and v − hi over some entries of a metric: it is at least
// each of them, and at most one of them.
func (s *Space) largestGap(e ir.Metric, from, to int) ir.Ref {
	return s.tiedVariable(ir.AtLeast(0, 0).Interval, func(self ir.Ref) []*Node {
		var laws []*Node
		attained := Maximum(atMost(self, 0))
		exceeds := func(excess ir.Ref, bound float64) {
			laws = append(laws, atLeast(excess, bound))
			attained.Members = append(attained.Members, atMost(excess, bound))
		}
		for j := from; j < to; j++ {
			if e.Point[j].HasLo() {
				exceeds(s.combine(self, 1, s.entry(e.Vector, j)), e.Point[j].Lo)
			}
			if e.Point[j].HasHi() {
				exceeds(s.combine(self, -1, s.entry(e.Vector, j)), -e.Point[j].Hi)
			}
		}
		return append(laws, attained)
	})
}

// curve lies on one of its segments, or on the level part to either side.
func (s *Space) curve(e ir.Curve) ir.Ref {
	first, last := e.Knots[0], e.Knots[len(e.Knots)-1]
	return s.tiedVariable(ir.Interval{Lo: first.Y, Hi: last.Y}, func(self ir.Ref) []*Node {
		pieces := Maximum(
			minimum(atMost(e.Source, first.X), atMost(self, first.Y)),
			minimum(atLeast(e.Source, last.X), atLeast(self, last.Y)),
		)
		for k, knot := range e.Knots[:len(e.Knots)-1] {
			run := s.add(s.expand(ir.Linear{Terms: []ir.Term{{Coefficient: 1, Source: e.Source}}, Constant: -knot.X}))
			start := s.combine(self, -e.Slope(k), run)
			pieces.Members = append(pieces.Members, minimum(
				atLeast(e.Source, knot.X), atMost(e.Source, e.Knots[k+1].X),
				atLeast(start, knot.Y), atMost(start, knot.Y),
			))
		}
		return []*Node{pieces}
	})
}
