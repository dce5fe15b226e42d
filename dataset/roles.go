package dataset

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/internal/cell"
	"github.com/lsnnc/lsnnc/internal/option"
)

// findRoles marks the columns that the options name.
func (b *builder) findRoles() error {
	o := b.options
	b.columns = make([]column, len(b.names))
	for j, name := range b.names {
		b.columns[j] = column{index: j, name: name}
	}
	for _, role := range []struct {
		option option.Name
		names  []string
		kind   kind
	}{
		{"Label", []string{o.Label}, label}, {"Weights", []string{o.Weights}, weights}, {"Group", []string{o.Group}, groups},
		{"Time", []string{o.Time}, times}, {"Ignore", o.Ignore, ignored}, {"Use", o.Use, undecided}, {"Categorical", o.Categorical, undecided},
	} {
		if role.kind == label && o.Unlabelled {
			continue
		}
		found, err := b.findColumns(role.option, role.names)
		if err != nil {
			return err
		}
		for _, j := range found {
			switch c := &b.columns[j]; {
			case c.kind == label && role.kind == undecided, c.kind == undecided, c.kind == role.kind:
				c.used, c.keepsCase = c.used || role.option == "Use", c.keepsCase || role.option == "Categorical"
				if role.kind == label {
					b.label, b.labelReason = c, "as given"
				}
				if role.kind != undecided {
					c.kind = role.kind
				}
			case role.kind == ignored && c.kind != label: // It is no input anyway.
			default:
				return b.errorAt(0, 0, "%v: column %s is already %s", role.option, quote(c.name), c.kind)
			}
		}
	}
	return b.followNet()
}

// followNet marks the columns that are the inputs and the label of the net that is trained again.
func (b *builder) followNet() error {
	net := b.options.Like
	if net == nil {
		return nil
	}
	if words := cell.MissingWords(net); len(words) > 0 {
		b.note("missing values, as before: %s", quoteAll(words))
	}
	columns, err := b.findInputs(net)
	if err != nil {
		return err
	}
	for i, j := range columns {
		if j == notFound || b.columns[j].kind != undecided {
			continue
		}
		c := &b.columns[j]
		if c.keepsCase && !net.Inputs[i].Categorical() {
			return b.errorAt(0, 0, "%v: the net that is trained again takes numbers in column %s", option.Name("Categorical"), quote(c.name))
		}
		c.name, c.like, b.likeOrder = net.Inputs[i].Name, &net.Inputs[i], append(b.likeOrder, j)
	}
	// Made-up names do not show that two tables are alike, unless all else is too.
	if net.Table == nil || b.label != nil || b.options.Unlabelled || slices.Contains(columns, notFound) && (b.headerless() || len(b.likeOrder) == 0) ||
		b.headerless() && len(b.names) != len(net.Inputs)+len(otherColumns(net)) {
		return nil
	}
	if j := b.byName().find(net.Table.Label.Name); j != notFound && b.columns[j].kind == undecided && b.columns[j].like == nil {
		b.label, b.labelReason = &b.columns[j], "as before"
		b.label.kind = label
	}
	return nil
}

// columnOf returns the column that has a role, or nil.
func (b *builder) columnOf(role kind) *column {
	if j := slices.IndexFunc(b.columns, func(c column) bool { return c.kind == role }); j != notFound {
		return &b.columns[j]
	}
	return nil
}

func isWeight(value float64) bool { return value >= 0 && value <= 1e100 }

func (l *layout) badWeight(line, column int, text string) *Error {
	return l.errorAt(line, column+1, "the weight %s in column %s is not a number from 0 up", quote(text), quote(l.names[column]))
}

// weightAt returns the product of a row's weight in its column, if there is one, and in ARFF's braces.
func (b *builder) weightAt(r int, c *column) (float64, *Error) {
	weight := 1.0
	if c != nil {
		weight = b.at(r, c)
		text, ok := "", true
		if w := b.wordAt(r, c); w != nil {
			// A sentinel such as 0 is meant for the inputs.
			text = w.text
			if weight, ok = b.readNumber(text); math.IsNaN(weight) {
				f := newField([]byte(text))
				weight, ok = f.value, f.isPlain()
			}
		} else if !isWeight(weight) {
			text = formatNumber(weight)
		}
		if !ok || !isWeight(weight) {
			return 0, b.badWeight(int(b.lines[r]), c.index, text)
		}
	}
	if b.weights != nil {
		weight *= b.weights[r]
	}
	return weight, nil
}

// encodeRoles fills in the table's weights, groups and times.
func (b *builder) encodeRoles() (err error) {
	if c := b.columnOf(weights); c != nil || slices.ContainsFunc(b.weights, func(w float64) bool { return w != 1 }) {
		b.table.Weights = make([]float64, b.rowCount())
		for r := range b.table.Weights {
			b.table.Weights[r], _ = b.weightAt(r, c) // dropIdleRows has checked them.
		}
	}
	if c := b.columnOf(groups); c != nil {
		if b.table.Groups, err = b.groupNumbers(c); err != nil {
			return err
		}
	}
	if c := b.columnOf(times); c != nil {
		b.table.Times, err = b.rowTimes(c)
	}
	return err
}

// groupNumbers numbers the groups in their sorted order.
func (g *grid) groupNumbers(c *column) ([]int32, error) {
	if err := g.requireValues(c); err != nil {
		return nil, err
	}
	var keys []string
	for w := range c.eachText {
		keys = append(keys, sameKey(w.text))
	}
	slices.Sort(keys)
	keys = slices.Compact(keys)
	numbers := make([]int32, g.rowCount())
	for r := range numbers {
		number, _ := slices.BinarySearch(keys, sameKey(g.wordAt(r, c).text))
		numbers[r] = int32(number)
	}
	return numbers, nil
}

func (g *grid) requireValues(c *column) error {
	for _, w := range c.words {
		if w.isGap && w.rows > 0 {
			return g.errorAt(int(w.line), c.index+1, "column %s holds %s, so no row may lack a value there", quote(c.name), c.kind)
		}
	}
	return nil
}
