package dataset

import (
	"bytes"

	"github.com/lsnnc/lsnnc/internal/cell"
)

// split reads a line of CSV or one of its relatives, and reports whether it is a row. Numbers are
// parsed on the way, so that each of their bytes is looked at once.
func (s *scanner) split() bool {
	text, cells, separator := s.rest, s.row.cells[:0], s.separator
	for {
		for s.isBlank(text[0]) {
			text = text[1:]
		}
		if separator == ' ' && text[0] == '\n' && len(cells) > 0 {
			break
		}
		value, form, n := leadingNumber(text, separator != ',')
		if end := text[n]; end == separator || end == '\n' {
			cells = append(cells, field{text[:n], value, form})
		} else if isLetter(text[0]) {
			n = s.cellEnd(text, 1)
			cells = append(cells, s.bareWord(trim(text[:n])))
		} else {
			var content []byte
			content, n = s.cutCell(text)
			cells = append(cells, s.otherCell(content, text[0] == '"'))
		}
		cells = cells[:min(len(cells), MaxColumns+1)]
		if text = text[n:]; text[0] == '\n' {
			break
		}
		text = text[1:]
	}
	s.rest, s.row.cells, s.row.text = text[1:], cells, s.rest[:len(s.rest)-len(text)+1]
	if s.nextLine > s.row.line+1 && s.stop == "" {
		s.checkSwallowedRows(s.row.text)
	}
	if len(cells) > 1 {
		return true
	}
	// In a table of one column, a blank line is a gap. Markdown puts fences around a table.
	if cells[0].isEmpty() {
		return len(s.numeric) == 1
	}
	return !bytes.HasPrefix(cells[0].text, []byte("```"))
}

// cutCell returns the content of the cell that starts text, and the place of the byte that ends it.
func (s *scanner) cutCell(text []byte) (content []byte, end int) {
	if text[0] != '"' {
		end = s.cellEnd(text, 0)
		content = text[:end]
		if text[0] == '\'' {
			if quoted := bytes.TrimRight(content, " \t"); len(quoted) > 1 && quoted[len(quoted)-1] == '\'' {
				content = quoted[1 : len(quoted)-1]
			}
		}
		return content, end
	}
	closing, doubled := closingQuote(text)
	if closing < 0 {
		s.stop = unclosedQuote(text)
		return nil, len(text) - 1
	}
	content, end = text[1:closing], s.cellEnd(text, closing+1)
	lines := countLines(content)
	s.nextLine += lines
	switch {
	case end == closing+1 || len(bytes.TrimFunc(text[closing+1:end], cell.IsPadding)) == 0:
		if doubled {
			content = bytes.ReplaceAll(content, []byte(`""`), []byte(`"`))
		}
	case bytes.Contains(text[:closing+1], backslashQuote):
		s.stop = escapedQuote
	case lines > 0:
		s.stop = "a quote opens in this row and does not close at the end of a cell"
	default: // The quotes are part of the text, as in: "Big" Joe
		content = text[:end]
	}
	return content, end
}

// verbatimCell splits the current row again, up to one of its cells.
func (s *scanner) verbatimCell(column int) (content []byte) {
	again, text := scanner{dialect: s.dialect}, s.row.text
	for range column + 1 {
		start := 0
		for s.isBlank(text[start]) {
			start++
		}
		var n int
		if content, n = again.cutCell(text[start:]); text[start] != '"' && s.separator != ' ' {
			content = text[:start+n]
		}
		text = text[start+n+1:]
	}
	return content
}

func (d *dialect) isBlank(b byte) bool { return b == ' ' || b == '\t' && d.separator != '\t' }

func (d *dialect) endsCell(b byte) bool {
	return b == d.separator || b == '\n' || b == '\t' && d.separator == ' '
}

func (d *dialect) cellEnd(text []byte, from int) int {
	for !d.endsCell(text[from]) {
		from++
	}
	return from
}

// closingQuote finds the quote that closes the one at text[0], or -1, and whether any within are doubled.
func closingQuote(text []byte) (at int, doubled bool) {
	for at = 1; ; at += 2 {
		n := bytes.IndexByte(text[at:], '"')
		if n < 0 {
			return -1, false
		}
		if at += n; text[at+1] != '"' {
			return at, doubled
		}
		doubled = true
	}
}

// wholeRows cuts lines of text back to the last line end that is not within quotes.
func (d *dialect) wholeRows(text []byte) []byte {
	if d.format != delimited {
		return text
	}
	for at, end := 0, 0; ; {
		n := bytes.IndexByte(text[at:], '"')
		if n < 0 {
			return text
		}
		if i := bytes.LastIndexByte(text[at:at+n], '\n'); i >= 0 {
			end = at + i + 1
		}
		if at += n; d.startsCell(text[:at]) {
			closing, _ := closingQuote(text[at:])
			if closing < 0 {
				return text[:end]
			}
			at += closing
		}
		at++
	}
}

// startsCell reports whether a cell starts after this text.
func (d *dialect) startsCell(before []byte) bool {
	for i := len(before) - 1; i >= 0; i-- {
		if d.endsCell(before[i]) || !d.isBlank(before[i]) {
			return d.endsCell(before[i])
		}
	}
	return true
}
