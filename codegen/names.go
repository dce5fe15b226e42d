package codegen

import (
	"github.com/dave/jennifer/jen"
	"github.com/lsnnc/lsnnc/internal/goname"
	"github.com/lsnnc/lsnnc/internal/schema"
	"github.com/lsnnc/lsnnc/ir"
)

// names holds the Go names for a net's classes and categories.
type names struct {
	prefix   string
	declared goname.Scope // all that are public, without the prefix
	classes  []string
	enums    map[int]*enum // for each categorical input

	copiedTypes map[string]string // those that are part of the API, by their names in the source
}

// An enum names the declarations for one categorical input.
type enum struct {
	field                     int
	typeName, parser, missing string
	constants                 []string // by code
}

// fixedNames are what any net may declare, so that no name made from the data takes their place.
var fixedNames = []string{
	"NumInputs", "NumNeurons", "NumOutputs", "Class", "Invalid", "Input", "Classify", "ClassifyBatch", "Scores",
	"Probabilities", "Memberships", "Recall", "Explain", "Explanation", "Influence", "Fingerprint",
}

// newNames settles collisions in favour of what retraining is likelier to have found there than to
// have added: types first, then classes and categories by their codes.
func newNames(net *ir.Net, s *schema.Schema, prefix string) *names {
	n := &names{prefix: prefix, declared: goname.NewScope(fixedNames...), enums: map[int]*enum{}}
	unique := func(name string) string { return prefix + n.declared.Unique(name) }
	var growing []int
	for field, categories := range s.Categories {
		if categories != nil {
			base, input := n.declared.Unique(s.Names[field]), int(s.Starts[field])
			e := &enum{field: field, typeName: prefix + base, parser: unique("Parse" + base)}
			e.constants, e.missing = []string{unique(base + "Other")}, unique(base+"Missing")
			n.enums[input], growing = e, append(growing, input)
		}
	}
	for _, class := range net.Classes() {
		n.classes = append(n.classes, unique("Class"+goname.Camel(class)))
	}
	for code := 1; len(growing) > 0; code++ {
		still := growing[:0]
		for _, input := range growing {
			e, categories := n.enums[input], net.Inputs[input].Categories
			e.constants = append(e.constants, unique(e.typeName[len(prefix):]+goname.Camel(categories[code-1])))
			if code < len(categories) {
				still = append(still, input)
			}
		}
		growing = still
	}
	// Data often has a column called "reason", which keeps that name.
	n.copiedTypes = map[string]string{"Influence": prefix + "Influence", "Reason": unique("Reason")}
	return n
}

func (n *names) public(name string) *jen.Statement { return jen.Id(n.prefix + name) }

func (n *names) class(i int) *jen.Statement { return jen.Id(n.classes[i]) }

// private names what is not part of the API. No prefix and name give the same as another pair,
// since these names have no underscore before a letter.
func (n *names) private(name string) string { return "lsnnc" + n.prefix + "_" + name }
