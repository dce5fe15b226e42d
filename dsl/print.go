package dsl

import (
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
	"github.com/lsnnc/lsnnc/ir"
)

// Print writes a net that passes [ir.Net.Verify] as text that [Parse] reads back to the same
// scores, and that [Format] leaves alone. Each comment becomes a line below the version.
//
// Everything but the neurons comes first, with a list of the classes, so that a file that is cut
// short anywhere is refused.
func Print(net *ir.Net, comment ...string) []byte {
	p := newPrinter(net)
	p.text = make([]byte, 0, bytesPerEntry*listedEntries(net))
	p.head(comment)
	p.rules(net.Rules)
	return p.neurons()
}

// bytesPerEntry is room for a pixel's value in a list. The text of a memory is then never moved as it grows.
const bytesPerEntry = 6

func listedEntries(net *ir.Net) (entries int) {
	for _, def := range net.Defs {
		if metric, ok := def.Expr.(ir.Metric); ok {
			entries += len(metric.Point)
		}
	}
	if net.Memory != nil {
		entries += len(net.Neurons) * len(net.Memory.Outputs)
	}
	return entries
}

// head writes all that precedes the rules.
func (p *printer) head(comment []string) {
	p.write("lnn ", syntax.Version)
	p.paragraph()
	for _, text := range comment {
		for line := range strings.SplitSeq(strings.TrimRight(text, "\n"), "\n") {
			p.line(0, strings.TrimRight("# "+source.Printable(line), " "))
		}
	}
	for _, section := range []func(){p.inputs, p.gaps, p.memory, p.classes, p.table, p.provenance, p.probabilities, p.membership, p.lets} {
		p.paragraph()
		section()
	}
}

func (p *printer) rules(rules []ir.Rule) {
	classes := p.net.Classes()
	for i := range rules {
		p.paragraph()
		p.rule(&rules[i], classes)
	}
}

// neurons writes the rest of the file, and returns all of it.
func (p *printer) neurons() []byte {
	net := p.net
	for i := range net.Neurons {
		p.paragraph()
		p.neuron(&net.Neurons[i])
	}
	if net.Otherwise != nil && !otherwiseLeads(net) {
		p.paragraph()
		p.otherwise()
	}
	return append(p.text, '\n')
}

// otherwiseLeads reports whether "otherwise" must precede the neurons, since its class would still
// exist in a file that had lost it.
func otherwiseLeads(net *ir.Net) bool {
	return len(net.Neurons) > 0 && net.Otherwise != nil && (net.OtherwiseClass() < len(net.Neurons) || answeredByName(net)[net.OtherwiseClass()])
}

// answeredByName is the set of classes that named rules give.
func answeredByName(net *ir.Net) map[int]bool {
	classes := map[int]bool{}
	for _, rule := range net.Rules {
		if rule.Name != "" {
			classes[rule.Class] = true
		}
	}
	return classes
}

func (p *printer) otherwise() {
	if len(p.net.Neurons) == 0 && answeredByName(p.net)[p.net.OtherwiseClass()] {
		p.line(0, "otherwise ", strconv.Quote(*p.net.Otherwise)) // so that no shorter name can end the file
	} else {
		p.line(0, "otherwise ", syntax.Quote(*p.net.Otherwise))
	}
}
