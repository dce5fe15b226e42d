package schema

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/lsnnc/lsnnc/internal/cell"
)

// A Schema lays out a net's row as fields, each an input or an array of them. It is safe for
// concurrent use.
type Schema struct {
	Columns    []string           // each field's name in the data
	Names      []string           // and in Go
	Starts     []int32            // each field's first input, then the number of inputs
	Arrays     []int32            // the fields that are arrays, in order
	Categories []*cell.Categories // for each field, nil if it is numeric; empty if all are
	Others     []string           // likewise, the text of category 0
	Ignored    []string           // the training table's other columns
	Accents    []string           // as in cell.Categories, for the names

	Decimal   byte      // the mark in numbers that come as text
	Missing   []string  // further words for a missing value
	Sentinels []float64 // those of the words that are numbers

	once   sync.Once
	exact  map[string]int // each name's field, or -1
	keys   [][2]string    // for each field, its two names as they start a member in JSON
	spelt  cell.Categories
	fields []int // for each name in spelt
}

func (s *Schema) index() {
	s.exact = make(map[string]int, 2*len(s.Columns))
	for field, name := range s.Names {
		s.exact[name] = field
	}
	for _, name := range s.Ignored {
		s.exact[name] = -1
	}
	var names []string
	for field, column := range s.Columns {
		s.exact[column] = field
		names, s.fields = append(names, withoutBlanks(column)), append(s.fields, field)
		if cell.Fold(withoutBlanks(column)) != cell.Fold(s.Names[field]) {
			names, s.fields = append(names, s.Names[field]), append(s.fields, field)
		}
	}
	for field, name := range s.Names {
		if s.exact[name] != field {
			name = s.Columns[field]
		}
		s.keys = append(s.keys, [2]string{string(quote(s.Columns[field])) + ":", string(quote(name)) + ":"})
	}
	s.spelt.Names, s.spelt.Accents = names, s.Accents
}

func withoutBlanks(name string) string { return strings.ReplaceAll(cell.Trim(name), " ", "_") }

// find returns the field with this name, or -1. As with a file's columns, a name that is no field's
// exactly may be in any letter case, and have _ for a blank. For a name such as "pixel[3]" it also
// returns the input, which is otherwise -1.
func (s *Schema) find(name string) (field, input int, err error) {
	s.once.Do(s.index)
	if field, ok := s.exact[name]; ok {
		return field, -1, nil
	}
	if code, ok := s.spelt.Respelled(withoutBlanks(name)); ok && code == 0 {
		return -1, -1, fmt.Errorf("%.40q could be any of several inputs; spell it exactly", strings.Clone(name))
	} else if ok {
		return s.fields[code-1], -1, nil
	}
	if open := strings.LastIndexByte(name, '['); open >= 0 && strings.HasSuffix(name, "]") {
		i, err := strconv.Atoi(name[open+1 : len(name)-1])
		field, ok := s.exact[name[:open]]
		if ok && err == nil && s.isArray(field) && i >= 0 && i < int(s.Starts[field+1]-s.Starts[field]) {
			return field, int(s.Starts[field]) + i, nil
		}
	}
	return -1, -1, nil
}

func (s *Schema) isArray(field int) bool {
	_, found := slices.BinarySearch(s.Arrays, int32(field))
	return found
}

func (s *Schema) categoriesOf(field int) *cell.Categories {
	if len(s.Categories) == 0 {
		return nil
	}
	return s.Categories[field]
}

// absent is a NaN that no cell is read as, which shows that an input has not been given yet.
const absent = 0x7ff8_0000_0000_0abe

// Clear makes every input of the row x missing.
func Clear(x []float64) {
	for i := range x {
		x[i] = math.Float64frombits(absent)
	}
}

// set takes what was read for an input. It takes none twice, since two names for one leave it in doubt.
func (s *Schema) set(field int, to *float64, value float64, err error) error {
	switch {
	case err != nil:
		return fmt.Errorf("input %q: %w", s.Columns[field], err)
	case math.Float64bits(*to) != absent:
		return fmt.Errorf("input %q is given twice", s.Columns[field])
	}
	*to = value
	return nil
}

func (s *Schema) readNumber(text string) (float64, error) {
	value, ok := cell.Number(text, s.Decimal, s.Missing)
	if !ok {
		return 0, fmt.Errorf("cannot read %.40q as a number", strings.Clone(text))
	}
	return value, nil
}
