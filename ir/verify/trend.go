package verify

import (
	"fmt"

	"github.com/lsnnc/lsnnc/ir"
)

// A trend holds the ways in which a value may move as one input rises. Rounding is monotone, so what
// holds of each operation over the reals holds in float64.
type trend uint8

const (
	rises trend = 1 << iota
	falls
)

func (t trend) reversed() trend { return t&rises<<1 | t&falls>>1 }

func (t trend) times(factor float64) trend {
	switch {
	case factor < 0:
		return t.reversed()
	case factor == 0:
		return 0
	}
	return t
}

// within is the trend of how far a source of trend t is inside an interval.
func (t trend) within(i ir.Interval) (inside trend) {
	if i.HasLo() {
		inside |= t
	}
	if i.HasHi() {
		inside |= t.reversed()
	}
	return inside
}

// trends returns the trend of each definition, over rows that have the input.
func trends(net *ir.Net, input int) []trend {
	of := make([]trend, len(net.Defs))
	of[input] = rises
	for r, def := range net.Defs {
		switch e := def.Expr.(type) {
		case ir.Read, ir.Indicator, ir.Member, ir.Missing, ir.Vector:
		case ir.Linear:
			for _, term := range e.Terms {
				of[r] |= of[term.Source].times(term.Coefficient)
			}
		case ir.Signed:
			entries := net.Entries(e.Vector)
			for j, entry := range entries {
				of[r] |= of[entry].times(e.Sign(j, len(entries)))
			}
		case ir.Metric:
			for j, entry := range net.Entries(e.Vector) {
				of[r] |= of[entry].within(e.Point[j]).reversed()
			}
		case ir.Curve:
			of[r] = of[e.Source]
		case ir.Entry:
			of[r] = of[net.Entries(e.Vector)[e.Index]]
		default:
			panic(fmt.Sprintf("verify: unknown source %T", e))
		}
	}
	return of
}

// trendOf is the trend of a block. Every join is monotone in each member.
func trendOf(b *ir.Block, sources []trend) (t trend) {
	if b.Join != ir.Min && b.Join != ir.Max && b.Join != ir.Sum {
		panic(fmt.Sprintf("verify: unknown join %d", b.Join))
	}
	for _, s := range b.Synapses {
		t |= sources[s.Source].within(s.Interval)
	}
	for i := range b.Blocks {
		member := trendOf(&b.Blocks[i], sources)
		if b.Blocks[i].Adds {
			member = member.times(float64(b.Blocks[i].Weight))
		}
		t |= member
	}
	if b.Inhibitory {
		return t.reversed()
	}
	return t
}
