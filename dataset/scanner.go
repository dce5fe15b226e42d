package dataset

import "bytes"

// A dialect says how lines split into cells.
type dialect struct {
	separator  byte        // a space stands for runs of spaces and tabs
	attributes []attribute // set for ARFF
}

// A scanner splits a block into rows, and passes over the empty ones. Numbers are parsed on the
// way, so that each of their bytes is looked at once.
type scanner struct {
	dialect
	rest     []byte
	nextLine int

	cells []cell // of the current row; at most one more than MaxColumns
	line  int    // on which that row starts
	fault string // why the scanner stopped early, if it did

	emptyRows int // passed over in this block, not counting lines without a separator
}

func (s *scanner) reset(b block) { s.rest, s.nextLine, s.fault, s.emptyRows = b.text, b.line, "", 0 }

func (s *scanner) next() bool {
	for len(s.rest) > 0 && s.fault == "" {
		s.line = s.nextLine
		s.nextLine++
		// A lone "" is how a gap is written in a table of one column.
		loneGap := bytes.HasPrefix(s.rest, []byte("\"\"\n"))
		if s.attributes != nil {
			s.splitARFF()
		} else {
			s.split()
		}
		if s.fault == "" && (filled(s.cells) > 0 || loneGap || len(s.cells) > MaxColumns) && !isCodeFence(s.cells) {
			return true
		}
		if len(s.cells) > 1 {
			s.emptyRows++
		}
	}
	return false
}

// isCodeFence recognises the lines around a table that was copied out of Markdown.
func isCodeFence(cells []cell) bool {
	return len(cells) == 1 && bytes.HasPrefix(cells[0].text, []byte("```"))
}

func (s *scanner) split() {
	text, cells, separator := s.rest, s.cells[:0], s.separator
	for {
		for s.isBlank(text[0]) {
			text = text[1:]
		}
		if separator == ' ' && text[0] == '\n' {
			break
		}
		value, form, n := leadingNumber(text, separator != ',')
		if end := text[n]; end == separator || end == '\n' {
			cells = append(cells, cell{text[:n], value, form})
		} else if isLetter(text[0]) {
			n = s.cellEnd(text, 1)
			cells = append(cells, cell{text: trim(text[:n])})
		} else {
			var content []byte
			content, n = s.cutCell(text)
			cells = append(cells, newCell(content))
		}
		cells = cells[:min(len(cells), MaxColumns+1)]
		if text = text[n:]; text[0] == '\n' {
			break
		}
		text = text[1:]
	}
	s.rest, s.cells = text[1:], cells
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
		s.fault = "a quote opens in this row and is never closed"
		return nil, len(text) - 1
	}
	content, end = text[1:closing], s.cellEnd(text, closing+1)
	lines := countLines(content)
	s.nextLine += lines
	switch {
	case end == closing+1 || len(bytes.TrimFunc(text[closing+1:end], isPadding)) == 0:
		if doubled {
			content = bytes.ReplaceAll(content, []byte(`""`), []byte(`"`))
		}
	case lines > 0:
		s.fault = "a quote opens in this row and does not close at the end of a cell"
	default: // The quotes are part of the text, as in: "Big" Joe
		content = text[:end]
	}
	return content, end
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
	if d.attributes != nil {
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
