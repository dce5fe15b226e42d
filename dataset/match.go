package dataset

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agext/levenshtein"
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
	return expectation{newVocabulary(names, fold), newVocabulary(slices.Compact(values))}
}

// isValues reports whether a row that looks like a header names no input, and holds a category.
func (e expectation) isValues(cells []cell) bool {
	holds := func(v *vocabulary) bool {
		return slices.ContainsFunc(cells, func(c cell) bool { return v.find(string(c.text)) != notFound })
	}
	return e.names != nil && !holds(e.names) && holds(e.values)
}

// A match says where a file has what a net reads.
type match struct {
	inputs []int // a column for each
	label  int   // or notFound
}

// matchNames finds the inputs in a header: exactly, else in any letter case where that is unique.
func (l *layout) matchNames(net *ir.Net) ([]int, error) {
	exact, folded := map[string][]int{}, map[string][]int{}
	for j, name := range l.names {
		exact[name] = append(exact[name], j)
	}
	wanted := map[string]int{} // the inputs of each folded name that have no exact match
	taken := make([]bool, len(l.names))
	for _, input := range net.Inputs {
		if columns := exact[input.Name]; columns != nil {
			taken[columns[0]] = true
		} else {
			wanted[fold(input.Name)]++
		}
	}
	// A column that had this very name in training, and was no input then, is none now.
	for _, column := range otherColumns(net) {
		for _, j := range exact[column.Name] {
			taken[j] = true
		}
	}
	for j, name := range l.names {
		if !taken[j] {
			folded[fold(name)] = append(folded[fold(name)], j)
		}
	}
	var inputs []int
	var missing []string
	for _, input := range net.Inputs {
		columns, rivals := exact[input.Name], 0
		if columns == nil {
			columns, rivals = folded[fold(input.Name)], wanted[fold(input.Name)]-1
		}
		switch {
		case columns == nil:
			missing = append(missing, input.Name)
		case rivals > 0:
			return nil, l.errorAt(l.headerLine, columns[0]+1, "column %s could be the input %s or another that differs from it in letter case; spell it exactly", quote(l.names[columns[0]]), quote(input.Name))
		case len(columns) > 1:
			return nil, l.doubled(input.Name, columns)
		default:
			inputs = append(inputs, columns[0])
		}
	}
	if missing != nil {
		return nil, l.errorAt(l.headerLine, 0, "no column for the input %s%s", quoteAll(missing), l.missingHint(net, missing, inputs))
	}
	return inputs, nil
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

func (l *layout) missingHint(net *ir.Net, missing []string, found []int) string {
	if len(found) == 0 && net.Table != nil && net.Table.Headerless {
		return "; the net was trained without a header, so if the columns stand as they did then, pass over this one with --skip-lines"
	}
	for j, name := range l.names {
		if !utf8.ValidString(name) {
			return "; " + notUTF8(name)
		}
		if len(name) < 200 && levenshtein.Similarity(fold(name), fold(missing[0]), nil) > 0.7 && !slices.Contains(found, j) {
			return "; the file has " + quote(name)
		}
	}
	if len(found) == 0 {
		return "; the file has " + quoteAll(l.names) + "; if that is no header, say --no-header"
	}
	return ""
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
		if m.label, err = l.findColumn("--label", options.Label); err == nil && slices.Contains(m.inputs, m.label) {
			err = l.errorAt(0, 0, "--label: column %s is an input of the net", quote(l.names[m.label]))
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
		func(j int) bool { return fold(l.names[j]) == fold(trained) },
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
		used[j] = true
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
		if j < len(r.cells) && classes.find(string(r.cells[j].text)) != notFound {
			rows++
		}
	}
	return 2*rows >= len(l.rows) && rows > 0
}
