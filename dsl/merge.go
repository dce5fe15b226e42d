package dsl

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
	"github.com/lsnnc/lsnnc/ir"
)

// Print is [Print] with the rules ahead of the net's own. They bring their comments, the lets that
// they need, renamed where the net uses the name, and their new classes, which are numbered last.
// Where a rule reads "other", that gains the categories that the net has split from it.
//
// It fails, with errors that point into the rules' files, if a rule does not fit the net or would
// change its meaning. Several goroutines may call it at once.
func (r *Rules) Print(net *ir.Net, comment ...string) ([]byte, error) {
	if r.Len() == 0 {
		return Print(net, comment...), nil
	}
	whole := *net
	m := merger{printer: newPrinter(&whole), texts: map[*entry][]byte{}}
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

	var rules []byte
	for _, e := range r.order {
		rules = append(append(rules, m.texts[e]...), "\n\n"...)
	}
	rules, err := Format("rules", rules)
	if err != nil {
		return nil, err
	}
	m.head(comment)
	m.paragraph()
	m.line(0, string(bytes.TrimSpace(rules)))
	return m.body(net.Rules), nil
}

// A merger fits the statements of files of rules to the net that it prints.
type merger struct {
	*printer
	taken map[string]bool // names, as they are spelled
	texts map[*entry][]byte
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

// A translator writes one file's statements so that they mean in the new net what they meant before.
type translator struct {
	*checker // over the new net
	from     *ruleFile
	merger   *merger
	own      map[string]bool   // the file's lets, as they are spelled
	renamed  map[string]string // each let so far, and its spelling in the new net
	lets     []byte            // that the statement in hand needs
}

func (t *translator) translate(e *entry) []byte {
	part := syntax.Comments(t.File, e.at)
	edit := syntax.NewEditor(t.File, part)
	t.lets = nil
	spelled := syntax.Quote(e.name.name)
	if !e.isRule && t.merger.taken[spelled] {
		spelled = t.freeName(e.name.name)
		edit.Replace(e.name.at, spelled)
	}
	mark := part.End + 1 // where the comment about its origin goes, if it gets one
	if e.isRule && t.from.alone && !strings.HasSuffix(e.remark, copiedComment) {
		mark = min(syntax.Remark(t.File, e.at.Start).End, part.End)
	}
	replace := func(at source.Span, text string) {
		if mark <= at.Start {
			edit.Insert(mark, "  "+copiedComment)
			mark = part.End + 1
		}
		edit.Replace(at, text)
	}
	for _, u := range e.uses {
		if name, isLet := t.renamed[u.name]; !isLet || u.allInputs {
			t.keepMeaning(u, replace)
		} else if name != syntax.Quote(u.name) {
			replace(u.at, name)
		}
	}
	replace(source.Span{Start: part.End, End: part.End}, "")
	if _, twice := t.renamed[e.name.name]; !e.isRule && !twice {
		t.renamed[e.name.name], t.merger.taken[spelled] = spelled, true
	}
	return append(t.lets, edit.Text()...)
}

func (t *translator) freeName(name string) string {
	for k := 1; ; k++ {
		free := syntax.Quote(name + "_" + strconv.Itoa(k))
		if k == 1 {
			free = syntax.Quote(name)
		}
		if !t.merger.taken[free] && !t.own[free] {
			t.merger.taken[free] = true
			return free
		}
	}
}
