package dsl

import (
	"math"

	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
	"github.com/lsnnc/lsnnc/ir"
)

// moderate is a number that must lie within the range of a valid input.
func (c *checker) moderate(n *syntax.Number, what string) float64 {
	if math.Abs(n.Value) > ir.MaxMagnitude {
		c.Errorf(n.At, "%s must lie within ±1e100", what)
	}
	return n.Value
}

// positive is a number that must be above 0.
func (c *checker) positive(n *syntax.Number, what string) float64 {
	if n.Value <= 0 {
		c.Errorf(n.At, "%s must be above 0", what)
	}
	return n.Value
}

// whole is a whole number from lo to hi. After an error it is lo.
func (c *checker) whole(n *syntax.Unsigned, lo, hi int, what string) int {
	if n.Value != math.Trunc(n.Value) || n.Value < float64(lo) || n.Value > float64(hi) {
		c.Errorf(n.At, "%s must be a whole number from %d to %d", what, lo, hi)
		return lo
	}
	return int(n.Value)
}

// points is a base, or what a dendrite adds.
func (c *checker) points(n *syntax.Number, what string) int32 {
	switch {
	case math.Abs(n.Value) > ir.MaxWeight:
		c.Errorf(n.At, "%s must lie within ±1,000,000,000", what)
	case n.Value != math.Trunc(n.Value):
		c.Errorf(n.At, "%s is a whole number, so that the total is exact; multiply all points by 10 or 100", what)
	default:
		return int32(n.Value)
	}
	return 0
}

func (c *checker) interval(i *syntax.Interval) ir.Interval {
	value := ir.Interval{Lo: i.Lo.Value, Hi: i.Hi.Value}
	switch {
	case math.IsInf(value.Lo, 1) || math.IsInf(value.Hi, -1):
		c.Errorf(i.Ends(), "-inf may stand only as an interval's low end, and inf only as its high end")
	case value.Lo > value.Hi:
		c.Errorf(i.Ends(), "this interval is empty: its low end is above its high end")
	}
	return value
}
