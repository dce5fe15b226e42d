package schema

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/lsnnc/lsnnc/internal/cell"
)

// Encode writes the row x as a JSON object that Decode reads back: by the names in the data, with
// categories as their text and null for a missing value.
func (s *Schema) Encode(x []float64) ([]byte, error) {
	data := []byte{'{'}
	for field, column := range s.Columns {
		if field > 0 {
			data = append(data, ',')
		}
		data = append(append(data, quote(column)...), ':')
		if s.isArray(field) {
			data = append(data, '[')
		}
		for i, v := range x[s.Starts[field]:s.Starts[field+1]] {
			if i > 0 {
				data = append(data, ',')
			}
			switch categories := s.categoriesOf(field); {
			case math.IsNaN(v):
				data = append(data, "null"...)
			case math.IsInf(v, 0):
				return nil, fmt.Errorf("input %q is infinite, which JSON cannot say", column)
			case categories != nil:
				data = append(data, quote(CategoryText(categories, s.Others[field], int(v)))...)
			default:
				data = strconv.AppendFloat(data, v, 'f', -1, 64)
			}
		}
		if s.isArray(field) {
			data = append(data, ']')
		}
	}
	return append(data, '}'), nil
}

func quote(text string) []byte {
	data, _ := json.Marshal(text) // no string fails
	return data
}

// EncodeCategory writes a category as JSON, given its code and its text.
func EncodeCategory(code int, text string) ([]byte, error) {
	if code == -1 {
		return []byte("null"), nil
	}
	return quote(text), nil
}

// DecodeCategory reads a JSON value as a category.
func DecodeCategory[Code ~int](categories *cell.Categories, data []byte, code *Code) error {
	found, err := categoryOf(categories, string(data))
	*code = Code(found)
	return err
}

// CategoryCode is the code that a decoded row holds as v.
func CategoryCode(v float64) int {
	if math.IsNaN(v) {
		return -1
	}
	return int(v)
}

// EncodeClass returns a class's label. Invalid has one only if no other class is called so.
func EncodeClass(labels []string, class int) ([]byte, error) {
	if uint(class) < uint(len(labels)) {
		return []byte(labels[class]), nil
	}
	if slices.Contains(labels, "Invalid") {
		return nil, errors.New("an invalid row has no class")
	}
	return []byte("Invalid"), nil
}

// DecodeClass finds the class with a label.
func DecodeClass[Class ~int](labels []string, label []byte, class *Class) error {
	if *class = Class(slices.Index(labels, string(label))); *class == -1 && string(label) != "Invalid" {
		return fmt.Errorf("the net has no class %.40q", label)
	}
	return nil
}
