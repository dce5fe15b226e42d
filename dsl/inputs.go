package dsl

import (
	"cmp"
	"math"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
	"github.com/lsnnc/lsnnc/ir"
)

func (c *checker) declareInputs(keyword source.Span, inputs *syntax.Items[syntax.Input]) {
	if c.afterInputs != nil {
		c.Errorf(keyword, "the inputs come straight after the version").Note(*c.afterInputs, "move them above this")
	}
	for in := range inputs.All() {
		c.declareInput(in)
	}
}

func (c *checker) declareInput(in *syntax.Input) {
	s := &symbol{mention: mentionOf(&in.Name.Name), ref: ir.Ref(len(c.net.Inputs)), array: c.arrayLength(&in.Name)}
	if !c.hasRoom(len(c.net.Inputs)+max(1, s.array), "inputs", s.at) {
		return
	}
	declared := ir.Input{Name: s.name}
	if in.Alias != nil {
		if declared.Alias = mentionOf(in.Alias).name; s.array > 0 {
			c.Errorf(in.Alias.At, "an array has no alias")
		}
	}
	if in.Categories != nil {
		if s.codes = c.categories(in, &declared); s.array > 0 {
			c.Errorf(s.at, "an array holds numbers, so it cannot have categories")
			s.codes = nil
		}
	}
	if c.afterInputs != nil {
		s.ref = broken
	}
	if !c.declare(s) || s.ref == broken {
		return
	}
	if s.array == 0 {
		c.addInput(declared, s.at)
	} else {
		c.net.Arrays = append(c.net.Arrays, ir.Array{Name: s.name, First: int(s.ref), Len: s.array})
	}
	for i := range s.array {
		// An element's name is taken too, as a column of data may have it.
		element := ir.ElementName(s.name, i)
		c.declare(&symbol{mention: mention{element, s.at}, ref: s.ref + ir.Ref(i)})
		c.addInput(ir.Input{Name: element}, s.at)
	}
	trainingRange, spread := c.trainingRange(in), c.spread(in)
	standIn, hasStandIn := c.standIn(in.StandIn, s)
	for i := int(s.ref); i < len(c.net.Inputs); i++ {
		c.net.Inputs[i].Spread = spread
		if hasStandIn {
			c.net.Inputs[i].StandIn = new(standIn)
		}
		if in.Range != nil {
			c.net.Inputs[i].Range = new(trainingRange)
		}
	}
}

func (c *checker) trainingRange(in *syntax.Input) ir.Interval {
	switch {
	case in.Range == nil:
	case in.Categories != nil:
		c.Errorf(in.Range.At, "a categorical input has no range")
	case max(math.Abs(in.Range.Lo.Value), math.Abs(in.Range.Hi.Value)) > ir.MaxMagnitude:
		c.Errorf(in.Range.Ends(), "a range must lie within ±1e100")
	default:
		return c.interval(in.Range)
	}
	return ir.Interval{}
}

func (c *checker) spread(in *syntax.Input) float64 {
	switch {
	case in.Spread == nil:
	case in.Categories != nil:
		c.Errorf(in.Spread.At, "a categorical input has no spread")
	case c.positive(in.Spread, "a spread") > 0:
		return c.moderate(in.Spread, "a spread")
	}
	return 0
}

func (c *checker) addInput(in ir.Input, at source.Span) {
	c.define(ir.Def{Pos: c.Pos(at.Start), Expr: ir.Read(len(c.net.Inputs))})
	c.net.Inputs, c.anyCategorical = append(c.net.Inputs, in), c.anyCategorical || in.Categorical()
}

// hasRoom stops the reading if a list is too long.
func (c *checker) hasRoom(count int, what string, at source.Span) bool {
	if count > ir.MaxInputs {
		c.Refusef(at, "a net has at most %d %s", ir.MaxInputs, what)
	}
	return count <= ir.MaxInputs
}

// maxArrayName keeps one short line from standing for gigabytes of elements' names.
const maxArrayName = 1000

// arrayLength is the length in a declaration, or 0 if it is not of an array.
func (c *checker) arrayLength(r *syntax.Reference) int {
	switch {
	case r.Category != nil:
		c.Errorf(r.Category.At, "an array's length is a number")
	case r.Index != nil && len(r.Name.Text) > maxArrayName:
		c.Errorf(r.Name.At, "an array's name has at most %d bytes", maxArrayName)
	case r.Index != nil:
		return c.whole(r.Index, 1, ir.MaxInputs, "an array's length")
	}
	return 0
}

// categories fills in an input's categories, and returns their codes.
func (c *checker) categories(in *syntax.Input, declared *ir.Input) map[string]int {
	if in.Other != nil {
		if declared.Other = mentionOf(in.Other).name; declared.Other == "" {
			c.Errorf(in.Other.At, "the category of all other values needs a name that is not empty")
		}
	}
	codes, places := map[string]int{cmp.Or(declared.Other, ir.OtherCategory): 0}, []source.Span{{}}
	for name := range in.Categories.All() {
		switch code, seen := codes[name.Text]; {
		case seen && code == 0:
			c.Errorf(name.At, `this input has the category %s without listing it, for all other values; to list it, rename that one, as in "(…) otherwise unseen"`,
				source.Cite(name.Text))
		case seen:
			c.redeclared("the category "+source.Cite(name.Text), name.At, places[code])
		case len(declared.Categories) == ir.MaxCategories:
			c.Refusef(name.At, "an input has at most %d categories", ir.MaxCategories)
		default:
			m := mentionOf(name)
			declared.Categories, places = append(declared.Categories, m.name), append(places, m.at)
			codes[m.name] = len(declared.Categories)
		}
	}
	if in.Categories.Empty() {
		c.Errorf(in.Categories.At, "a categorical input needs a category")
	}
	return codes
}

func (c *checker) standIn(v *syntax.Value, s *symbol) (value float64, ok bool) {
	switch {
	case v == nil:
	case v.Number != nil && s.codes == nil:
		return c.moderate(v.Number, "a stand-in"), true
	case v.Name != nil && s.codes != nil:
		code, ok := c.category(v.Name, s)
		return float64(code), ok
	case v.Number != nil:
		c.Errorf(v.At, "the stand-in of a categorical input is one of its categories, or other")
	default:
		c.Errorf(v.At, "the stand-in of a numeric input is a number")
	}
	return 0, false
}

func (c *checker) gaps(keyword source.Span, members *syntax.Body[syntax.MissingMember]) {
	first := c.once("missing", keyword)
	for m := range members.All() {
		if m.AtMost != nil {
			if c.net.MaxMissing = new(c.whole(m.AtMost, 0, math.MaxInt32, "the limit on gaps")); first {
				c.once("the limit on gaps", m.At)
			}
			continue
		}
		for n := range m.Sentinels.All() {
			c.net.Sentinels = append(c.net.Sentinels, c.moderate(n, "a sentinel"))
		}
	}
}
