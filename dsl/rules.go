package dsl

import (
	"slices"
	"strings"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
	"github.com/lsnnc/lsnnc/ir"
)

// A comment at the end of a rule's first line says where the rule came from. Deleting it makes the
// rule a person's own.
const (
	trainedComment = "# from training; train --rules does not copy it"
	copiedComment  = "# from --rules"
)

// The names of the rules with which trainers reject rows unlike their data.
const (
	RuleOutOfRange     = "out_of_range"
	RuleUnseenCategory = "unseen_category"
	RuleUnfamiliar     = "unfamiliar"
)

// isTrainers reports whether a rule in a net that has just been trained is the trainer's own.
func isTrainers(net *ir.Net, rule *ir.Rule) bool {
	switch rule.Name {
	case "":
		return net.Table != nil && rule.Inhibitory && rule.Class == net.OtherwiseClass()
	case RuleOutOfRange, RuleUnseenCategory, RuleUnfamiliar:
		return net.Table != nil
	}
	return false
}

// A Text is the contents of a .lnn file, and the name by which errors call it.
type Text struct {
	Name   string
	Source []byte
}

// Rules are hand-written rules on their way into a newly trained net. A nil *Rules has none.
type Rules struct {
	files []*ruleFile
	order []*entry
	ahead int // how many of them stand ahead of the trainer's own rules
}

// A ruleFile is a net, or rules alone.
type ruleFile struct {
	*source.File
	alone    bool
	basis    *ir.Net              // whose inputs the rules were written for, or nil
	inputs   map[string]*ir.Input // of the basis
	outcomes []string
	entries  []*entry
}

// An entry is a let or a rule.
type entry struct {
	file   *ruleFile
	at     source.Span
	isRule bool
	name   mention // zero for a rule without one
	uses   []use
	remark string // the comment that ends its first line
	chosen bool
}

// ReadRules gathers the rules for a net that is to be trained. Either text may be nil.
//
// Given holds rules and lets alone, or is a whole net. Previous is the net that is being trained
// again. Its rules stay, but for those that given replaces: the ones that came from such a file,
// and any with the same name or the same words. A trainer's own rules stay behind.
func ReadRules(given, previous *Text) (*Rules, error) {
	fresh, err := readRuleFile(given)
	if err != nil {
		return nil, err
	}
	if given != nil && !slices.ContainsFunc(fresh.entries, func(e *entry) bool { return e.isRule }) {
		return nil, Diagnostics{{File: given.Name, Message: "the file has no rule blocks"}}
	}
	old, err := readRuleFile(previous)
	if err != nil {
		return nil, err
	}
	replacing := map[string]bool{}
	for _, e := range fresh.entries {
		if e.chosen {
			replacing[e.identity()] = true
		}
	}
	trainers := slices.IndexFunc(old.entries, func(e *entry) bool { return e.isRule && !e.chosen })
	if trainers < 0 {
		trainers = len(old.entries)
	}
	place, replaced := trainers, false
	for i, e := range old.entries {
		if e.chosen && given != nil && (strings.HasSuffix(e.remark, copiedComment) || replacing[e.identity()]) {
			e.chosen, place, replaced = false, min(place, i), true
		}
	}
	if fresh.alone && replaced {
		fresh.basis, fresh.inputs = old.basis, old.inputs // the rules have been in force there
	}
	fresh.chooseLets()
	old.chooseLets()
	unchosen := func(e *entry) bool { return !e.chosen }
	ahead := slices.DeleteFunc(slices.Concat(old.entries[:place], fresh.entries, old.entries[place:trainers]), unchosen)
	r := &Rules{order: slices.DeleteFunc(slices.Concat(ahead, old.entries[trainers:]), unchosen), ahead: len(ahead)}
	for _, e := range r.order {
		if !slices.Contains(r.files, e.file) {
			r.files = append(r.files, e.file)
		}
	}
	return r, nil
}

func readRuleFile(text *Text) (*ruleFile, error) {
	if text == nil {
		return &ruleFile{}, nil
	}
	f, err := newFile(text.Name, text.Source)
	if err != nil {
		return nil, err
	}
	// Names are checked later, against the new net.
	f.Lenient = true
	c := newChecker(f)
	c.netOrRules()
	if err := errorsOf(f); err != nil {
		return nil, err
	}
	file := &ruleFile{File: f, alone: len(c.net.Inputs) == 0}
	if !file.alone {
		file.basis, file.inputs, file.outcomes = c.net, inputsByName(c.net), c.net.RuleClasses
	}
	for _, m := range c.outcomes {
		file.outcomes = append(file.outcomes, m.name)
	}
	for s := range syntax.NetOrRules(f) {
		e := &entry{file: file, at: s.At}
		switch {
		case s.Let != nil:
			e.name = mentionOf(&s.Let.Name)
		case s.Block == nil || s.Block.Head.Keyword == syntax.Neuron:
			continue
		default:
			e.isRule, e.remark = true, strings.TrimSpace(f.Slice(syntax.Remark(f, s.At.Start)))
			if e.chosen = !strings.Contains(e.remark, trainedComment); s.Block.Head.Rule != nil {
				e.name = mentionOf(s.Block.Head.Rule)
			}
		}
		e.uses = usesIn(s)
		file.entries = append(file.entries, e)
	}
	return file, errorsOf(f)
}

func (e *entry) identity() string {
	if e.name.name != "" {
		return "named " + e.name.name
	}
	return syntax.Words(e.file.File, e.at)
}

// chooseLets chooses the lets that the chosen rules need.
func (f *ruleFile) chooseLets() {
	needed := map[string]bool{}
	for _, e := range slices.Backward(f.entries) {
		if e.chosen = e.chosen || !e.isRule && needed[e.name.name]; e.chosen {
			for _, u := range e.uses {
				needed[u.name] = true
			}
		}
	}
}

// Without returns a copy of a net that lacks these rules, which it knows by their places in the text.
func (r *Rules) Without(net *ir.Net) *ir.Net {
	own := map[ir.Pos]bool{}
	for _, e := range r.order {
		own[e.file.Pos(e.at.Start)] = e.isRule
	}
	bare := net.Clone()
	bare.Rules = slices.DeleteFunc(bare.Rules, func(rule ir.Rule) bool { return own[rule.Pos] })
	bare.DropUnusedDefs()
	return bare
}

// Len is the number of rules.
func (r *Rules) Len() (n int) {
	if r == nil {
		return 0
	}
	for _, e := range r.order {
		if e.isRule {
			n++
		}
	}
	return n
}
