package goname

import (
	"cmp"
	"regexp"

	"github.com/lsnnc/lsnnc/ir"
)

// An API holds the names that generated code gives to the parts of a net, without any prefix.
type API struct {
	Fields   []string      // of the struct Input
	Classes  []string      // by code
	Enums    map[int]*Enum // for each categorical input
	Reason   string        // the type of an explanation's reasons
	Declared Scope         // all names at the level of the package
}

// An Enum names the declarations for one categorical input.
type Enum struct {
	Field                 int
	Type, Parser, Missing string
	Constants             []string // by code
}

// fixedNames are what any net may declare, so that no name made from the data takes their place.
var fixedNames = []string{
	"NumInputs", "NumNeurons", "NumOutputs", "Class", "Invalid", "Input", "Classify", "ClassifyBatch", "Scores",
	"Probabilities", "Memberships", "Recall", "Explain", "Explanation", "Influence", "Fingerprint",
}

// Of settles collisions in favour of what retraining is likelier to have found there than to have
// added: types first, then classes and categories by their codes.
func Of(net *ir.Net) *API {
	columns := Columns(net)
	a := &API{Fields: Fields(columns), Enums: map[int]*Enum{}, Declared: NewScope(fixedNames...)}
	unique := a.Declared.Unique
	var growing []int
	for field, column := range columns {
		if net.Inputs[column.First].Categorical() {
			name := unique(a.Fields[field])
			a.Enums[column.First] = &Enum{field, name, unique("Parse" + name), unique(name + "Missing"), []string{unique(name + "Other")}}
			growing = append(growing, column.First)
		}
	}
	for _, class := range net.Classes() {
		a.Classes = append(a.Classes, unique("Class"+Camel(class)))
	}
	for code := 1; len(growing) > 0; code++ {
		still := growing[:0]
		for _, input := range growing {
			e, categories := a.Enums[input], net.Inputs[input].Categories
			e.Constants = append(e.Constants, unique(e.Type+Camel(categories[code-1])))
			if code < len(categories) {
				still = append(still, input)
			}
		}
		growing = still
	}
	a.Reason = unique("Reason") // last, since data often has a column of that name
	return a
}

// A Column is an input or an array of them, and has one field.
type Column struct {
	Name, Alias string
	First       int
	IsArray     bool
}

func (c Column) spelling() string { return cmp.Or(c.Alias, c.Name) }

// Columns lists those of a net, in order.
func Columns(net *ir.Net) (columns []Column) {
	for i, arrays := 0, net.Arrays; i < len(net.Inputs); i++ {
		column := Column{Name: net.Inputs[i].Name, Alias: net.Inputs[i].Alias, First: i}
		if len(arrays) > 0 && arrays[0].First == i {
			column = Column{Name: arrays[0].Name, First: i, IsArray: true}
			i, arrays = i+arrays[0].Len-1, arrays[1:]
		}
		columns = append(columns, column)
	}
	return columns
}

var trailingUnit = regexp.MustCompile(`\s+[(\[][^()\[\]]*[)\]]$`)

func withoutUnit(name string) string { return Exported(trailingUnit.ReplaceAllString(name, "")) }

// Fields names each column's field. A unit such as " (cm)" is left out, unless that alone tells two apart.
func Fields(columns []Column) []string {
	names, users := make([]string, len(columns)), map[string]int{}
	for i, column := range columns {
		names[i] = withoutUnit(column.spelling())
		users[names[i]]++
	}
	fields := NewScope("Row", "Classify", "MarshalJSON", "UnmarshalJSON")
	for i, column := range columns {
		if users[names[i]] > 1 {
			names[i] = Exported(column.spelling())
		}
		names[i] = fields.Unique(names[i])
	}
	return names
}
