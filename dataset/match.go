package dataset

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agext/levenshtein"
	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/lsnnc/lsnnc/ir"
)

// An expectation is what a net tells about the file that is read for it. It is zero for training.
type expectation struct {
	names  *vocabulary // of the inputs
	values *vocabulary // their categories
}

func expect(net *ir.Net) expectation {
	var names, values []string
	for _, input := range net.Inputs {
		names, values = append(names, input.Name), append(values, input.Categories...)
	}
	slices.Sort(values)
	return expectation{newVocabulary(names, fold, looseName), newVocabulary(slices.Compact(values))}
}

// isValues reports whether a row that looks like a header names no input, and holds a category.
func (e expectation) isValues(cells []field) bool {
	holds := func(v *vocabulary) bool {
		return slices.ContainsFunc(cells, func(c field) bool { return v.find(string(c.text)) != notFound })
	}
	return e.names != nil && !holds(e.names) && holds(e.values)
}

// A match says where a file has what a net reads.
type match struct {
	inputs []int // a column for each
	label  int   // or notFound
}

// findInputs returns the column of each input, or notFound. A name is matched exactly, else in any
// letter case, else with _ for a blank, where that singles one out.
func (l *layout) findInputs(net *ir.Net) ([]int, error) {
	columns, taken := slices.Repeat([]int{notFound}, len(net.Inputs)), make([]bool, len(l.names))
	for round, key := range []func(string) string{asSpelled, fold, looseName} {
		if !slices.Contains(columns, notFound) {
			break
		}
		free, wanted := map[string][]int{}, map[string]int{}
		for j, name := range l.names {
			if !taken[j] {
				free[key(name)] = append(free[key(name)], j)
			}
		}
		for i, input := range net.Inputs {
			if columns[i] == notFound {
				wanted[key(input.Name)]++
			}
		}
		for i, input := range net.Inputs {
			switch found := free[key(input.Name)]; {
			case columns[i] != notFound || found == nil:
			case wanted[key(input.Name)] > 1:
				return nil, l.errorAt(l.headerLine, found[0]+1, "column %s could be the input %s or another that is spelled much like it; spell it exactly", quote(l.names[found[0]]), quote(input.Name))
			case len(found) > 1:
				return nil, l.doubled(input.Name, found)
			default:
				columns[i], taken[found[0]] = found[0], true
			}
		}
		// A column that had this very name in training, and was no input then, is none now.
		for _, column := range otherColumns(net) {
			for _, j := range free[column.Name] {
				taken[j] = taken[j] || round == 0
			}
		}
	}
	return columns, nil
}

// matchNames finds all the inputs. In JSON lines, a key that the first rows lack may yet come.
func (l *layout) matchNames(net *ir.Net) ([]int, error) {
	columns, err := l.findInputs(net)
	if err != nil {
		return nil, err
	}
	var missing []string
	for i, j := range columns {
		if j == notFound {
			missing = append(missing, net.Inputs[i].Name)
		}
	}
	if missing == nil {
		return columns, nil
	}
	spare := match{columns, notFound}.spare(len(l.names))
	similar := l.similarName(missing, spare)
	switch none := len(missing) == len(columns); {
	case l.format == jsonLines && similar == notFound && (!none || spare == nil):
		for i, j := range columns {
			if j == notFound {
				columns[i] = l.addLateKey(net.Inputs[i].Name)
			}
		}
		l.note("warning: the first rows have no key %s; an absent key is a missing value", quoteAll(missing))
		return columns, nil
	case similar != notFound && !utf8.ValidString(l.names[similar]):
		err = option.Errorf("; %s", notUTF8(l.names[similar]))
	case none && !l.format.declaresColumns() && (net.Table == nil || net.Table.Headerless) && len(l.names) >= len(columns):
		err = option.Errorf("; the file has %s; if the columns stand in the net's order, say %v %v", quoteAll(l.names), option.Set("SkipLines", l.headerLine), option.Set("Header", false))
	case similar != notFound:
		err = option.Errorf("; the file has %s", quote(l.names[similar]))
	case none && !l.format.declaresColumns():
		err = option.Errorf("; the file has %s; if that is no header, say %v", quoteAll(l.names), option.Set("Header", false))
	default:
		return nil, l.errorAt(l.headerLine, 0, "no column for the input %s", quoteAll(missing))
	}
	return nil, l.errorAt(l.headerLine, 0, "no column for the input %s%w", quoteAll(missing), err)
}

