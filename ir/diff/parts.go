// Package diff says how one net differs from another: in its interface, in its parts, and in its
// answers on some rows. Package verify decides whether two nets answer all rows alike.
package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/internal/compat"
	"github.com/lsnnc/lsnnc/ir"
)

// Interface returns a phrase for each difference in what a caller of the nets depends on: inputs,
// categories, classes, their numbers, and the handling of gaps.
func Interface(old, new *ir.Net) []string { return compat.Changes(old, new) }

// A Change is a part that one net lacks, or that the two have in different forms.
type Change struct {
	// Section is "net", "rules" or "neuron CLASS".
	Section string `json:"section"`

	// Old and New spell the part much as the language does. One is empty if the part came or went.
	Old string `json:"old,omitempty"`
	New string `json:"new,omitempty"`

	// Points is by how much a base or a weight rose.
	Points int64 `json:"points,omitempty"`
}

// Parts returns the changes section by section, with the weightiest of each first. It matches parts by
// name, or else by their tests. The order of dendrites, and of the tests in one, does not count.
func Parts(old, new *ir.Net) []Change {
	before, after := partsOf(old), partsOf(new)
	var changes []Change
	for _, is := range after.list {
		if was := before.take(is.key); was == nil {
			changes = append(changes, Change{is.section, "", is.text(), is.points})
		} else if was.points != is.points || was.form != is.form {
			changes = append(changes, Change{is.section, was.text(), is.text(), is.points - was.points})
		}
	}
	for _, was := range before.list {
		if before.take(was.key) != nil {
			changes = append(changes, Change{was.section, was.text(), "", -was.points})
		}
	}
	if was, is := sharedRules(before, after), sharedRules(after, before); !slices.Equal(was, is) {
		changes = append(changes, Change{Section: "rules", Old: "in the order " + strings.Join(was, ", "), New: "in the order " + strings.Join(is, ", ")})
	}
	places := maps.Clone(before.sections)
	maps.Copy(places, after.sections)
	slices.SortStableFunc(changes, func(c, d Change) int {
		return cmp.Or(cmp.Compare(places[c.Section], places[d.Section]), cmp.Compare(c.Section, d.Section),
			cmp.Compare(max(d.Points, -d.Points), max(c.Points, -c.Points)))
	})
	return changes
}

type key struct{ section, identity string }

// A part is a statement, a rule or a dendrite.
type part struct {
	key
	form       string // what it is, but for its points
	head, tail string // its spelling, around its points
	hasPoints  bool
	points     int64
}

func (p *part) text() string {
	if p.hasPoints {
		return fmt.Sprint(p.head, p.points, p.tail)
	}
	return p.head + p.tail
}

type parts struct {
	list     []*part
	byKey    map[key]*part
	sections map[string]int
	rules    []string // their identities, in order
}

// add sums the weights of equal dendrites.
func (ps *parts) add(p part) {
	for ps.byKey[p.key] != nil {
		if p.hasPoints {
			ps.byKey[p.key].points += p.points
			return
		}
		p.identity += " again"
	}
	if _, known := ps.sections[p.section]; !known {
		ps.sections[p.section] = len(ps.sections)
	}
	ps.list, ps.byKey[p.key] = append(ps.list, &p), &p
}

func (ps *parts) take(k key) *part {
	defer delete(ps.byKey, k)
	return ps.byKey[k]
}

func (ps *parts) statement(section, identity, text string) {
	ps.add(part{key: key{section, identity}, form: text, head: text})
}

func sharedRules(ps, other *parts) []string {
	return slices.DeleteFunc(slices.Clone(ps.rules), func(rule string) bool { return !slices.Contains(other.rules, rule) })
}

func partsOf(net *ir.Net) *parts {
	ps := &parts{byKey: map[key]*part{}, sections: map[string]int{"net": 0, "rules": 1}}
	words, classes := dsl.NewWording(net), net.Classes()
	if net.Softmax != nil {
		ps.statement("net", "scale", fmt.Sprint("probabilities scale ", net.Softmax.Scale))
		for j, offset := range net.Softmax.Offsets {
			if offset != 0 {
				ps.statement("net", "offset "+classes[j], fmt.Sprint("probabilities offset ", classes[j], " ", offset))
			}
		}
	}
	if m := net.Membership; m != nil {
		ps.statement("net", "membership", fmt.Sprintf("membership [%v, %v]", m.Lo, m.Hi))
	}
	if net.Table != nil && len(net.Table.Missing) > 0 {
		ps.statement("net", "missing", fmt.Sprintf("table missing %q", net.Table.Missing))
	}
	if net.Otherwise != nil {
		ps.statement("net", "otherwise", "otherwise "+*net.Otherwise)
	}
	for r, def := range net.Defs {
		if def.Name != "" {
			ps.statement("net", "let "+def.Name, "let "+def.Name+" = "+words.Definition(ir.Ref(r)))
		}
	}
	for i := range net.Rules {
		rule := &net.Rules[i]
		p := blockPart(words, "rules", "rule "+classes[rule.Class], &rule.Block)
		ps.add(p)
		ps.rules = append(ps.rules, cmp.Or(rule.Name, p.form))
	}
	for j := range net.Neurons {
		neuron := &net.Neurons[j]
		section := "neuron " + neuron.Name
		ps.statement(section, "join", inhibitory(&neuron.Block)+section+joinWords[neuron.Join])
		if neuron.Join == ir.Sum {
			ps.add(part{key: key{section, "base"}, head: "base ", hasPoints: true, points: int64(neuron.Weight)})
		}
		if neuron.Recall != nil {
			ps.statement(section, "recall", fmt.Sprint("recall ", neuron.Recall))
		}
		for k := range neuron.Blocks {
			ps.add(blockPart(words, section, "dendrite", &neuron.Blocks[k]))
		}
	}
	return ps
}

var joinWords = [...]string{ir.Min: "", ir.Max: " any", ir.Sum: " sum"}

func inhibitory(b *ir.Block) string {
	if b.Inhibitory {
		return "inhibitory "
	}
	return ""
}

func blockPart(words *dsl.Wording, section, keyword string, b *ir.Block) part {
	members := words.Members(b)
	body := func() string { return joinWords[b.Join] + " { " + strings.Join(members, "; ") + " }" }
	p := part{head: strings.TrimSpace(inhibitory(b) + keyword + " " + b.Name), tail: body(), hasPoints: b.Adds, points: int64(b.Weight)}
	if b.Adds {
		p.head += " adds "
	}
	slices.Sort(members)
	p.form = p.head + body()
	if p.key = (key{section, p.form}); b.Name != "" {
		p.identity = "named " + b.Name
	}
	return p
}
