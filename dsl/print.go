package dsl

import (
	"slices"
	"strconv"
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
	for _, section := range []func(){p.inputs, p.gaps, p.memory, p.classes, p.table, p.provenance, p.readouts, p.lets} {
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
	if net.Otherwise != nil && !otherwiseLeads(net) {
		p.paragraph()
		p.otherwise()
	}
	return append(p.text, '\n')
}

// otherwiseLeads reports whether "otherwise" must precede the neurons, since its class would still
// exist in a file that had lost it.
func otherwiseLeads(net *ir.Net) bool {
	return len(net.Neurons) > 0 && net.Otherwise != nil && (net.OtherwiseClass() < len(net.Neurons) || namedRuleAnswersOtherwise(net))
}

func namedRuleAnswersOtherwise(net *ir.Net) bool {
	class := net.OtherwiseClass()
	return slices.ContainsFunc(net.Rules, func(r ir.Rule) bool { return r.Name != "" && r.Class == class })
}

func (p *printer) otherwise() {
	if len(p.net.Neurons) == 0 && namedRuleAnswersOtherwise(p.net) {
		p.line(0, "otherwise ", strconv.Quote(*p.net.Otherwise)) // so that no shorter name can end the file
	} else {
		p.line(0, "otherwise ", quote(*p.net.Otherwise))
	}
}
