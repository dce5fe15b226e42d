package dsl

import (
	"slices"
	"strconv"

	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
	"github.com/lsnnc/lsnnc/ir"
)

// A declaration is one item of an input or an output statement: a single name, or an array.
type declaration struct {
	name         string
	first, array int
}

func declarations(n int, name func(int) string, arrays []ir.Array) (all []declaration) {
	for i := 0; i < n; i++ {
		if len(arrays) > 0 && arrays[0].First == i {
			all = append(all, declaration{arrays[0].Name, i, arrays[0].Len})
			i, arrays = i+arrays[0].Len-1, arrays[1:]
		} else {
			all = append(all, declaration{name(i), i, 0})
		}
	}
	return all
}

func (p *printer) declaration(d declaration) {
	if d.array > 0 {
		p.write(ir.ElementName(syntax.Quote(d.name), d.array))
	} else {
		p.write(syntax.Quote(d.name))
	}
}

// inputs puts bare names together, and gives each other input a line.
func (p *printer) inputs() {
	hasMore := func(d declaration) bool {
		in := p.net.Inputs[d.first]
		return in.Alias != "" || in.Categorical() || in.StandIn != nil || in.Spread != 0 || in.Range != nil
	}
	rest := declarations(len(p.net.Inputs), func(i int) string { return p.net.Inputs[i].Name }, p.arrays)
	for len(rest) > 0 {
		n := slices.IndexFunc(rest, hasMore)
		if n < 0 {
			n = len(rest)
		}
		p.line(0, "input ")
		p.fill(max(n, 1), func(i int) { p.declaration(rest[i]) })
		if n == 0 {
			p.attributes(p.net.Inputs[rest[0].first])
		}
		rest = rest[max(n, 1):]
	}
}

func (p *printer) attributes(in ir.Input) {
	if in.Alias != "" {
		p.write(" as ", syntax.Quote(in.Alias))
	}
	if in.Categorical() {
		p.write(" in (")
		p.names(in.Categories)
		p.write(")")
	}
	if in.Other != "" {
		p.write(" otherwise ", syntax.Quote(in.Other))
	}
	if in.Range != nil {
		p.write(" range ")
		p.interval(*in.Range)
	}
	if in.Spread != 0 {
		p.write(" spread ")
		p.number(in.Spread)
	}
	if in.StandIn == nil {
		return
	}
	p.write(" missing ")
	if in.Categorical() {
		p.write(syntax.Quote(in.Category(int(*in.StandIn))))
	} else {
		p.number(*in.StandIn)
	}
}

func (p *printer) memory() {
	memory := p.net.Memory
	if memory == nil {
		return
	}
	outputs := declarations(len(memory.Outputs), func(i int) string { return memory.Outputs[i] }, memory.Arrays)
	p.line(0, "output ")
	p.fill(len(outputs), func(i int) { p.declaration(outputs[i]) })
	for side, im := range [2]*ir.Image{memory.KeyImage, memory.ValueImage} {
		if im == nil {
			continue
		}
		p.line(0, imageStatements[side], " width ")
		p.integer(im.Width)
		p.write(" height ")
		p.integer(im.Height)
		if im.Channels != 1 {
			p.write(" channels ")
			p.integer(im.Channels)
		}
	}
}

func (p *printer) classes() {
	p.line(0, "classes ")
	p.names(p.net.Classes())
	named := answeredByName(p.net)
	first := len(p.net.Classes()) - len(p.net.RuleClasses)
	var outcomes []string
	for i, class := range p.net.RuleClasses {
		if !named[first+i] {
			outcomes = append(outcomes, class)
		}
	}
	if outcomes != nil {
		p.line(0, "outcomes ")
		p.names(outcomes)
	}
	if last := len(p.net.Neurons) - 1; last >= 0 && (named[last] || last == p.net.OtherwiseClass()) {
		p.line(0, "neurons ") // since the last one's class would still exist in a file that had lost it
		p.integer(last + 1)
	}
	if otherwiseLeads(p.net) {
		p.otherwise()
	}
}

func (p *printer) gaps() {
	if len(p.net.Sentinels) == 0 && p.net.MaxMissing == nil {
		return
	}
	p.line(0, "missing {")
	if sentinels := p.net.Sentinels; len(sentinels) > 0 {
		p.line(indentStep, "sentinels (")
		p.fill(len(sentinels), func(i int) { p.number(sentinels[i]) })
		p.write(")")
	}
	if p.net.MaxMissing != nil {
		p.line(indentStep, "at most ")
		p.integer(*p.net.MaxMissing)
	}
	p.line(0, "}")
}

func (p *printer) provenance() {
	from := p.net.Provenance
	if from == nil {
		return
	}
	p.line(0, "trained {")
	if from.Flags != "" {
		p.line(indentStep, "flags ", strconv.Quote(from.Flags))
	}
	if from.Data != "" {
		p.line(indentStep, "data ", strconv.Quote(from.Data))
	}
	p.line(0, "}")
}

func (p *printer) table() {
	table := p.net.Table
	if table == nil {
		return
	}
	p.line(0, "table {")
	column := func(keyword string, c ir.Column) {
		p.line(indentStep, keyword, syntax.Quote(c.Name), " at ")
		p.integer(c.Index + 1)
	}
	column("label ", table.Label)
	for _, c := range table.Ignored {
		column("ignore ", c)
	}
	if len(table.Missing) > 0 {
		p.line(indentStep, "missing (")
		p.names(table.Missing)
		p.write(")")
	}
	switch table.Decimal {
	case '.':
		p.line(indentStep, "decimal point")
	case ',':
		p.line(indentStep, "decimal comma")
	}
	if table.Headerless {
		p.line(indentStep, "headerless")
	}
	if table.FoldCase {
		p.line(indentStep, "caseless")
	}
	p.line(0, "}")
}

func (p *printer) probabilities() {
	if softmax := p.net.Softmax; softmax != nil {
		p.line(0, "probabilities {")
		p.line(indentStep, "scale ")
		p.number(softmax.Scale)
		for j, offset := range softmax.Offsets {
			p.line(indentStep, "offset ", syntax.Quote(p.net.Neurons[j].Name), " ")
			p.number(offset)
		}
		p.line(0, "}")
	}
}

func (p *printer) membership() {
	if p.net.Membership != nil {
		p.line(0, "membership ")
		p.interval(*p.net.Membership)
	}
}
