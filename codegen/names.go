package codegen

import (
	"go/token"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dave/jennifer/jen"
	"github.com/lsnnc/lsnnc/ir"
)

// A scope hands out names that differ from each other.
type scope map[string]int

func newScope(taken ...string) scope {
	s := scope{}
	for _, name := range taken {
		s[name] = 1
	}
	return s
}

// unique returns name, or name_2, name_3 and so on if that is taken.
func (s scope) unique(name string) string {
	free := name
	for s[free] > 0 {
		s[name]++
		free = name + "_" + strconv.Itoa(s[name])
	}
	s[free] = 1
	return free
}

// names holds the Go names for a net's inputs and classes.
type names struct {
	prefix  string
	classes []string
	fields  []field
}

// A field of the Input struct holds one input, or an array of them.
type field struct {
	name, label  string
	input, count int   // count is 0 unless it is an array
	category     *enum // set for a categorical input
}

// An enum names the declarations for one categorical input.
type enum struct {
	typeName, parser, missing string
	constants                 []string // by code
}

// fixedNames are what any net may declare, so that no name made from the data takes their place.
var fixedNames = []string{
	"NumInputs", "NumNeurons", "NumOutputs", "Class", "Invalid", "Input", "Classify", "ClassifyBatch", "Scores",
	"Probabilities", "Memberships", "Recall", "Explain", "Explanation", "Influence",
}

func newNames(net *ir.Net, prefix string) *names {
	n, top := &names{prefix: prefix}, newScope(fixedNames...)
	for _, class := range net.Classes() {
		n.classes = append(n.classes, prefix+top.unique("Class"+camel(class)))
	}
	arrays := net.Arrays
	for i := 0; i < len(net.Inputs); i++ {
		f := field{label: net.Inputs[i].Name, input: i}
		if len(arrays) > 0 && arrays[0].First == i {
			f.label, f.count, i, arrays = arrays[0].Name, arrays[0].Len, i+arrays[0].Len-1, arrays[1:]
		}
		n.fields = append(n.fields, f)
	}
	n.nameFields()
	for i, f := range n.fields {
		in := net.Inputs[f.input]
		if !in.Categorical() {
			continue
		}
		base := top.unique(f.name)
		c := &enum{typeName: prefix + base, parser: prefix + top.unique("Parse"+base)}
		c.constants, c.missing = []string{prefix + top.unique(base+"Other")}, prefix+top.unique(base+"Missing")
		for _, category := range in.Categories {
			c.constants = append(c.constants, prefix+top.unique(base+camel(category)))
		}
		n.fields[i].category = c
	}
	return n
}

var trailingUnit = regexp.MustCompile(`\s+[(\[][^()\[\]]*[)\]]$`)

// nameFields leaves out a unit such as " (cm)", unless that alone tells two inputs apart.
func (n *names) nameFields() {
	short, users := make([]string, len(n.fields)), map[string]int{}
	for i, f := range n.fields {
		short[i] = exported(trailingUnit.ReplaceAllString(f.label, ""))
		users[short[i]]++
	}
	fields := newScope("Row", "Classify")
	for i, f := range n.fields {
		if users[short[i]] > 1 {
			short[i] = exported(f.label)
		}
		n.fields[i].name = fields.unique(short[i])
	}
}

func (n *names) public(name string) *jen.Statement { return jen.Id(n.prefix + name) }

// private names what is not part of the API. No prefix and name give the same as another pair,
// since these names have no underscore before a letter.
func (n *names) private(name string) string { return "lsnnc" + n.prefix + "_" + name }

var symbolWords = map[rune]string{'<': "Lt", '>': "Gt", '=': "Eq", '+': "Plus", '%': "Percent"}

// camel joins the words of any text, each with a capital, into the tail of an identifier. It keeps
// numbers and ranges apart: -1.5 gives Minus1_5, and <=50K gives LtEq50K.
func camel(text string) string {
	var out strings.Builder
	var last rune // the last one written
	gap := true
	for i, r := range text {
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			if gap && unicode.IsDigit(last) && unicode.IsDigit(r) {
				out.WriteByte('_')
			}
			if last = r; gap {
				last = unicode.ToUpper(r)
			}
			out.WriteRune(last)
			gap = false
		case r == '-' && i == 0:
			out.WriteString("Minus")
		case symbolWords[r] != "":
			out.WriteString(symbolWords[r])
			last, gap = r, true
		case !unicode.IsMark(r):
			gap = true
		}
	}
	return out.String()
}

func exported(text string) string {
	name := camel(text)
	if !token.IsExported(name) {
		return "X" + name
	}
	return name
}

func unexported(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToLower(first)) + name[size:]
}
