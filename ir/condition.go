package ir

import (
	"math"
	"slices"
)

// A Condition is the set of values of one source that a dendrite lets through. A dendrite that adds
// a weight only fires or does not, so its conditions say all that there is to say about it.
type Condition struct {
	Source Ref // an input of either kind, or a definition that is a number

	// Interval holds the values that pass, and none if Lo > Hi. A categorical input leaves it unused.
	Interval

	// Codes rise. They are the categories that pass or, with Except, those that do not.
	Codes  []int
	Except bool

	// Missing says whether a gap passes. It is false unless Source is an input with a stand-in.
	Missing bool
}

// Unbounded is the interval of all numbers.
func Unbounded() Interval { return Interval{math.Inf(-1), math.Inf(1)} }

// Contains reports whether v lies in the interval.
func (i Interval) Contains(v float64) bool { return i.Lo <= v && v <= i.Hi }

// Admits reports whether the category with this code passes.
func (c Condition) Admits(code int) bool {
	_, listed := slices.BinarySearch(c.Codes, code)
	return listed != c.Except
}

// And returns the values that pass both conditions, which have one source.
func (c Condition) And(d Condition) Condition {
	if c.Except && !d.Except {
		c, d = d, c
	}
	if c.Except {
		c.Codes = slices.Compact(slices.Sorted(slices.Values(slices.Concat(c.Codes, d.Codes))))
	} else {
		c.Codes = slices.DeleteFunc(slices.Clone(c.Codes), func(code int) bool { return !d.Admits(code) })
	}
	c.Interval = Interval{max(c.Lo, d.Lo), min(c.Hi, d.Hi)}
	c.Missing = c.Missing && d.Missing
	return c
}

// OrMissing is the branch that is written "… or missing": the better of a test of one input, and
// of that input's [Missing].
func OrMissing(test Synapse, missing Ref) Block {
	return Block{Join: Max, Synapses: []Synapse{test, IsTrue(missing)}}
}

// AsOrMissing returns the test of a block that has the form of [OrMissing].
func (n *Net) AsOrMissing(b *Block) (test Synapse, ok bool) {
	if b.Join != Max || b.Inhibitory || len(b.Blocks) > 0 || len(b.Synapses) != 2 {
		return Synapse{}, false
	}
	test, gap := b.Synapses[0], b.Synapses[1]
	missing, ok := n.Defs[gap.Source].Expr.(Missing)
	_, twice := n.Defs[test.Source].Expr.(Missing)
	return test, ok && !twice && gap.HasLo() && gap.LoSlope == 0 && n.Tested(test.Source) == Ref(missing.Input)
}

// Tested returns the input that an [Indicator], [Member] or [Missing] tests, or else source itself.
func (n *Net) Tested(source Ref) Ref {
	switch e := n.Defs[source].Expr.(type) {
	case Indicator:
		return Ref(e.Input)
	case Member:
		return Ref(e.Input)
	case Missing:
		return Ref(e.Input)
	}
	return source
}

// Conditions returns a condition for each source that the block tests, in the order of the sources,
// such that the block fires exactly when all pass. It reports false if the block is no conjunction.
func (n *Net) Conditions(b *Block) (conditions []Condition, ok bool) {
	if conditions, ok = n.appendConditions(nil, b); !ok {
		return nil, false
	}
	slices.SortStableFunc(conditions, func(c, d Condition) int { return int(c.Source - d.Source) })
	merged := conditions[:0]
	for _, c := range conditions {
		if last := len(merged) - 1; last >= 0 && merged[last].Source == c.Source {
			merged[last] = merged[last].And(c)
		} else {
			merged = append(merged, c)
		}
	}
	return merged, true
}

func (n *Net) appendConditions(conditions []Condition, b *Block) (_ []Condition, ok bool) {
	if test, is := n.AsOrMissing(b); is {
		c, ok := n.condition(test)
		c.Missing = true
		return append(conditions, c), ok
	}
	if b.Inhibitory || b.Join == Sum || b.IsMax() && len(b.Synapses)+len(b.Blocks) > 1 {
		return nil, false
	}
	for _, s := range b.Synapses {
		c, ok := n.condition(s)
		if !ok {
			return nil, false
		}
		conditions = append(conditions, c)
	}
	for i := range b.Blocks {
		if conditions, ok = n.appendConditions(conditions, &b.Blocks[i]); !ok {
			return nil, false
		}
	}
	return conditions, true
}

// condition reports false for a slope below 1, which can round a small negative value up to -0.
func (n *Net) condition(s Synapse) (c Condition, ok bool) {
	lo, hi := s.Slopes()
	ok = lo >= 1 && hi >= 1
	c = Condition{Source: n.Tested(s.Source), Interval: Unbounded()}
	holds, fails := s.Contains(1), s.Contains(0)
	categories := func(codes []int) {
		if c.Except = fails; holds != fails {
			c.Codes = codes
		}
	}
	switch e := n.Defs[s.Source].Expr.(type) {
	case Indicator:
		categories([]int{e.Code})
	case Member:
		categories(e.Codes)
	case Missing:
		if c.Except, c.Missing = fails, holds; !fails {
			c.Interval = Interval{math.Inf(1), math.Inf(-1)}
		}
		return c, ok
	default:
		c.Interval = s.Interval
	}
	c.Missing = n.standInPasses(c)
	return c, ok
}

func (n *Net) standInPasses(c Condition) bool {
	if int(c.Source) >= len(n.Inputs) || n.Inputs[c.Source].StandIn == nil {
		return false
	}
	in := &n.Inputs[c.Source]
	if in.Categorical() {
		return c.Admits(in.Code(*in.StandIn))
	}
	return c.Contains(*in.StandIn)
}
