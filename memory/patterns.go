package memory

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
)

// MaxValues is the most numbers that the keys of a memory may hold together, and so may its values.
const MaxValues = 1 << 25

// Patterns are the keys of a memory, or its values: rows of numbers, all of one length.
type Patterns struct {
	names   []string
	rows    [][]float64
	columns []string
	image   *ir.Image // set for pictures
	layout  *ir.Table // set for a table that had other columns too
	deep    string    // the name of a picture that has more than 8 bits in a channel
}

// FromTable takes each row of a table as a pattern. The table is to be read with
// [dataset.Options.Unlabelled], and must hold numbers alone, without gaps.
func FromTable(table *dataset.Table) (*Patterns, error) {
	if err := checkSize(table.Len(), len(table.Inputs)); err != nil {
		return nil, err
	}
	p := &Patterns{layout: table.Layout}
	for _, input := range table.Inputs {
		if input.Categorical() {
			return nil, fmt.Errorf("column %q holds text, but a memory stores only numbers", input.Name)
		}
		p.columns = append(p.columns, input.Name)
	}
	for r := range table.Len() {
		p.names, p.rows = append(p.names, "row"+strconv.Itoa(r+1)), append(p.rows, table.Row(r))
		for j, value := range table.Row(r) {
			if math.IsNaN(value) {
				return nil, fmt.Errorf("row %d has a missing value in column %q, but a memory stores whole patterns", r+1, p.columns[j])
			}
		}
	}
	return p, nil
}

// Admit is for [dataset.Options.Admit]: it stops the reading of a table that is far too large for a
// memory. It allows twice the limits, since some rows and columns may yet be left out.
func Admit(rows, columns int) error {
	if rows > 2*ir.MaxNeurons || int64(rows)*int64(columns) > 2*MaxValues {
		return fmt.Errorf("the table is too large: a memory has at most %d patterns, and %d numbers in all", ir.MaxNeurons, MaxValues)
	}
	return nil
}

func checkSize(patterns, length int) error {
	switch {
	case patterns == 0:
		return errors.New("there is no pattern to store")
	case patterns > ir.MaxNeurons:
		return fmt.Errorf("%d patterns are more than the limit of %d", patterns, ir.MaxNeurons)
	case length > ir.MaxInputs:
		return fmt.Errorf("a pattern of %d numbers is longer than the limit of %d", length, ir.MaxInputs)
	case int64(patterns)*int64(length) > MaxValues:
		return fmt.Errorf("%d patterns of %d numbers are more than the limit of %d numbers in all", patterns, length, MaxValues)
	}
	return nil
}

// pair returns each key's value: the picture of the same name, or the row in the same place.
func pair(keys, values *Patterns) ([][]float64, error) {
	if values.deep != "" {
		return nil, fmt.Errorf("picture %q has 16 bits in a channel, and could not be recalled exactly; save it with 8", values.deep)
	}
	if keys.image == nil || values.image == nil {
		if len(keys.rows) != len(values.rows) {
			return nil, fmt.Errorf("the keys and the values are paired in order, but there are %d and %d of them", len(keys.rows), len(values.rows))
		}
		return values.rows, nil
	}
	unpaired := make(map[string][]float64, len(values.names))
	for i, name := range values.names {
		unpaired[name] = values.rows[i]
	}
	var paired [][]float64
	for _, name := range keys.names {
		if unpaired[name] == nil {
			return nil, fmt.Errorf("the key %q has no value of the same name", name)
		}
		paired = append(paired, unpaired[name])
		delete(unpaired, name)
	}
	for _, name := range values.names {
		if unpaired[name] != nil {
			return nil, fmt.Errorf("the value %q has no key of the same name", name)
		}
	}
	return paired, nil
}

// arrays declares the pixels of a picture together.
func (p *Patterns) arrays(name string) ([]ir.Array, []string) {
	if p.image == nil {
		return nil, p.columns
	}
	names := make([]string, len(p.rows[0]))
	for i := range names {
		names[i] = ir.ElementName(name, i)
	}
	return []ir.Array{{Name: name, Len: len(names)}}, names
}
