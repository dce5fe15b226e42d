// Package schema is a net's interface to programs: the Go names of its inputs, how a row is read from
// named values or JSON, and its fingerprint. Package runtime calls it.
//
// Generated code holds copies of the files in [Source], which therefore keep to Go 1.21, the
// standard library and the files that package cell shares likewise.
package schema

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/internal/cell"
	"github.com/lsnnc/lsnnc/ir"
)

// Source holds the files that package codegen copies from.
//
//go:embed schema.go decode.go scanner.go encode.go category.go
var Source embed.FS

// Of returns the schema of a net's rows.
func Of(net *ir.Net) *Schema {
	s := &Schema{Decimal: cell.Decimal(net), Missing: cell.MissingWords(net)}
	categorical, arrays := slices.ContainsFunc(net.Inputs, ir.Input.Categorical), net.Arrays
	for i := 0; i < len(net.Inputs); i++ {
		in := &net.Inputs[i]
		column := in.Name
		s.Starts = append(s.Starts, int32(i))
		if categorical {
			s.Categories, s.Others = append(s.Categories, nil), append(s.Others, "")
		}
		if len(arrays) > 0 && arrays[0].First == i {
			s.Arrays = append(s.Arrays, int32(len(s.Columns)))
			column, i, arrays = arrays[0].Name, i+arrays[0].Len-1, arrays[1:]
		} else if in.Categorical() {
			s.Categories[len(s.Columns)], s.Others[len(s.Columns)] = cell.CategoriesOf(net, i), in.Category(0)
		}
		s.Columns = append(s.Columns, column)
	}
	s.Starts, s.Names = append(s.Starts, int32(len(net.Inputs))), fieldNames(s.Columns)
	s.Accents = cell.NewCategories(s.Columns, nil).Accents
	if net.Table != nil {
		for _, column := range append([]ir.Column{net.Table.Label}, net.Table.Ignored...) {
			s.Ignored = append(s.Ignored, column.Name)
		}
	}
	for _, word := range s.Missing {
		if v, ok := cell.Number(word, s.Decimal, nil); ok && math.Abs(v) <= ir.MaxMagnitude {
			s.Sentinels = append(s.Sentinels, v)
		}
	}
	return s
}

// Set reads text into the input with this name, if there is one, of a row x that began with [Clear].
func (s *Schema) Set(x []float64, name, text string) error {
	field, input := s.find(name)
	switch {
	case field < 0:
		return nil
	case input >= 0:
	case s.isArray(field):
		return fmt.Errorf("input %q is an array: name its elements, as in %q", s.Columns[field], ir.ElementName(s.Columns[field], 0))
	default:
		input = int(s.Starts[field])
	}
	if categories := s.categoriesOf(field); categories != nil {
		return s.set(field, &x[input], cell.CategoryValue(categories.Code(text)), nil)
	}
	value, err := s.readNumber(text)
	return s.set(field, &x[input], value, err)
}

// Fingerprint identifies a net, whatever the comments and the layout of its file: it is the start
// of the SHA-256 of the net as printed.
func Fingerprint(net *ir.Net) string {
	sum := sha256.Sum256(dsl.Print(net))
	return hex.EncodeToString(sum[:8])
}
