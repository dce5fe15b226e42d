package dsl

import (
	"math"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
	"github.com/lsnnc/lsnnc/ir"
)

// readouts holds the statements that say how to use a net, until its neurons are known.
type readouts struct {
	seen    map[string]source.Span // the statements that may stand only once
	offsets []offset
	outputs map[string]source.Span
	recalls []recalled // one for each neuron
	images  [2]*ir.Image
}

type offset struct {
	class mention
	value float64
}

func newReadouts() readouts {
	return readouts{seen: map[string]source.Span{}, outputs: map[string]source.Span{}}
}

// once reports whether a statement is the first of its kind.
func (c *checker) once(what string, at source.Span) bool {
	earlier, repeated := c.seen[what]
	if repeated {
		c.redeclared(what, at, earlier)
	} else {
		c.seen[what] = at
	}
	return !repeated
}

func (c *checker) table(keyword source.Span, members *syntax.Body[syntax.TableMember]) {
	first := c.once("table", keyword)
	table, labelled := &ir.Table{}, false
	for m := range members.All() {
		switch {
		case m.Label != nil:
			if table.Label, labelled = c.column(m.Label), true; first {
				c.once("the label", c.word(m))
			}
		case m.Ignored != nil:
			table.Ignored = append(table.Ignored, c.column(m.Ignored))
		case m.Missing != nil:
			for word := range m.Missing.All() {
				table.Missing = append(table.Missing, mentionOf(word).name)
			}
		case m.Decimal != "":
			if table.Decimal = decimalMarks[m.Decimal]; first {
				c.once("the decimal mark", c.word(m))
			}
		default:
			table.Headerless = table.Headerless || m.Headerless
			table.FoldCase = table.FoldCase || m.Caseless
		}
	}
	if !labelled {
		c.Errorf(keyword, `a table needs its label, as in "label species at 5"`)
	}
	c.net.Table = table
}

var decimalMarks = map[string]rune{"point": '.', "comma": ','}

func (c *checker) column(column *syntax.Column) ir.Column {
	return ir.Column{Name: mentionOf(&column.Name).name, Index: c.whole(&column.Place, 1, math.MaxInt32, "a column's place") - 1}
}

func (c *checker) provenance(keyword source.Span, members *syntax.Body[syntax.TrainedMember]) {
	first := c.once("trained", keyword)
	c.net.Provenance = &ir.Provenance{}
	for m := range members.All() {
		switch {
		case !first:
		case m.Flags != nil:
			c.once("flags", c.word(m))
			c.net.Provenance.Flags = mentionOf(m.Flags).name
		default:
			c.once("data", c.word(m))
			c.net.Provenance.Data = mentionOf(m.Data).name
		}
	}
}

func (c *checker) probabilities(keyword source.Span, members *syntax.Body[syntax.ProbabilityMember]) {
	first := c.once("probabilities", keyword)
	c.net.Softmax = &ir.Softmax{Scale: 1}
	for m := range members.All() {
		switch {
		case !first:
		case m.Scale != nil:
			c.once("the scale", c.word(m))
			c.net.Softmax.Scale = c.positive(m.Scale, "the scale")
		default:
			c.offsets = append(c.offsets, offset{mentionOf(m.Class), c.moderate(m.Offset, "an offset")})
		}
	}
}

func (c *checker) membership(keyword source.Span, i *syntax.Interval) {
	c.once("membership", keyword)
	scores := c.interval(i)
	if scores.Lo == scores.Hi || math.IsInf(scores.Hi-scores.Lo, 1) {
		c.Errorf(i.Ends(), "membership needs a finite interval of some width")
	}
	c.net.Membership = &scores
}

func (c *checker) finishReadouts() {
	for _, what := range []string{"probabilities", "membership"} {
		if at, ok := c.seen[what]; ok && len(c.net.Neurons) == 0 {
			c.Errorf(at, "a net without neurons has no scores, and so no %s", what)
		}
	}
	given := map[int]source.Span{}
	for _, o := range c.offsets {
		class, ok := c.class(o.class, "")
		earlier, repeated := given[class]
		switch {
		case !ok:
		case class >= len(c.net.Neurons):
			c.Errorf(o.class.at, "a class without a neuron has no score, so it has no offset")
		case repeated:
			c.redeclared("the offset of "+source.Cite(o.class.name), o.class.at, earlier)
		default:
			if c.net.Softmax.Offsets == nil {
				c.net.Softmax.Offsets = make([]float64, len(c.net.Neurons))
			}
			given[class], c.net.Softmax.Offsets[class] = o.class.at, o.value
		}
	}
	c.finishMemory()
}
