package dsl

import (
	"slices"
	"strconv"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
	"github.com/lsnnc/lsnnc/ir"
)

// A value is a definition that exists, or an expression that has none yet.
type value struct {
	ref  ir.Ref
	expr ir.Expr
}

func (c *checker) expression(e *syntax.Expression) value {
	if r := e.Bare(); r != nil {
		return c.reference(r)
	}
	switch {
	case e.Sum != nil:
		return c.sum(e.Sum)
	case e.Signed != nil:
		return c.signed(e.Signed)
	case e.Metric != nil:
		return c.metric(e.Metric)
	case e.Curve != nil:
		return c.curve(e.Curve)
	case e.Bytes != nil:
		return c.vector(e.Bytes, true)
	}
	return c.vector(e.Vector, false)
}

// source is an expression that must be a number.
func (c *checker) source(e *syntax.Expression) ir.Ref {
	v := c.expression(e)
	if e.Vector != nil && v.ref != broken {
		c.Errorf(e.At, "parentheses make a vector, and a number is needed here; leave them out")
		return broken
	}
	return c.scalar(v, e.At)
}

func (c *checker) scalar(v value, at source.Span) ir.Ref {
	ref := c.share(v, at)
	if _, isVector := c.asVector(ref); isVector {
		c.Errorf(at, "this is a vector, and a number is needed here: an entry such as v[0], or a distance such as d1(v, p)")
		return broken
	}
	return ref
}

func (c *checker) asVector(ref ir.Ref) (vector ir.Vector, ok bool) {
	if int(ref) >= len(c.net.Inputs) {
		vector, ok = c.net.Defs[ref].Expr.(ir.Vector)
	}
	return vector, ok
}

func (c *checker) sum(s *syntax.Sum) value {
	c.termBuffer = c.termBuffer[:0]
	if s.First != nil {
		c.addTerm(s.First)
	}
	if s.Rest != nil {
		for t := range s.Rest.All() {
			c.addTerm(t)
		}
	}
	linear := ir.Linear{Terms: takeFrom(&c.termBuffer)}
	if s.Constant != nil {
		linear.Constant = s.Constant.Value
	}
	return value{expr: linear}
}

func (c *checker) addTerm(t *syntax.Term) {
	ref := c.scalar(c.reference(&t.Source), t.Source.At)
	c.termBuffer = append(doubled(c.termBuffer), ir.Term{Coefficient: t.Coefficient, Source: ref})
}

func (c *checker) signed(s *syntax.Signed) value {
	at := s.Neuron.At
	sum, length := ir.Signed{Vector: ir.AllInputs}, len(c.net.Inputs)
	if s.Vector != nil {
		sum.Vector = c.share(c.vector(s.Vector, false), s.Vector.At)
		vector, _ := c.asVector(sum.Vector)
		length = len(vector.Entries)
	} else if c.inferred {
		return value{ref: broken}
	}
	index, err := strconv.ParseUint(s.Neuron.Digits, 10, 64)
	switch {
	case length == 0: // an error that is reported elsewhere
	case length > ir.MaxSigned:
		c.Errorf(at, "an E neuron sums at most %d entries, not %d; write the sum out, or use d1", ir.MaxSigned, length)
	case s.Vector == nil && c.anyCategorical:
		c.Errorf(at, "an E neuron cannot sum a categorical input; give it a vector, as in E1(x, y)")
	case err != nil || index < 1 || index > 1<<(length-1):
		c.Errorf(at, "there is no %s: the E neurons over %s run from E1 to E%d",
			source.Shorten(c.Slice(at)), count(length, "entry", "entries"), uint64(1)<<(length-1))
	default:
		sum.Index = index
		return value{expr: sum}
	}
	return value{ref: broken}
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}

func (c *checker) metric(m *syntax.Metric) value {
	for arguments := range m.Arguments.All() {
		distance := ir.Metric{Vector: c.share(c.expression(&arguments.Vector), arguments.Vector.At), Point: c.point(&arguments.Point)}
		if m.Largest {
			distance.Norm = ir.DInf
		}
		switch vector, ok := c.asVector(distance.Vector); {
		case distance.Vector == broken:
		case !ok:
			c.Errorf(arguments.Vector.At, "a distance starts from a vector; a vector of one entry is written in parentheses")
		case len(vector.Entries) != len(distance.Point):
			c.Errorf(arguments.Point.At, "the point has %s, but the vector has %d", count(len(distance.Point), "entry", "entries"), len(vector.Entries))
		default:
			return value{expr: distance}
		}
	}
	return value{ref: broken}
}

func (c *checker) point(list *syntax.List[syntax.Coordinate]) []ir.Interval {
	c.pointBuffer = c.pointBuffer[:0]
	for entry := range list.All() {
		if entry.Interval != nil {
			c.pointBuffer = append(c.pointBuffer, c.interval(entry.Interval))
		} else {
			c.pointBuffer = append(c.pointBuffer, ir.Interval{Lo: entry.Number.Value, Hi: entry.Number.Value})
		}
	}
	return slices.Clone(c.pointBuffer) // the next point is likely as long
}

func (c *checker) curve(arguments *syntax.Headed[syntax.Expression, syntax.Knot]) value {
	curve := ir.Curve{Source: broken}
	for e := range arguments.Head() {
		curve.Source = c.source(e)
	}
	for knot := range arguments.Tail() {
		for xy := range knot.Pair.All() {
			next := ir.Knot{X: xy.X.Value, Y: xy.Y.Value}
			if n := len(curve.Knots); n > 0 && (next.X <= curve.Knots[n-1].X || next.Y < curve.Knots[n-1].Y) {
				c.Errorf(knot.Pair.At, "from one knot to the next, x must rise and y must not fall")
			}
			curve.Knots = append(curve.Knots, next)
		}
	}
	if len(curve.Knots) < 2 {
		c.Errorf(arguments.At, "a curve needs a source and two knots or more, as in curve(x, (0, 0), (1, 10))")
	}
	return value{expr: curve}
}
