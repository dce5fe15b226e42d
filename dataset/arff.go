package dataset

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
)

// An attribute is a column as an ARFF file declares it.
type attribute struct {
	name   string
	kind   kind     // undecided for a string
	values []string // of a nominal attribute
	absent cell     // what a sparse row means by leaving it out
}

func isARFF(head []byte) bool {
	for line := range bytes.Lines(head) {
		if line = bytes.TrimSpace(line); len(line) > 0 && line[0] != '%' {
			keyword, _ := arffToken(line, " \t")
			return bytes.EqualFold(keyword, []byte("@relation"))
		}
	}
	return false
}

// readAttributes consumes an ARFF header.
func readAttributes(s *source) ([]attribute, error) {
	var attributes []attribute
	for {
		number := s.line
		line, err := s.nextLine()
		if err != nil {
			return nil, err
		}
		if len(line) == 0 {
			return nil, &Error{File: s.name, Message: "the ARFF file has no @data line"}
		}
		keyword, rest := arffToken(bytes.TrimSpace(line), " \t")
		fault := ""
		switch strings.ToLower(string(keyword)) {
		case "", "@relation":
		case "@attribute":
			var a attribute
			a, fault = parseAttribute(rest)
			if attributes = append(attributes, a); len(attributes) > MaxColumns {
				fault = tooManyColumns
			}
		case "@data":
			if attributes != nil {
				return attributes, nil
			}
			fault = "no @attribute comes before @data"
		default:
			fault = fmt.Sprintf("expected @attribute or @data, not %s", quote(string(keyword)))
		}
		if fault != "" {
			return nil, &Error{s.name, number, 0, fault}
		}
	}
}

func parseAttribute(text []byte) (a attribute, fault string) {
	name, rest := arffToken(text, " \t{")
	a.name = string(name)
	if list, ok := bytes.CutPrefix(bytes.TrimSpace(rest), []byte("{")); ok {
		for more := true; more; list, more = bytes.CutPrefix(list, []byte(",")) {
			var value []byte
			value, list = arffToken(list, ",}")
			a.values = append(a.values, string(newCell(value).text))
		}
		a.kind, a.absent = categorical, newCell([]byte(a.values[0]))
		return a, ""
	}
	switch declared, _ := arffToken(rest, " \t["); strings.ToLower(string(declared)) {
	case "numeric", "real", "integer":
		a.kind, a.absent = numeric, newCell([]byte("0"))
	case "date":
		a.kind = dates
	case "string":
	default:
		return a, fmt.Sprintf("attribute %s has the type %s; numeric, nominal, string and date can be read", quote(a.name), quote(string(declared)))
	}
	return a, ""
}

// arffToken cuts off a quoted token, or one that runs to any of the stops. A comment ends the text.
func arffToken(text []byte, stops string) (token, rest []byte) {
	text = bytes.TrimLeft(text, " \t")
	if len(text) > 0 && (text[0] == '\'' || text[0] == '"') {
		for i := 1; i < len(text); i++ {
			b := text[i]
			if b == text[0] {
				return token, bytes.TrimLeft(text[i+1:], " \t")
			}
			if b == '\\' && i+1 < len(text) {
				i++
				b = text[i]
				if k := strings.IndexByte("nrt", b); k >= 0 {
					b = "\n\r\t"[k]
				}
			}
			token = append(token, b)
		}
	}
	for i, b := range text {
		if b == '%' && (i == 0 || text[i-1] == ' ' || text[i-1] == '\t') {
			return text[:i], nil
		}
		if strings.IndexByte(stops, b) >= 0 {
			return text[:i], bytes.TrimLeft(text[i:], " \t")
		}
	}
	return text, nil
}

func (s *scanner) splitARFF() {
	var line []byte
	line, s.rest, _ = bytes.Cut(s.rest, []byte("\n"))
	line = bytes.TrimSpace(line)
	s.cells = s.cells[:0]
	if entries, ok := bytes.CutPrefix(line, []byte("{")); ok {
		s.splitSparse(entries)
		return
	}
	stops := ","
	if bytes.IndexByte(line, ',') < 0 {
		stops = " \t"
	}
	for more := true; more && len(s.cells) <= MaxColumns; {
		var token []byte
		token, line = arffToken(line, stops)
		s.cells = append(s.cells, newCell(token))
		line, more = bytes.CutPrefix(line, []byte(","))
		more = more || len(line) > 0
	}
}

// splitSparse reads the pairs of index and value in a row such as {1 X, 3 "Y"}.
func (s *scanner) splitSparse(text []byte) {
	for i := range s.attributes {
		s.cells = append(s.cells, s.attributes[i].absent)
	}
	text = bytes.TrimLeft(text, " \t")
	for more := !bytes.HasPrefix(text, []byte("}")); more; text, more = bytes.CutPrefix(text, []byte(",")) {
		var index, value []byte
		index, text = arffToken(text, " \t,}")
		value, text = arffToken(text, ",}")
		j, err := strconv.Atoi(string(index))
		if err != nil || j < 0 || j >= len(s.cells) {
			s.fault = fmt.Sprintf("%s is not the index of an attribute, from 0 to %d", quote(string(index)), len(s.cells)-1)
			return
		}
		s.cells[j] = newCell(value)
	}
	text, closed := bytes.CutPrefix(text, []byte("}"))
	if after, _ := arffToken(text, ""); !closed || len(after) > 0 {
		s.fault = "a sparse row must end with its closing }; weights of rows cannot be read"
	}
}
