package ir

import "fmt"

// Ranges bounds each definition over all valid rows. Rounding is monotone, so the same operations
// on the ends of the intervals bound the float64 results exactly. A bound that is not finite means
// that the definition could overflow.
func (n *Net) Ranges() []Interval {
	ranges := make([]Interval, len(n.Defs))
	for i := range n.Inputs {
		ranges[i] = Interval{-MaxMagnitude, MaxMagnitude}
	}
	vectors := map[Ref][]Interval{AllInputs: ranges[:len(n.Inputs)]}
	for r, def := range n.Defs {
		var span Interval
		switch e := def.Expr.(type) {
		case Read:
			span = ranges[e]
		case Indicator, Member, Missing:
			span = Interval{0, 1}
		case Linear:
			for _, term := range e.Terms {
				span = span.plus(term.Coefficient, ranges[term.Source])
			}
			span = span.plus(e.Constant, Interval{1, 1})
		case Signed:
			for j, v := range vectors[e.Vector] {
				span = span.plus(e.Sign(j, len(vectors[e.Vector])), v)
			}
		case Metric:
			for j, v := range vectors[e.Vector] {
				gap := max(e.Point[j].Gap(v.Lo), e.Point[j].Gap(v.Hi))
				if e.Norm == D1 {
					span.Hi += gap
				} else {
					span.Hi = max(span.Hi, gap)
				}
			}
		case Curve:
			span = e.span(ranges[e.Source])
		case Entry:
			span = vectors[e.Vector][e.Index]
		case Vector:
			vector := make([]Interval, len(e.Entries))
			for j, entry := range e.Entries {
				vector[j] = ranges[entry]
				if e.Bytes {
					vector[j] = Interval{toByte(vector[j].Lo), toByte(vector[j].Hi)}
				}
			}
			vectors[Ref(r)] = vector
		default:
			panic(fmt.Sprintf("ir: unknown source %T", e))
		}
		ranges[r] = span
	}
	return ranges
}

// plus bounds i + factor·other.
func (i Interval) plus(factor float64, other Interval) Interval {
	a, b := float64(factor*other.Lo), float64(factor*other.Hi)
	return Interval{i.Lo + min(a, b), i.Hi + max(a, b)}
}

// span bounds the curve over an interval. It visits every segment, as any of them could overflow.
func (c Curve) span(of Interval) Interval {
	span := Interval{c.Knots[0].Y, c.Knots[0].Y}
	for k, knot := range c.Knots {
		end := max(of.Hi, knot.X)
		if k+1 < len(c.Knots) {
			end = c.Knots[k+1].X
		}
		span.Hi = max(span.Hi, knot.Y+float64(c.Slope(k)*(end-knot.X)))
	}
	return span
}
