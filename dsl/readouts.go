package dsl

import (
	"math"

	"github.com/lsnnc/lsnnc/ir"
)

// readouts holds the statements that say how to use a net, until its neurons are known.
type readouts struct {
	seen    map[string]token // the statements that may stand only once
	offsets []offset
	outputs map[string]token
	recalls []recalled // one for each neuron
	images  [2]*ir.Image
}

type offset struct {
	class mention
	value float64
}

func newReadouts() readouts {
	return readouts{seen: map[string]token{}, outputs: map[string]token{}}
}

// once reports whether a statement is the first of its kind.
func (c *checker) once(what string, at token) bool {
	earlier, repeated := c.seen[what]
	if repeated {
		c.redeclared(what, at, earlier)
	} else {
		c.seen[what] = at
	}
	return !repeated
}

func (c *checker) table(keyword token) {
	first := c.once("table", keyword)
	table, labelled := &ir.Table{}, false
	var ph phrase
	for c.nextMember(&ph, keyword) {
		switch m := c.tableMembers.parse(c.parser, &ph); {
		case m == nil:
			c.skipMembers(&ph)
		case m.Label != nil:
			table.Label, labelled = c.column(&ph, m.Label), true
			if first {
				c.once("the label", ph.tokens[0])
			}
		case m.Ignored != nil:
			table.Ignored = append(table.Ignored, c.column(&ph, m.Ignored))
		case m.Missing != nil:
			c.eachName(ph.at(m.Missing), func(word string, _ token) { table.Missing = append(table.Missing, word) })
		default:
			table.Headerless = table.Headerless || m.Headerless
			table.FoldCase = table.FoldCase || m.Caseless
		}
	}
	if !labelled {
		c.errorf(keyword, `a table needs its label, as in "label species at 5"`)
	}
	c.net.Table = table
}

func (c *checker) column(ph *phrase, col *column) ir.Column {
	name, _ := c.nameOf(ph, &col.Name)
	return ir.Column{Name: name, Index: c.whole(ph.at(col.Place), 1, math.MaxInt32, "a column's place") - 1}
}

func (c *checker) probabilities(keyword token) {
	first := c.once("probabilities", keyword)
	c.net.Softmax = &ir.Softmax{Scale: 1}
	var ph phrase
	for c.nextMember(&ph, keyword) {
		switch m := c.probabilityMembers.parse(c.parser, &ph); {
		case m == nil:
			c.skipMembers(&ph)
		case !first:
		case m.Scale != nil:
			c.once("the scale", ph.tokens[0])
			c.net.Softmax.Scale = c.positive(&ph, m.Scale, "the scale")
		default:
			name, at := c.nameOf(&ph, m.Class)
			c.offsets = append(c.offsets, offset{mention{name, at}, c.moderate(&ph, m.Offset, "an offset")})
		}
	}
}

func (c *checker) membership(ph *phrase, i *interval) {
	c.once("membership", ph.tokens[0])
	scores := c.interval(ph, i)
	if scores.Lo == scores.Hi || math.IsInf(scores.Hi-scores.Lo, 1) {
		c.errorf(i.extent(ph), "membership needs a finite interval of some width")
	}
	c.net.Membership = &scores
}

func (c *checker) finishReadouts() {
	given := map[int]token{}
	for _, o := range c.offsets {
		class, ok := c.class(o.class)
		earlier, repeated := given[class]
		switch {
		case !ok:
		case class >= len(c.net.Neurons):
			c.errorf(o.class.at, "the otherwise class has no score, so it has no offset")
		case repeated:
			c.redeclared("the offset of "+cite(o.class.name), o.class.at, earlier)
		default:
			if c.net.Softmax.Offsets == nil {
				c.net.Softmax.Offsets = make([]float64, len(c.net.Neurons))
			}
			given[class], c.net.Softmax.Offsets[class] = o.class.at, o.value
		}
	}
	c.finishMemory()
}
