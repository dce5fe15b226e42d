package dataset

import (
	"bytes"
	"fmt"
	"strings"
)

// An attribute is a column as an ARFF file declares it.
type attribute struct {
	name   string
	kind   kind            // undecided for a string
	values map[string]bool // of a nominal attribute
	absent field           // what a sparse row means by leaving it out
}

func isARFF(head []byte) bool {
	for line := range bytes.Lines(head) {
		tokens := tokenizer(line)
		if first := tokens.next(); !first.isEnd() {
			return first.is("@relation")
		}
	}
	return false
}

// readARFF consumes the header. It leaves the line of @data, which may hold the first row too.
func (l *layout) readARFF(s *source) error {
	l.format = arff
	var names []string
	for depth := 0; ; { // of relational attributes, whose own attributes are no columns
		number, isData := s.line, false
		line, err := s.nextLine()
		if err != nil {
			return err
		} else if len(line) == 0 {
			return l.errorAt(0, 0, "the ARFF file has no @data line")
		}
		tokens := tokenizer(line[:len(line)-1])
		switch keyword := tokens.next(); {
		case keyword.isEnd() || keyword.is("@relation"):
		case keyword.is("@end") && depth > 0:
			depth--
		case keyword.is("@attribute"):
			a, err := parseAttribute(tokens)
			if err != nil {
				return l.errorAt(number, 0, "%w", err)
			}
			if depth == 0 {
				l.attributes, names = append(l.attributes, a), append(names, a.name)
			}
			if a.kind == nested {
				depth++
			}
		case keyword.is("@data"):
			isData = true
		default:
			return l.errorAt(number, 0, "expected @attribute or @data, not %s", quote(string(keyword.text)))
		}
		switch {
		case len(names) > MaxColumns:
			return l.errorAt(number, 0, "%s", tooManyColumns)
		case isData && names == nil:
			return l.errorAt(number, 0, "no @attribute comes before @data")
		case isData:
			s.unconsume(line)
			l.setNames(names)
			l.dataLine, l.firstLine = number, number
			head, err := s.head()
			l.rows = newSample(scan(head, l.dialect).next, l.dialect, &l.gaps).records
			return err
		}
	}
}

func parseAttribute(tokens tokenizer) (attribute, error) {
	a := attribute{name: string(tokens.next().text), absent: field{form: null}}
	declared := tokens.next()
	switch word, _, _ := strings.Cut(strings.ToLower(string(declared.text)), "["); word { // A range may follow.
	case "numeric", "real", "integer":
		a.kind, a.absent = numeric, field{text: []byte("0"), form: unmarked}
	case "date":
		a.kind = dates
	case "relational":
		a.kind = nested
	case "string":
	case "{":
		a.kind, a.values = categorical, map[string]bool{}
		for value := tokens.next(); !value.is("}"); value = tokens.next() {
			if !value.isValue() {
				return a, fmt.Errorf("the values of attribute %s do not end with }; is a quote left open?", quote(a.name))
			}
			if len(a.values) == 0 {
				a.absent = field{text: bytes.Clone(value.text), form: literal}
			}
			a.values[string(value.text)] = true
		}
	default:
		return a, fmt.Errorf("attribute %s has the type %s, which ARFF does not have; a name with blanks needs quotes", quote(a.name), quote(string(declared.text)))
	}
	return a, nil
}
