package proof

import (
	"fmt"

	"github.com/lsnnc/lsnnc/ir"
)

// maxBreakpoints is the most corners that a net's sources may have for constraints to describe them in full.
// Each is a case to split on, so beyond this a constraint gives only the range of its variable.
const maxBreakpoints = 256

func breakpoints(net *ir.Net) int {
	count := 0
	for _, def := range net.Defs {
		switch e := def.Expr.(type) {
		case ir.Read, ir.Linear, ir.Signed, ir.Entry:
		case ir.Indicator, ir.Missing:
			count++
		case ir.Member:
			count += len(e.Codes)
		case ir.Metric:
			count += len(e.Point)
		case ir.Curve:
			count += len(e.Knots)
		case ir.Vector:
			if e.Bytes {
				count += len(e.Entries)
			}
		default:
			panic(fmt.Sprintf("proof: unknown source %T", e))
		}
	}
	return count
}

// auxiliary returns a new variable from lo up, and up to hi if that is finite, which in a
// detailed space also obeys the given constraints.
func (s *Space) auxiliary(span ir.Interval, detail func(self ir.Ref) []*Node) ir.Ref {
	return s.newVariable(func(self ir.Ref) *Node {
		constraints := minimum(atLeast(self, span.Lo))
		if span.HasHi() {
			constraints.Members = append(constraints.Members, atMost(self, span.Hi))
		}
		if s.detailed {
			constraints.Members = append(constraints.Members, detail(self)...)
		}
		return constraints
	})
}

// member is 1 where the input's variable is one of the codes, and 0 where it is another code.
func (s *Space) member(input int, codes []int) ir.Ref {
	return s.auxiliary(ir.Interval{Lo: 0, Hi: 1}, func(self ir.Ref) []*Node {
		cases, next := Maximum(), 0
		run := func(truth *Node, from, to int) {
			if from <= to {
				cases.Members = append(cases.Members, minimum(truth, atLeast(ir.Ref(input), float64(from)), atMost(ir.Ref(input), float64(to))))
			}
		}
		for _, code := range codes {
			run(atMost(self, 0), next, code-1)
			run(atLeast(self, 1), code, code)
			next = code + 1
		}
		run(atMost(self, 0), next, len(s.net.Inputs[input].Categories))
		return []*Node{cases}
	})
}

// missing is 0, or else it is 1 and the input holds its stand-in.
func (s *Space) missing(input int) ir.Ref {
	in := &s.net.Inputs[input]
	standIn := *in.StandIn
	if in.Categorical() {
		standIn = float64(in.Code(standIn))
	}
	if _, known := s.gaps[input]; !known {
		s.gaps[input] = s.auxiliary(ir.Interval{Lo: 0, Hi: 1}, func(self ir.Ref) []*Node {
			gap := minimum(atLeast(self, 1), atLeast(ir.Ref(input), standIn), atMost(ir.Ref(input), standIn))
			return []*Node{Maximum(atMost(self, 0), gap)}
		})
	}
	return s.gaps[input]
}

// sum is known only by its range, and only if all its dendrites add weights.
func (s *Space) sum(b *ir.Block) ir.Ref {
	span := ir.Interval{Lo: float64(b.Weight), Hi: float64(b.Weight)}
	for i := range b.Blocks {
		if !b.Blocks[i].Adds {
			return s.newVariable(nil)
		}
		weight := float64(b.Blocks[i].Weight)
		span.Lo, span.Hi = span.Lo+min(weight, 0), span.Hi+max(weight, 0)
	}
	return s.auxiliary(span, func(ir.Ref) []*Node { return nil })
}

// byteOf is within a half of its source, or clamped. That it is whole is left out.
func (s *Space) byteOf(source ir.Ref) ir.Ref {
	return s.auxiliary(ir.Interval{Lo: 0, Hi: 255}, func(self ir.Ref) []*Node {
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
	return s.auxiliary(ir.AtLeast(0, 0).Interval, func(self ir.Ref) []*Node {
		var constraints []*Node
		attained := Maximum(atMost(self, 0))
		exceeds := func(excess ir.Ref, bound float64) {
			constraints = append(constraints, atLeast(excess, bound))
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
		return append(constraints, attained)
	})
}

// curve lies on one of its segments, or on the level part to either side.
func (s *Space) curve(e ir.Curve) ir.Ref {
	first, last := e.Knots[0], e.Knots[len(e.Knots)-1]
	return s.auxiliary(ir.Interval{Lo: first.Y, Hi: last.Y}, func(self ir.Ref) []*Node {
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
