package dsl

import (
	"slices"
	"strings"

	"github.com/lsnnc/lsnnc/ir"
)

// Print writes a net that passes [ir.Net.Verify] as text that [Parse] reads back to the same
// scores, and that [Format] leaves alone. Each comment becomes a line below the version.
//
// Everything but the neurons comes first, with a list of the classes, so that a file that is cut
// short anywhere is refused.
func Print(net *ir.Net, comment ...string) []byte {
	p := newPrinter(net)
	p.write("lnn ", version)
	p.paragraph()
	for _, text := range comment {
		for line := range strings.SplitSeq(strings.TrimRight(text, "\n"), "\n") {
			p.line(0, strings.TrimRight("# "+printable(line), " "))
		}
	}
	for _, section := range []func(){p.inputs, p.memory, p.classes, p.table, p.readouts, p.lets} {
		p.paragraph()
		section()
	}
	classes := net.Classes()
	for i := range net.Rules {
		p.paragraph()
		p.rule(&net.Rules[i], classes)
	}
	for i := range net.Neurons {
		p.paragraph()
		p.neuron(&net.Neurons[i])
	}
	if net.Otherwise != nil {
		p.paragraph()
		p.line(0, "otherwise ", quote(*net.Otherwise))
	}
	return append(p.text, '\n')
}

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
		p.write(ir.ElementName(quote(d.name), d.array))
	} else {
		p.write(quote(d.name))
	}
}

// inputs puts bare names together, and gives each other input a line.
func (p *printer) inputs() {
	hasMore := func(d declaration) bool {
		in := p.net.Inputs[d.first]
		return in.Categorical() || in.StandIn != nil || in.Spread != 0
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
	if in.Categorical() {
		p.write(" in (")
		p.names(in.Categories)
		p.write(")")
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
		p.write(quote(in.Category(int(*in.StandIn))))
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
}

func (p *printer) table() {
	table := p.net.Table
	if table == nil {
		return
	}
	p.line(0, "table {")
	column := func(keyword string, c ir.Column) {
		p.line(indentStep, keyword, quote(c.Name), " at ")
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
	if table.Headerless {
		p.line(indentStep, "headerless")
	}
	if table.FoldCase {
		p.line(indentStep, "caseless")
	}
	p.line(0, "}")
}

func (p *printer) readouts() {
	if softmax := p.net.Softmax; softmax != nil {
		p.line(0, "probabilities {")
		p.line(indentStep, "scale ")
		p.number(softmax.Scale)
		for j, offset := range softmax.Offsets {
			p.line(indentStep, "offset ", quote(p.net.Neurons[j].Name), " ")
			p.number(offset)
		}
		p.line(0, "}")
	}
	if p.net.Membership != nil {
		p.paragraph()
		p.line(0, "membership ")
		p.interval(*p.net.Membership)
	}
}
