package schema

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

var errNoObject = errors.New("a row must be a JSON object")

// Decode reads a JSON object into the row x. An input that is absent or null is missing, and a key
// that names none is ignored. After an error, all are missing.
//
// It scans the text itself, since encoding/json has already made two passes when it calls an
// Unmarshaler, and a third by that package would cost more than a plain struct does.
func (s *Schema) Decode(data []byte, x []float64) error {
	Clear(x)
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
		return errNoObject
	}
	next := 0 // keys mostly come in the order of the fields, which spares the look-up
	for more := !in.take('}'); more; {
		key, err := unquote(in.value())
		if err != nil || !in.take(':') {
			return errNoObject
		}
		field, input := next, -1
		if next == len(s.Columns) || key != s.Columns[next] {
			field, input = s.find(key)
		}
		switch value := in.value(); {
		case value == "":
			return errNoObject
		case field < 0:
		case input >= 0:
			err = s.decodeValue(field, &x[input], value)
		case len(s.Arrays) > 0 && s.isArray(field):
			err = s.decodeArray(field, x[s.Starts[field]:s.Starts[field+1]], &scanner{value})
		default:
			next, err = field+1, s.decodeValue(field, &x[s.Starts[field]], value)
		}
		if err != nil {
			return err
		}
		if more = in.take(','); !more && !in.take('}') {
			return errNoObject
		}
	}
	return nil
}

func (s *Schema) decodeArray(field int, x []float64, in *scanner) error {
	if in.rest == "null" {
		return nil
	}
	i := 0
	for before := byte('['); i < len(x) && in.take(before); i, before = i+1, ',' {
		if err := s.decodeValue(field, &x[i], in.value()); err != nil {
			return err
		}
	}
	if i < len(x) || !in.take(']') {
		return fmt.Errorf("input %q must be an array of %d numbers", s.Columns[field], len(x))
	}
	return nil
}

func (s *Schema) decodeValue(field int, to *float64, value string) error {
	if value != "" && (value[0]-'0' <= 9 || value[0] == '-') && s.categoriesOf(field) == nil {
		// JSON fixes the decimal mark. Beyond the range of floats the row is invalid, as beyond 1e100.
		if number, err := strconv.ParseFloat(value, 64); err == nil || math.IsInf(number, 0) {
			if slices.Contains(s.Sentinels, number) {
				number = math.NaN()
			}
			return s.set(field, to, number)
		}
	}
	if value == "null" {
		return s.set(field, to, math.NaN())
	}
	text, err := textOf(value)
	if err != nil {
		return fmt.Errorf("input %q: %w", s.Columns[field], err)
	}
	return s.setText(field, to, text)
}

// textOf returns what a JSON string holds, or a number, true or false as it is written.
func textOf(value string) (string, error) {
	switch {
	case value == "" || value[0] == '{' || value[0] == '[':
		return "", errors.New("expected a single value")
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
