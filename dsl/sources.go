package dsl

import (
	"slices"
	"strconv"

	"github.com/lsnnc/lsnnc/ir"
)

// Limits on expressions.
const (
	maxNesting = 32      // of parentheses
	maxSpliced = 1 << 24 // entries that a file copies from one vector into another
)

// A value is a definition that exists, or an expression that has none yet.
type value struct {
	ref  ir.Ref
	expr ir.Expr
}

func (c *checker) expression(ph *phrase, e *expression, depth int) value {
	if depth > maxNesting {
		c.refuse(ph.tokens[0], "parentheses nest at most %d deep; name a part with let", maxNesting)
		return value{ref: broken}
	}
	switch {
	case e.Sum != nil:
		return c.sum(ph, e.Sum)
	case e.Signed != nil:
		return c.signed(ph, e.Signed, depth)
	case e.Metric != nil:
		return c.metric(ph, e.Metric, depth)
	case e.Curve != nil:
		return c.curve(ph.at(e.Curve), depth)
	case e.Bytes != nil:
		return c.vector(ph.at(e.Bytes), true, depth)
	}
	return c.vector(ph.at(e.Vector), false, depth)
}

// source is an expression that must be a number. It starts at the token given.
func (c *checker) source(ph *phrase, e *expression, at token, depth int) ir.Ref {
	return c.scalar(c.expression(ph, e, depth), at)
}

func (c *checker) scalar(v value, at token) ir.Ref {
	ref := c.share(v, at)
	if _, isVector := c.asVector(ref); !isVector {
		return ref
	}
	if at.kind == list {
		c.errorf(at, "parentheses make a vector, and a number is needed here; leave them out")
	} else {
		c.errorf(at, "this is a vector, and a number is needed here: an entry such as v[0], or a distance such as d1(v, p)")
	}
	return broken
}

func (c *checker) asVector(ref ir.Ref) (vector ir.Vector, ok bool) {
	if int(ref) >= len(c.net.Inputs) {
		vector, ok = c.net.Defs[ref].Expr.(ir.Vector)
	}
	return vector, ok
}

func (c *checker) sum(ph *phrase, s *sum) value {
	if s.Rest == nil && s.Constant == nil && s.First.Coefficient == nil {
		return c.reference(ph, &s.First.Source)
	}
	c.termBuffer = c.termBuffer[:0]
	if s.First != nil {
		c.addTerm(ph, s.First)
	}
	if s.Rest != nil {
		var next phrase
		for run := within(c.text, ph.at(s.Rest)); c.nextTerm(&run, &next); {
			if t := c.terms.parse(c.parser, &next); t != nil {
				c.addTerm(&next, t)
			}
			if len(c.termBuffer) == longList {
				c.termBuffer = slices.Grow(c.termBuffer, countTerms(run))
			}
		}
	}
	linear := ir.Linear{Terms: takeFrom(&c.termBuffer)}
	if s.Constant != nil {
		linear.Constant = c.withSign(ph, s.Operator, c.number(ph, s.Constant))
	}
	return value{expr: linear}
}

func (c *checker) addTerm(ph *phrase, t *term) {
	coefficient := 1.0
	if t.Coefficient != nil {
		coefficient = c.magnitude(ph.at(t.Coefficient))
	}
	source := c.scalar(c.reference(ph, &t.Source), ph.at(t.Source.Name.Text))
	coefficient = c.withSign(ph, t.Operator, c.withSign(ph, t.Sign, coefficient))
	c.termBuffer = append(c.termBuffer, ir.Term{Coefficient: coefficient, Source: source})
}

func (c *checker) signed(ph *phrase, s *signed, depth int) value {
	at := ph.at(s.Neuron)
	sum, length := ir.Signed{Vector: ir.AllInputs}, len(c.net.Inputs)
	if s.Vector != nil {
		sum.Vector = c.share(c.vector(ph.at(s.Vector), false, depth), ph.at(s.Vector))
		vector, _ := c.asVector(sum.Vector)
		length = len(vector.Entries)
	} else {
		c.onUse(at)
	}
	index, err := strconv.ParseUint(string(c.bytes(at)[1:]), 10, 64)
	switch {
	case length == 0: // an error that is reported elsewhere
	case length > ir.MaxSigned:
		c.errorf(at, "an E neuron sums at most %d entries, not %d; write the sum out, or use d1", ir.MaxSigned, length)
	case s.Vector == nil && slices.ContainsFunc(c.net.Inputs, ir.Input.Categorical):
		c.errorf(at, "an E neuron cannot sum a categorical input; give it a vector, as in E1(x, y)")
	case err != nil || index < 1 || index > 1<<(length-1):
		c.errorf(at, "there is no %s: the E neurons over %s run from E1 to E%d",
			shorten(string(c.bytes(at))), count(length, "entry", "entries"), uint64(1)<<(length-1))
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

func (c *checker) metric(outer *phrase, m *metric, depth int) value {
	var ph, item phrase
	c.contents(outer.at(m.Arguments), &ph)
	arguments := c.metricArguments.parse(c.parser, &ph)
	if arguments == nil {
		return value{ref: broken}
	}
	distance := ir.Metric{Vector: c.share(c.expression(&ph, &arguments.Vector, depth+1), ph.tokens[0])}
	if m.Largest {
		distance.Norm = ir.DInf
	}
	point := c.pointBuffer[:0]
	for s := within(c.text, ph.at(arguments.Point)); c.nextItem(&s, &item); {
		switch entry := c.coordinates.parse(c.parser, &item); {
		case entry == nil:
		case entry.Interval != nil:
			point = append(point, c.interval(&item, entry.Interval))
		default:
			x := c.number(&item, entry.Number)
			point = append(point, ir.Interval{Lo: x, Hi: x})
		}
	}
	c.pointBuffer, distance.Point = point, slices.Clone(point)

	switch vector, ok := c.asVector(distance.Vector); {
	case distance.Vector == broken:
	case !ok:
		c.errorf(ph.tokens[0], "a distance starts from a vector; a vector of one entry is written in parentheses")
	case len(vector.Entries) != len(point):
		c.errorf(ph.at(arguments.Point), "the point has %s, but the vector has %d", count(len(point), "entry", "entries"), len(vector.Entries))
	default:
		return value{expr: distance}
	}
	return value{ref: broken}
}

func (c *checker) curve(arguments token, depth int) value {
	var item, inner phrase
	curve := ir.Curve{Source: broken}
	s := within(c.text, arguments)
	if c.nextItem(&s, &item) {
		if e := c.expressions.parse(c.parser, &item); e != nil {
			curve.Source = c.source(&item, e, item.tokens[0], depth+1)
		}
	}
	for c.nextItem(&s, &item) {
		k := c.knots.parse(c.parser, &item)
		if k == nil {
			continue
		}
		c.contents(item.at(k.Pair), &inner)
		if xy := c.pairs.parse(c.parser, &inner); xy != nil {
			next := ir.Knot{X: c.number(&inner, &xy.X), Y: c.number(&inner, &xy.Y)}
			if n := len(curve.Knots); n > 0 && (next.X <= curve.Knots[n-1].X || next.Y < curve.Knots[n-1].Y) {
				c.errorf(item.whole(), "from one knot to the next, x must rise and y must not fall")
			}
			curve.Knots = append(curve.Knots, next)
		}
	}
	if len(curve.Knots) < 2 {
		c.errorf(arguments, "a curve needs a source and two knots or more, as in curve(x, (0, 0), (1, 10))")
	}
	return value{expr: curve}
}
