package codegen

import (
	"encoding/binary"
	"reflect"
	"slices"
	"strings"
)

// A table is written out if it has at most maxLiteral numbers, and is packed otherwise. Infinities
// are no constants, and each costs an instruction at start-up, so few of them are allowed. More
// than maxStrings texts are joined into one, as the compiler is slow with so many symbols.
const (
	maxStrings    = 2000
	maxLiteral    = 30000
	maxInfinities = 64
)

// pack returns a table's bytes and the size of each number, unless it can be written out.
func pack(v reflect.Value) (packed []byte, size int) {
	element := v.Type().Elem()
	first := element
	if element.Kind() == reflect.Struct {
		first = element.Field(0).Type
	}
	if !slices.Contains([]reflect.Kind{reflect.Float64, reflect.Uint64, reflect.Int32, reflect.Int16, reflect.Uint8}, first.Kind()) {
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

// separatorFor returns a line end, with as many NULs after it as make it differ from all in the texts.
func separatorFor(texts []string) string {
	separator := "\n"
	for slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, separator) }) {
		separator += "\x00"
	}
	return separator
}
