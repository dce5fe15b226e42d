package dsl

import (
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// fenceComment ends the first line of a rule that a trainer made. Such a rule describes the old data, so
// AddRules leaves it behind. Deleting the comment makes the rule a person's own.
const fenceComment = "# from training; train --rules does not copy it"

// isFence reports whether a rule has the form in which trainers reject rows unlike their data.
func isFence(net *ir.Net, rule *ir.Rule) bool {
	return net.Table != nil && rule.Inhibitory && rule.Name == "" && rule.Class == net.OtherwiseClass()
}

// AddRules copies the rule blocks of a file into a net's text, ahead of any rule that the net has.
// Their comments come too, as do the lets that they need, renamed where the net uses the name.
//
// The file may hold rules and lets alone, or be a whole net, such as the one that is being trained
// again. A trainer's own rule in it is left behind. Errors point into the file.
func AddRules(net []byte, rulesName string, rules []byte) ([]byte, error) {
	target, err := newFile("net", net)
	if err != nil {
		return nil, err
	}
	host := newChecker(target)
	host.wholeNet()
	if err := host.verify(); err != nil {
		return nil, err
	}
	source, err := newFile(rulesName, rules)
	if err != nil {
		return nil, err
	}
	d, err := readDonor(source)
	if err != nil {
		return nil, err
	}
	if err := d.choose(host); err != nil {
		return nil, err
	}

	at := len(target.text)
	for _, s := range outline(target) {
		if s.isBlock {
			at = commentAbove(target.text, s.start)
			break
		}
	}
	d.out = slices.Clone(target.text[:at])
	d.writeChosen()
	d.out = append(d.out, target.text[at:]...)
	return d.verified()
}

// An entry is a let, a rule or a neuron of a file.
type entry struct {
	token
	isBlock, isRule bool
	name            token // of a let
	chosen          bool
}

// outline lists the entries of a file whose syntax is right.
func outline(f *file) (entries []entry) {
	var ph phrase
	for p := newParser(f); p.nextStatement(&ph); {
		switch s, whole := p.statements.parse(p, &ph), p.skipMembers(&ph); {
		case s.Let != nil:
			entries = append(entries, entry{token: whole, name: ph.at(s.Let.Name.Text)})
		case s.Block != nil:
			entries = append(entries, entry{token: whole, isBlock: true, isRule: s.Block.keyword(&ph).kind != wordNeuron})
		}
	}
	return entries
}