// similarName returns a spare column that may be one of the first missing inputs, misspelled.
func (l *layout) similarName(missing []string, spare []int) int {
	for _, j := range spare {
		name := l.names[j]
		if !utf8.ValidString(name) || len(name) < 200 && slices.ContainsFunc(missing[:min(len(missing), 8)], func(input string) bool {
			return len(input) < 200 && levenshtein.Similarity(fold(name), fold(input), nil) > 0.7
		}) {
			return j
		}
	}
	return notFound
}

// otherColumns returns the columns of the training table that were not inputs.
func otherColumns(net *ir.Net) []ir.Column {
	if net.Table == nil {
		return nil
	}
	return append([]ir.Column{net.Table.Label}, net.Table.Ignored...)
}

func (l *layout) doubled(name string, columns []int) error {
	return l.errorAt(l.headerLine, columns[1]+1, "column %s appears twice, as columns %d and %d", quote(name), columns[0]+1, columns[1]+1)
}

// matchHeader matches a file that names its columns.
func (l *layout) matchHeader(net *ir.Net, options Options, classes *vocabulary) (m match, err error) {
	if m.inputs, err = l.matchNames(net); err != nil {
		return m, err
	}
	m.label = notFound
	if options.Unlabelled {
		return m, nil
	}
	if options.Label != "" {
		if m.label, err = l.findColumn("Label", options.Label); err == nil && slices.Contains(m.inputs, m.label) {
			err = l.errorAt(0, 0, "%v: column %s is an input of the net", option.Name("Label"), quote(l.names[m.label]))
		}
		return m, err
	}
	var trained string
	if net.Table != nil {
		trained = net.Table.Label.Name
	}
	spare := m.spare(len(l.names))
	for _, isLabel := range []func(j int) bool{
		func(j int) bool { return l.names[j] == trained },
		func(j int) bool { return looseName(l.names[j]) == looseName(trained) },
		func(j int) bool {
			return isLabelName(l.names[j]) && !slices.ContainsFunc(otherColumns(net), func(c ir.Column) bool { return c.Name == l.names[j] })
		},
		func(j int) bool { return net.Table == nil && l.holdsClasses(j, classes) },
	} {
		columns := slices.DeleteFunc(slices.Clone(spare), func(j int) bool { return !isLabel(j) })
		if len(columns) == 1 {
			m.label = columns[0]
		} else if len(columns) > 1 && strings.EqualFold(l.names[columns[0]], l.names[columns[1]]) {
			err = l.doubled(l.names[columns[0]], columns)
		}
		if len(columns) > 0 {
			break
		}
	}
	return m, err
}

// spare returns the columns that are neither inputs nor the label.
func (m match) spare(width int) (columns []int) {
	used := make([]bool, width)
	for _, j := range m.inputs {
		if j != notFound {
			used[j] = true
		}
	}
	for j := range used {
		if !used[j] && j != m.label {
			columns = append(columns, j)
		}
	}
	return columns
}

// holdsClasses reports whether most of the first rows have one of the net's classes in a column.
func (l *layout) holdsClasses(j int, classes *vocabulary) bool {
	rows := 0
	for _, r := range l.rows {
		if j < len(r.cells) && classes.find(string(r.cells[j].word())) != notFound {
			rows++
		}
	}
	return 2*rows >= len(l.rows) && rows > 0
}
