package goname

import (
	"cmp"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// SetAliases takes inputs that are to be added to a net, and gives an alias to each that would take
// or change a name in the net's code.
func SetAliases(net *ir.Net, added []ir.Input) {
	api := Of(net)
	fields := NewScope(api.Fields...)
	for _, column := range Columns(net) {
		fields[withoutUnit(column.spelling())] = 1
	}
	for i, in := range added {
		collides := func(name string) bool {
			declares := []string{name, "Parse" + name, name + "Other", name + "Missing"}
			for _, category := range in.Categories {
				declares = append(declares, name+Camel(category))
			}
			return fields.has(name) || in.Categorical() && slices.ContainsFunc(declares, api.Declared.has)
		}
		if collides(withoutUnit(in.Name)) {
			for added[i].Alias = Exported(in.Name); collides(added[i].Alias); {
				added[i].Alias += "New"
			}
		}
	}
}

// A Rename is a name in one net's code, and the name that the same thing has in another's.
type Rename struct{ From, To string }

// Renames lists the inputs, classes and categories that both nets have, and whose names differ.
func Renames(old, new *ir.Net) (renames []Rename) {
	before, after := namesOf(old), namesOf(new)
	for part, from := range before {
		if to, kept := after[part]; kept && to != from {
			renames = append(renames, Rename{from, to})
		}
	}
	slices.SortFunc(renames, func(a, b Rename) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) })
	return slices.Compact(renames)
}

// A part is something in a net that has a Go name.
type part struct{ kind, input, label string }

func namesOf(net *ir.Net) map[part]string {
	api, names := Of(net), map[part]string{}
	for field, column := range Columns(net) {
		names[part{"field", column.Name, ""}] = api.Fields[field]
	}
	for code, class := range net.Classes() {
		names[part{"class", "", class}] = api.Classes[code]
	}
	for input, enum := range api.Enums {
		in := net.Inputs[input]
		names[part{"type", in.Name, ""}] = enum.Type
		for code, constant := range enum.Constants {
			names[part{"category", in.Name, in.Category(code)}] = constant
		}
	}
	return names
}
