package dataset

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/lsnnc/lsnnc/internal/cell"
)

// A quoting is a file's habit of putting cells in quotes. It tells the text "NA" from the gap NA.
type quoting byte

const (
	quotesAsNeeded quoting = iota
	quotesText             // as R does, which leaves numbers and gaps bare
	quotesAll
)

// findQuoting looks at the first rows of a file, starting with any header.
func findQuoting(rows []record, separator byte) quoting {
	numbers, bareCells := false, false
	for _, r := range rows {
		// Every other piece between quotes lies outside them.
		for k, piece := range bytes.Split(r.text, []byte(`"`)) {
			for bare := range bytes.FieldsFuncSeq(piece, func(r rune) bool { return k%2 == 1 || r == rune(separator) || cell.IsPadding(r) }) {
				if isLetter(bare[0]) && !slices.Contains([]string{"NA", "NaN", "Inf", "TRUE", "FALSE"}, string(bare)) {
					return quotesAsNeeded
				}
				bareCells = true
			}
		}
		// R quotes the numbers that name its rows.
		numbers = numbers || slices.ContainsFunc(r.cells[1:], func(c field) bool { return c.isPlain() })
	}
	switch {
	case !bytes.HasPrefix(rows[0].text, []byte(`"`)):
		return quotesAsNeeded
	case numbers && !bareCells:
		return quotesAll
	}
	return quotesText
}

func (d *dialect) bareWord(text []byte) field {
	if d.quoting == quotesText && string(text) == "NA" {
		return field{text: text, form: null}
	}
	return field{text: text}
}

func (d *dialect) otherCell(content []byte, quoted bool) field {
	if quoted && d.quoting != quotesAll && string(content) == "NA" {
		return field{text: content, form: literal}
	}
	return newField(content)
}

var backslashQuote = []byte(`\"`)

const escapedQuote = `a quote within a cell is escaped with a backslash, \", as R's write.table does; write it as "", as write.csv does`

// unclosedQuote says why the row that starts text does not end.
func unclosedQuote(text []byte) string {
	if bytes.Contains(firstLines(text, 1), backslashQuote) {
		return escapedQuote
	}
	return "a quote opens in this row and is never closed"
}

// checkSwallowedRows stops at a row of several lines if each line would be a row but for the quotes,
// which are then ditto marks or inches in a file that does not quote its cells.
func (s *scanner) checkSwallowedRows(text []byte) {
	width, lines, strays := len(s.numeric), 0, 0
	if width < 2 || s.quoting != quotesAsNeeded {
		return
	}
	unquoted := scan(block{text: bytes.ReplaceAll(text, []byte(`"`), []byte("`"))}, dialect{separator: s.separator})
	for r := unquoted.next(); r != nil; r = unquoted.next() {
		if lines++; !s.couldBeRow(r.cells) {
			strays++
		}
	}
	// Two lines of a note may each have a comma by chance.
	if 10*strays < lines && (lines > 2 || lines == 2 && (width > 2 || slices.Contains(s.numeric, true))) {
		s.stop = fmt.Sprintf(`a quote opens in this row and swallows the rows up to line %d; put a cell that holds a quote in quotes, and double it: "5"" disk"`, s.nextLine-1)
	}
}

// couldBeRow reports whether cells have the table's width, and no words where it has numbers.
func (d *dialect) couldBeRow(cells []field) bool {
	if !fits(cells, len(d.numeric)) {
		return false
	}
	for j, numeric := range d.numeric {
		if _, ok := cell.Number(string(bytes.Trim(cells[j].text, "`")), '.', nil); numeric && !ok {
			return false
		}
	}
	return true
}
