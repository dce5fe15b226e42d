// Package schema is a net's interface to programs: how a row is read from named values or JSON,
// and its fingerprint. Package runtime calls it.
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
	"github.com/lsnnc/lsnnc/internal/goname"
	"github.com/lsnnc/lsnnc/ir"
)

// Source holds the files that package codegen copies from.
//
//go:embed schema.go decode.go scanner.go encode.go category.go
var Source embed.FS

// Of returns the schema of a net's rows.
func Of(net *ir.Net) *Schema {
	s := &Schema{Decimal: cell.Decimal(net), Missing: cell.MissingWords(net)}
	columns := goname.Columns(net)
	if slices.ContainsFunc(net.Inputs, ir.Input.Categorical) {
		s.Categories, s.Others = make([]*cell.Categories, len(columns)), make([]string, len(columns))
	}
	for field, column := range columns {
		s.Columns, s.Starts = append(s.Columns, column.Name), append(s.Starts, int32(column.First))
		if in := net.Inputs[column.First]; column.IsArray {
			s.Arrays = append(s.Arrays, int32(field))
		} else if in.Categorical() {
			s.Categories[field] = cell.CategoriesOf(net, column.First)
			s.Others[field] = otherText(s.Categories[field], in.Category(0))
		}
	}
	s.Starts, s.Names = append(s.Starts, int32(len(net.Inputs))), goname.Fields(columns)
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

// otherText returns text that reads back as category 0. Its name may not: where "Other" is listed,
// "other" is that.
func otherText(categories *cell.Categories, name string) string {
	for categories.Code(name) != 0 {
		name = "(" + name + ")"
	}
	return name
}

// Set reads text into the input with this name, if there is one, of a row x that began with [Clear].
func (s *Schema) Set(x []float64, name, text string) error {
	field, input, err := s.find(name)
	switch {
	case field < 0:
		return err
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
