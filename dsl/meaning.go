package dsl

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
	"github.com/lsnnc/lsnnc/ir"
)

// keepMeaning compares the inputs that a use reads with those that it was written for. It makes up
// for a difference through replace, or else reports it.
func (t *translator) keepMeaning(u use, replace func(source.Span, string)) {
	basis := t.from.basis
	if basis == nil {
		return
	}
	if u.allInputs && !slices.EqualFunc(basis.Inputs, t.net.Inputs, func(a, b ir.Input) bool { return a.Name == b.Name }) {
		t.Errorf(u.at, "this sums all inputs, and the net has other inputs than this file; give it a vector, as in E1(x, y)")
		return
	}
	for _, name := range t.from.columns(u) {
		was, is := t.from.inputs[name], t.merger.inputs[name]
		switch {
		case was == nil || is == nil || was.Categorical() != is.Categorical(): // the checker's to judge
		case !u.gapAware && was.StandIn != nil && is.StandIn != nil && !sameStandIn(was, is):
			t.Errorf(u.at, `this reads %s where %s is missing, and would now read %s; say what a gap does, with "or missing", or keep the stand-in`,
				standIn(was), source.Cite(name), standIn(is))
		case was.Categorical():
			t.keepCategories(u, was, is, replace)
		default:
			t.keepSentinels(u, name)
		}
	}
}

func standIn(in *ir.Input) string {
	if in.Categorical() {
		return spell(in.Category(int(*in.StandIn)))
	}
	var p page
	p.number(*in.StandIn)
	return string(p.text)
}

func sameStandIn(was, is *ir.Input) bool {
	if !was.Categorical() {
		return *was.StandIn == *is.StandIn
	}
	oldCode := 0
	if *is.StandIn != 0 {
		oldCode = 1 + slices.Index(was.Categories, is.Category(int(*is.StandIn)))
	}
	return oldCode == int(*was.StandIn)
}

// sentinels are the numbers that mean a gap, in a row or in the cells of a table.
func sentinels(net *ir.Net) []float64 {
	values := slices.Clone(net.Sentinels)
	if net.Table != nil {
		for _, word := range net.Table.Missing {
			if value, err := strconv.ParseFloat(word, 64); err == nil && !math.IsNaN(value) {
				values = append(values, value)
			}
		}
	}
	return values
}

func (t *translator) keepSentinels(u use, name string) {
	was, is := sentinels(t.from.basis), sentinels(t.net)
	for _, value := range slices.Concat(was, is) {
		if !slices.Contains(is, value) {
			t.Errorf(u.at, "this reads %s, where %v has been a gap and would now be a number", source.Cite(name), value)
			return
		}
		if !slices.Contains(was, value) {
			t.Errorf(u.at, "this reads %s, where %v has been a number and would now be a gap; if that is meant, first add to the old net: missing { sentinels (%[2]v) }",
				source.Cite(name), value)
			return
		}
	}
}

func (t *translator) keepCategories(u use, was, is *ir.Input, replace func(source.Span, string)) {
	for _, category := range u.categories {
		if category.name != was.Category(0) {
			if category.name == is.Category(0) && slices.Contains(was.Categories, category.name) {
				t.Errorf(category.at, "this has been a category of its own, and would now take all values that are not listed")
			}
			continue
		}
		gained, lost := difference(is, was), difference(was, is)
		if t.from.alone { // A file that names a category does not mean it by "other".
			gained = slices.DeleteFunc(gained, func(name string) bool { return t.from.names(u.name, name) })
		}
		switch {
		case lost != nil:
			t.Errorf(category.at, "this would now take %s too, which the new net does not list", source.Cite(lost[0]))
		case len(gained) == 0 && is.Category(0) == category.name:
		case t.from.alone:
			t.Errorf(category.at, "this would no longer take %s, which the new net lists; name the categories that are not meant, as in %s not in (%s, …)",
				source.Cite(append(gained, is.Category(0))[0]), spell(u.name), spell(was.Categories[0]))
		case u.indicator:
			name, sum := t.freeName(u.name+"_"+category.name), spellAll(append([]string{is.Category(0)}, gained...), syntax.Quote(u.name)+"[", "]", " + ")
			t.lets = append(t.lets, "let "+name+" = "+sum+"\n\n"...)
			replace(u.whole, name)
		default:
			replace(category.at, spellAll(append([]string{is.Category(0)}, gained...), "", "", ", "))
		}
	}
}

// difference lists the categories that a lists and b does not.
func difference(a, b *ir.Input) (only []string) {
	codes := codesOf(b)
	for _, category := range a.Categories {
		if codes[category] == 0 {
			only = append(only, category)
		}
	}
	return only
}

func spellAll(names []string, before, after, separator string) string {
	for i, name := range names {
		names[i] = before + syntax.Quote(name) + after
	}
	return strings.Join(names, separator)
}
