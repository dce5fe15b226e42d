package codegen

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"strconv"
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
	if !slices.Contains([]reflect.Kind{reflect.Float64, reflect.Uint64, reflect.Int32, reflect.Int8, reflect.Uint8}, first.Kind()) {
		return nil, 0
	}
	floats, _ := reflect.TypeAssert[[]float64](v)
	infinities := 0
	for _, x := range floats {
		if isInfinite(x) {
			infinities++
		}
	}
	if v.Len()*int(element.Size()/first.Size()) <= maxLiteral && infinities <= maxInfinities {
		return nil, 0
	}
	packed, err := binary.Append(nil, binary.LittleEndian, v.Interface())
	if err != nil {
		panic(err) // a kernel struct has a field of no fixed size
	}
	return packed, int(first.Size())
}

type packedTable struct {
	name  string
	bytes []byte
}

// escapes spells each byte in a string literal.
var escapes = func() (all [256]string) {
	for b := range all {
		quoted := strconv.QuoteToASCII(string([]byte{byte(b)}))
		all[b] = quoted[1 : len(quoted)-1]
	}
	return all
}()

// appendTo declares the table at the end of a file that is formatted already, since the formatter
// would make several copies of it.
func (t packedTable) appendTo(file []byte) []byte {
	file = fmt.Appendf(file, "\n// %[1]s is a table of little-endian numbers.\nvar %[1]s = []byte(\"", t.name)
	size := len(`")\n`)
	for _, b := range t.bytes {
		size += len(escapes[b])
	}
	file = slices.Grow(file, size)
	for _, b := range t.bytes {
		file = append(file, escapes[b]...)
	}
	return append(file, "\")\n"...)
}

// separatorFor returns a line end, with as many NULs after it as make it differ from all in the texts.
func separatorFor(texts []string) string {
	separator := "\n"
	for slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, separator) }) {
		separator += "\x00"
	}
	return separator
}
