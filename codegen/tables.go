package codegen

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/dave/jennifer/jen"
	"github.com/lsnnc/lsnnc/internal/goname"
)

// declare adds a variable to the tables, and returns its name.
func (g *generator) declare(name, comment string, value jen.Code) string {
	name = g.names.private(g.privateNames.Unique(name))
	g.tables = append(g.tables, jen.Comment(name+" "+comment).Line().Var().Id(name).Op("=").Add(value))
	return name
}

// literal writes a value made of the kernel's types as an expression that needs no work at run
// time.
func (g *generator) literal(v reflect.Value) *jen.Statement {
	switch v.Kind() {
	case reflect.Struct:
		return g.typeOf(v.Type()).CustomFunc(jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}, func(fields *jen.Group) {
			for field, value := range v.Fields() {
				if field.IsExported() && !value.IsZero() && (value.Kind() != reflect.Slice || value.Len() > 0) {
					fields.Id(field.Name).Op(":").Add(g.literal(value))
				}
			}
		})
	case reflect.Slice, reflect.Array:
		if texts, ok := reflect.TypeAssert[[]string](v); ok && len(texts) > maxStrings {
			separator := separatorFor(texts)
			return jen.Qual("strings", "Split").Call(jen.Lit(strings.Join(texts, separator)), jen.Lit(separator))
		}
		if packed, size := pack(v); packed != nil {
			bytes := g.names.private(g.privateNames.Unique("packed"))
			g.packed = append(g.packed, packedTable{bytes, packed})
			return g.kernel.id("Unpack").Types(g.typeOf(v.Type().Elem())).Call(jen.Id(bytes), jen.Lit(size))
		}
		return g.typeOf(v.Type()).Op(g.elements(v))
	}
	return jen.Op(g.scalar(v))
}

func (g *generator) typeOf(t reflect.Type) *jen.Statement {
	switch t.Kind() {
	case reflect.Struct:
		return g.kernel.id(t.Name())
	case reflect.Pointer:
		return jen.Op("*").Add(g.typeOf(t.Elem()))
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

// scalar writes a number, a string, a pointer, or a struct of those.
func (g *generator) scalar(v reflect.Value) string {
	switch v.Kind() {
	case reflect.Float64:
		if isInfinite(v.Float()) {
			return strings.Replace(number(v.Float()), "Inf", g.kernel.name("Infinity")+"()", 1)
		}
		return number(v.Float())
	case reflect.Pointer:
		if v.IsNil() {
			return "nil"
		}
		return "&" + g.pointee(v, goname.Unexported(v.Elem().Type().Name()), "is tables for the kernel.")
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

func isInfinite(x float64) bool { return math.IsInf(x, 0) }

// number writes a finite float so that it reads back exactly.
func number(x float64) string {
	if size := math.Abs(x); size >= 1 && size < 1e9 {
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	return strconv.FormatFloat(x, 'g', -1, 64)
}

// pointee returns the variable for the struct that v points to, which it declares when first asked.
func (g *generator) pointee(v reflect.Value, name, comment string) string {
	key := pointer{v.Type(), v.UnsafePointer()}
	if g.pointees[key] == "" {
		g.pointees[key] = g.declare(name, comment, g.literal(v.Elem()))
	}
	return g.pointees[key]
}

type pointer struct {
	to      reflect.Type
	address unsafe.Pointer
}

// table returns the variable that holds a slice, which it declares when first asked for that name.
func table[Element comparable](g *generator, name, comment string, values []Element) *jen.Statement {
	if g.variables[name] == "" {
		g.variables[name] = g.declare(name, comment, g.literal(reflect.ValueOf(values)))
	}
	return jen.Id(g.variables[name])
}
