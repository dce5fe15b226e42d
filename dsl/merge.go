package dsl

import (
	"bytes"
	"slices"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
	"github.com/lsnnc/lsnnc/ir"
)

// Print is [Print] with the rules ahead of the net's own, unless they stood behind those in the
// previous net. They bring their comments, the lets that they need, renamed where the net uses the
// name, and their new classes, which are numbered last.
// Where a rule reads "other", that gains the categories that the net has split from it.
//
// It fails, with errors that point into the rules' files, if a rule does not fit the net or would
// change its meaning. Several goroutines may call it at once.
func (r *Rules) Print(net *ir.Net, comment ...string) ([]byte, error) {
	if r.Len() == 0 {
		return Print(net, comment...), nil
	}
	whole := *net
	m := merger{printer: newPrinter(&whole), inputs: inputsByName(net), texts: map[*entry][]byte{}}
	m.taken = m.takenNames()
	var added []ir.Rule
	for _, f := range r.files {
		c, err := m.merge(f)
		if err != nil {
			return nil, err
		}
		whole.RuleClasses, added = c.net.RuleClasses, append(added, c.net.Rules...)
	}
	whole.Rules = append(added, net.Rules...) // for their names and classes alone

	m.head(comment)
	if err := m.copyEntries(r.order[:r.ahead]); err != nil {
		return nil, err
	}
	m.rules(net.Rules)
	if err := m.copyEntries(r.order[r.ahead:]); err != nil {
		return nil, err
	}
	return m.neurons(), nil
}

func (m *merger) copyEntries(entries []*entry) error {
	if len(entries) == 0 {
		return nil
	}
	var text []byte
	for _, e := range entries {
		text = append(append(text, m.texts[e]...), "\n\n"...)
	}
	f, err := newFile("rules", text)
	if err == nil {
		m.paragraph()
		m.line(0, string(bytes.TrimSpace(syntax.Format(f))))
	}
	return err
}

// A merger fits the statements of files of rules to the net that it prints.
type merger struct {
	*printer
	taken  map[string]bool // names, as they are spelled
	inputs map[string]*ir.Input
	texts  map[*entry][]byte
}

// merge checks a file's chosen statements against the net, and keeps the text that each has there.
func (m *merger) merge(rules *ruleFile) (*checker, error) {
	f := *rules.File
	f.Reporter = source.Reporter{}
	c := newChecker(&f)
	c.adopt(m.net)
	t := translator{checker: c, from: rules, merger: m, renamed: map[string]string{}, own: map[string]bool{}}
	for _, e := range rules.entries {
		if !e.isRule {
			t.own[syntax.Quote(e.name.name)] = true
		}
	}
	rest := rules.entries
	for s := range syntax.NetOrRules(&f) {
		if len(rest) == 0 {
			break
		}
		if e := rest[0]; e.at == s.At {
			if rest = rest[1:]; e.chosen {
				if e.isRule && e.name.name != "" && slices.ContainsFunc(m.net.Rules, func(r ir.Rule) bool { return r.Name == e.name.name }) {
					c.Errorf(e.name.at, "training makes a rule of this name, so give this one another")
				}
				m.texts[e] = t.translate(e)
				c.statement(s)
			}
		}
	}
	for _, class := range rules.outcomes {
		if slices.ContainsFunc(c.answers, func(m mention) bool { return m.name == class }) {
			c.outcomes = append(c.outcomes, mention{name: class})
		}
	}
	c.numberClasses()
	c.explainUnknown()
	c.resolveAnswers()
	return c, c.verify()
}
