package dsl

import "github.com/lsnnc/lsnnc/ir"

func (c *checker) declareInputs(keyword, items token) {
	if c.afterInputs != nil {
		c.errorf(keyword, "the inputs come straight after the version").note(*c.afterInputs, "move them above this")
	}
	var ph phrase
	for s := within(c.text, items); c.nextItem(&s, &ph); {
		if in := c.inputs.parse(c.parser, &ph); in != nil {
			c.declareInput(&ph, in)
		}
	}
}

func (c *checker) declareInput(ph *phrase, in *input) {
	name, at := c.nameOf(ph, &in.Name.Name)
	s := &symbol{name: name, at: at, ref: ir.Ref(len(c.net.Inputs)), array: c.arrayLength(ph, &in.Name)}
	if !c.hasRoom(len(c.net.Inputs)+max(1, s.array), "inputs", at) {
		return
	}
	declared := ir.Input{Name: name}
	if in.Categories != nil {
		declared.Categories, s.codes = c.categories(ph.at(in.Categories))
		if s.array > 0 {
			c.errorf(at, "an array holds numbers, so it cannot have categories")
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
		c.addInput(declared, at)
	} else {
		c.net.Arrays = append(c.net.Arrays, ir.Array{Name: name, First: int(s.ref), Len: s.array})
	}
	for i := range s.array {
		// An element's name is taken too, as a column of data may have it.
		element := ir.ElementName(name, i)
		c.declare(&symbol{name: element, at: at, ref: s.ref + ir.Ref(i)})
		c.addInput(ir.Input{Name: element}, at)
	}
	spread := c.spread(ph, in)
	standIn, hasStandIn := c.standIn(ph, in, s)
	for i := int(s.ref); i < len(c.net.Inputs); i++ {
		c.net.Inputs[i].Spread = spread
		if hasStandIn {
			c.net.Inputs[i].StandIn = new(standIn)
		}
	}
}

func (c *checker) spread(ph *phrase, in *input) float64 {
	switch {
	case in.Spread == nil:
	case in.Categories != nil:
		c.errorf(in.Spread.extent(ph), "a categorical input has no spread")
	case c.positive(ph, in.Spread, "a spread") > 0:
		return c.moderate(ph, in.Spread, "a spread")
	}
	return 0
}

func (c *checker) addInput(in ir.Input, at token) {
	c.define(ir.Def{Pos: c.pos(at.start), Expr: ir.Read(len(c.net.Inputs))})
	c.net.Inputs = append(c.net.Inputs, in)
}

// hasRoom stops the reading if there are too many inputs or outputs.
func (c *checker) hasRoom(count int, what string, at token) bool {
	if count > ir.MaxInputs {
		c.refuse(at, "a net has at most %d %s", ir.MaxInputs, what)
	}
	return count <= ir.MaxInputs
}

// maxArrayName keeps one short line from standing for gigabytes of elements' names.
const maxArrayName = 1000

// arrayLength is the length in a declaration, or 0 if it is not of an array.
func (c *checker) arrayLength(ph *phrase, r *reference) int {
	switch {
	case r.Category != nil:
		c.errorf(ph.at(r.Category.Text), "an array's length is a number")
	case r.Index != nil && len(c.spelling(ph.at(r.Name.Text))) > maxArrayName:
		c.errorf(ph.at(r.Name.Text), "an array's name has at most %d bytes", maxArrayName)
	case r.Index != nil:
		return c.whole(ph.at(r.Index), 1, ir.MaxInputs, "an array's length")
	}
	return 0
}

func (c *checker) categories(list token) (names []string, codes map[string]int) {
	codes = map[string]int{ir.OtherCategory: 0}
	places := []token{{}}
	c.eachName(list, func(name string, at token) {
		switch code, seen := codes[name]; {
		case name == ir.OtherCategory:
			c.errorf(at, "every categorical input has the category %q without listing it", name)
		case seen:
			c.redeclared("the category "+cite(name), at, places[code])
		case len(names) == ir.MaxCategories:
			c.refuse(at, "an input has at most %d categories", ir.MaxCategories)
		default:
			names, places = append(names, name), append(places, at)
			codes[name] = len(names)
		}
	})
	if c.isEmpty(list) {
		c.errorf(list, "a categorical input needs a category")
	}
	return names, codes
}

func (c *checker) isEmpty(list token) bool {
	s := within(c.text, list)
	return s.plain().kind == endOfText
}

func (c *checker) standIn(ph *phrase, in *input, s *symbol) (value float64, ok bool) {
	switch {
	case in.StandIn != nil && s.codes == nil:
		return c.moderate(ph, in.StandIn, "a stand-in"), true
	case in.Category != nil && s.codes != nil:
		code, ok := c.category(ph.at(in.Category.Text), s)
		return float64(code), ok
	case in.StandIn != nil:
		c.errorf(in.StandIn.extent(ph), "the stand-in of a categorical input is one of its categories, or other")
	case in.Category != nil:
		c.errorf(ph.at(in.Category.Text), "the stand-in of a numeric input is a number")
	}
	return 0, false
}
