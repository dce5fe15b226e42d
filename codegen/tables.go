package codegen

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"
)

// A table is written out if it has at most maxLiteral numbers, and is packed otherwise. Infinities
// are no constants, and each costs an instruction at start-up, so few of them are allowed.
const (
	maxLiteral    = 30000
	maxInfinities = 64
)

// declare adds a variable to the tables, and returns a reference to it.
func (g *generator) declare(name, comment string, value jen.Code) *jen.Statement {
	name = g.names.private(g.tableNames.unique(name))
	g.tables = append(g.tables, jen.Comment(name+" "+comment).Line().Var().Id(name).Op("=").Add(value))
	return jen.Id(name)
}

// literal writes a value made of the kernel's types as an expression that needs no work at run
// time.
func (g *generator) literal(v reflect.Value) *jen.Statement {
	switch v.Kind() {
	case reflect.Pointer:
		return jen.Op("&").Add(g.pointee(v))
	case reflect.Struct:
		return g.typeOf(v.Type()).CustomFunc(jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}, func(fields *jen.Group) {
			for field, value := range v.Fields() {
				if field.IsExported() && !value.IsZero() && (value.Kind() != reflect.Slice || value.Len() > 0) {
					fields.Id(field.Name).Op(":").Add(g.literal(value))
				}
			}
		})
	case reflect.Slice, reflect.Array:
		if packed, size := pack(v); packed != nil {
			bytes := g.declare("packed", "is a table of little-endian numbers.",
				jen.Index().Byte().Call(jen.Op(strconv.QuoteToASCII(string(packed)))))
			return g.kernel.id("Unpack").Types(g.typeOf(v.Type().Elem())).Call(bytes, jen.Lit(size))
		}
		return g.typeOf(v.Type()).Op(g.elements(v))
	}
	return jen.Op(g.scalar(v))
}

// pointee returns the variable for the struct that v points to, which it declares when first asked.
func (g *generator) pointee(v reflect.Value) *jen.Statement {
	if g.pointees[v.UnsafePointer()] == nil {
		g.pointees[v.UnsafePointer()] = g.declare(unexported(v.Elem().Type().Name()), "is tables for the kernel.", g.literal(v.Elem()))
	}
	return g.pointees[v.UnsafePointer()]
}

func (g *generator) typeOf(t reflect.Type) *jen.Statement {
	switch t.Kind() {
	case reflect.Struct:
		return g.kernel.id(t.Name())
	case reflect.Slice:
		return jen.Index().Add(g.typeOf(t.Elem()))
	case reflect.Array:
		return jen.Index(jen.Lit(t.Len())).Add(g.typeOf(t.Elem()))
	}
	return jen.Id(t.Name())
}

// elements writes a list in braces: structs one to a line, and numbers 8 or 16 to a line, which is
// how the kernels read them.
func (g *generator) elements(v reflect.Value) string {
	perLine := 16
	switch v.Type().Elem().Kind() {
	case reflect.Struct:
		perLine = 1
	case reflect.Float64, reflect.Uint64, reflect.String:
		perLine = 8
	}
	items := make([]string, v.Len())
	for i := range items {
		items[i] = g.scalar(v.Index(i))
	}
	if len(items) <= perLine {
		return "{" + strings.Join(items, ", ") + "}"
	}
	var text strings.Builder
	for line := range slices.Chunk(items, perLine) {
		text.WriteString(strings.Join(line, ", ") + ",\n")
	}
	return "{\n" + text.String() + "}"
}

// scalar writes a number, a string, or a struct of those.
func (g *generator) scalar(v reflect.Value) string {
	switch v.Kind() {
	case reflect.Float64:
		if isInfinite(v.Float()) {
			return strings.Replace(number(v.Float()), "Inf", g.kernel.name("Infinity")+"()", 1)
		}
		return number(v.Float())
	case reflect.Uint64:
		return "0x" + strconv.FormatUint(v.Uint(), 16)
	case reflect.String:
		return strconv.Quote(v.String())
	case reflect.Struct:
		var fields []string
		for _, value := range v.Fields() {
			fields = append(fields, g.scalar(value))
		}
		return "{" + strings.Join(fields, ", ") + "}"
	}
	return fmt.Sprint(v)
}

// number writes a finite float so that it reads back exactly.
func number(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }

// pack returns a table's bytes and the size of each number, unless it can be written out.
func pack(v reflect.Value) (packed []byte, size int) {
	element := v.Type().Elem()
	first := element
	if element.Kind() == reflect.Struct {
		first = element.Field(0).Type
	}
	if !slices.Contains([]reflect.Kind{reflect.Float64, reflect.Uint64, reflect.Int32, reflect.Uint8}, first.Kind()) {
		return nil, 0
	}
	floats, _ := reflect.TypeAssert[[]float64](v)
	infinities := len(slices.DeleteFunc(slices.Clone(floats), func(x float64) bool { return !isInfinite(x) }))
	if v.Len()*int(element.Size()/first.Size()) <= maxLiteral && infinities <= maxInfinities {
		return nil, 0
	}
	packed, err := binary.Append(nil, binary.LittleEndian, v.Interface())
	if err != nil {
		panic(err) // a kernel struct has a field of no fixed size
	}
	return packed, int(first.Size())
}

func isInfinite(x float64) bool { return math.IsInf(x, 0) }

// table declares a variable that holds a slice.
func table[Element comparable](g *generator, name, comment string, values []Element) *jen.Statement {
	return g.declare(name, comment, g.literal(reflect.ValueOf(values)))
}
