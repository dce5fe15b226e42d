package runtime

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/lsnnc/lsnnc/internal/cell"
	"github.com/lsnnc/lsnnc/internal/schema"
)

// Row makes a row from the text of cells, which it reads as lsnnc predict does. A key is the name of
// a column, or of the field in generated code. An absent input is missing, and other keys are ignored.
func (n *Net) Row(cells map[string]string) ([]float64, error) {
	x, s := make([]float64, n.NumInputs()), n.schema()
	schema.Clear(x)
	for name, text := range cells {
		if err := s.Set(x, name, text); err != nil {
			return nil, err
		}
	}
	return x, nil
}

// RowFromJSON is [Net.Row] for a JSON object, in which null is missing too.
func (n *Net) RowFromJSON(data []byte) ([]float64, error) {
	if !json.Valid(data) {
		return nil, errors.New("the row is not valid JSON")
	}
	x := make([]float64, n.NumInputs())
	if err := n.schema().Decode(data, x); err != nil {
		return nil, err
	}
	return x, nil
}

// Code returns the value that stands for a category of a categorical input, as a data file would
// give it. That is 0, "other", for one that the net does not list, and NaN for a missing value.
func (n *Net) Code(input int, category string) float64 {
	if !n.definition.Inputs[input].Categorical() {
		panic("lsnnc/runtime: the input is not categorical")
	}
	s := n.schema()
	field, _ := slices.BinarySearch(s.Starts, int32(input))
	return cell.CategoryValue(s.Categories[field].Code(category))
}
