package schema

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unsafe"

	"github.com/lsnnc/lsnnc/internal/cell"
)

func notAnObject() error { return errors.New("a row must be a JSON object") }

// Decode reads a JSON object into the row x. An input that is absent or null is missing, and a key
// that names none is ignored. After an error, all are missing.
//
// It scans the text itself, since encoding/json has already made two passes when it calls an
// Unmarshaler, and a third by that package would cost more than a plain struct does.
func (s *Schema) Decode(data []byte, x []float64) error {
	Clear(x)
	s.once.Do(s.index)
	err := s.decodeObject(&scanner{unsafe.String(unsafe.SliceData(data), len(data))}, x)
	if err != nil {
		Clear(x)
	}
	return err
}

func (s *Schema) decodeObject(in *scanner, x []float64) error {
	if !in.take('{') {
		if in.value() == "null" {
			return nil
		}
		return notAnObject()
	}
	next := 0 // keys mostly come in the order of the fields, which spares the look-up
	for more := !in.take('}'); more; {
		field, input := next, -1
		if next == len(s.keys) || !in.takeText(s.keys[next][0]) && !in.takeText(s.keys[next][1]) {
			key, err := unquote(in.value())
			if err != nil || !in.take(':') {
				return notAnObject()
			}
			if field, input, err = s.find(key); err != nil {
				return err
			}
		}
		var err error
		switch {
		case field < 0:
			if in.value() == "" {
				return notAnObject()
			}
		case input >= 0:
			err = s.decodeValue(field, &x[input], in)
		case len(s.Arrays) > 0 && s.isArray(field):
			next, err = field+1, s.decodeArray(field, x[s.Starts[field]:s.Starts[field+1]], in)
		default:
			next, err = field+1, s.decodeValue(field, &x[s.Starts[field]], in)
		}
		if err != nil {
			return err
		}
		if more = in.take(','); !more && !in.take('}') {
			return notAnObject()
		}
	}
	return nil
}

func (s *Schema) decodeArray(field int, x []float64, in *scanner) error {
	if in.takeText("null") {
		return nil
	}
	i := 0
	for before := byte('['); i < len(x) && in.take(before); i, before = i+1, ',' {
		if err := s.decodeValue(field, &x[i], in); err != nil {
			return err
		}
	}
	if i < len(x) || !in.take(']') {
		return fmt.Errorf("input %q must be an array of %d numbers", s.Columns[field], len(x))
	}
	return nil
}

func (s *Schema) decodeValue(field int, to *float64, in *scanner) error {
	var value float64
	var err error
	if categories := s.categoriesOf(field); categories != nil {
		var code int
		code, err = categoryOf(categories, in.value())
		value = cell.CategoryValue(code)
	} else {
		value, err = s.numberOf(in)
	}
	return s.set(field, to, value, err)
}

func (s *Schema) numberOf(in *scanner) (float64, error) {
	if number, ok := in.number(); ok && slices.Contains(s.Sentinels, number) {
		return math.NaN(), nil
	} else if ok {
		return number, nil
	}
	text, err := textOf(in.value())
	if err != nil {
		return 0, err
	}
	return s.readNumber(text)
}

// categoryOf refuses a number where no category is one: it is surely a code, and would pass for "other".
func categoryOf(categories *cell.Categories, value string) (int, error) {
	text, err := textOf(value)
	if err != nil || value == "null" {
		return -1, err
	}
	code := categories.Code(text)
	if code == 0 && looksNumeric(value) && !slices.ContainsFunc(categories.Names, looksNumeric) {
		return -1, fmt.Errorf("give the category's text, not the number %.40s", strings.Clone(value))
	}
	return code, nil
}

func looksNumeric(text string) bool { return text != "" && (text[0]-'0' <= 9 || text[0] == '-') }

// textOf returns what a JSON string holds, a number, true or false as it is written, or "" for null.
func textOf(value string) (string, error) {
	switch {
	case value == "" || value[0] == '{' || value[0] == '[':
		return "", errors.New("expected a single value")
	case value == "null":
		return "", nil
	case value[0] == '"':
		return unquote(value)
	}
	return value, nil
}

func unquote(value string) (string, error) {
	if n := len(value); n >= 2 && value[0] == '"' && strings.IndexByte(value, '\\') < 0 {
		return value[1 : n-1], nil
	}
	var text string
	err := json.Unmarshal([]byte(value), &text)
	return text, err
}
