package codegen

import (
	"github.com/dave/jennifer/jen"
	"github.com/lsnnc/lsnnc/internal/goname"
	"github.com/lsnnc/lsnnc/ir"
)

// names holds the Go names for a net's classes and categories, with the prefix.
type names struct {
	prefix   string
	declared goname.Scope // all that are public, without the prefix
	classes  []string
	enums    map[int]*goname.Enum // for each categorical input

	copiedTypes map[string]string // those that are part of the API, by their names in the source
}

func newNames(net *ir.Net, prefix string) *names {
	api := goname.Of(net)
	addPrefix := func(names []string) {
		for i := range names {
			names[i] = prefix + names[i]
		}
	}
	addPrefix(api.Classes)
	for _, e := range api.Enums {
		e.Type, e.Parser, e.Missing = prefix+e.Type, prefix+e.Parser, prefix+e.Missing
		addPrefix(e.Constants)
	}
	copiedTypes := map[string]string{"Influence": prefix + "Influence", "Reason": prefix + api.Reason}
	return &names{prefix, api.Declared, api.Classes, api.Enums, copiedTypes}
}

func (n *names) public(name string) *jen.Statement { return jen.Id(n.prefix + name) }

func (n *names) class(i int) *jen.Statement { return jen.Id(n.classes[i]) }

// private names what is not part of the API. No prefix and name give the same as another pair,
// since these names have no underscore before a letter.
func (n *names) private(name string) string { return "lsnnc" + n.prefix + "_" + name }
