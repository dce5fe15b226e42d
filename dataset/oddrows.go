package dataset

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"

	"github.com/lsnnc/lsnnc/internal/plural"
)

// passedOver counts the rows that are not data, though they stand among the data.
type passedOver struct{ headers, remarks, empty, footerLine int }

func (p *passedOver) add(more passedOver) {
	p.headers += more.headers
	p.remarks += more.remarks
	p.empty += more.empty
	p.footerLine = max(p.footerLine, more.footerLine)
}

func (p *passedOver) notes() (notes []string) {
	if p.headers > 0 {
		notes = append(notes, fmt.Sprintf("passed over %s of the header", plural.Count(p.headers, "repeat")))
	}
	if p.remarks > 0 {
		notes = append(notes, "passed over "+plural.Count(p.remarks, "comment line"))
	}
	if p.empty > 0 {
		notes = append(notes, fmt.Sprintf("passed over %s of empty cells", plural.Count(p.empty, "row")))
	}
	if p.footerLine > 0 {
		notes = append(notes, fmt.Sprintf("passed over line %d, which holds totals or a footnote", p.footerLine))
	}
	return notes
}

// remarkPattern matches a comment, and the rule and the count of rows that database clients print.
var remarkPattern = regexp.MustCompile(`^(?:#\s.*|#|-{3}[-+]*|\(\d+ rows?(?: affected)?\))$`)

func isRemark(cells []cell, width int) bool {
	return !fits(cells, width) && remarkPattern.Match(cells[0].text)
}

// skip counts a row that is the header again or a remark, and reports whether it is.
func (p *passedOver) skip(l *layout, cells []cell) bool {
	switch {
	case l.repeatsHeader(cells):
		p.headers++
	case isRemark(cells, len(l.names)):
		p.remarks++
	default:
		return false
	}
	return true
}

// repeatsHeader reports whether a row is the header again, as where files were joined end to end.
func (l *layout) repeatsHeader(cells []cell) bool {
	n := len(l.header)
	return n > 0 && len(cells) >= n && cells[n-1].form == l.header[n-1].form && len(cells[0].text) == len(l.header[0].text) &&
		slices.EqualFunc(cells[:filled(cells)], l.header, func(a, b cell) bool { return bytes.EqualFold(a.text, b.text) })
}

// ragged is the fault of a row that does not fit the table.
func (l *layout) ragged(line int, cells []cell) *Error {
	if len(cells) > MaxColumns {
		return l.errorAt(line, 0, "%s", tooManyColumns)
	}
	what := "the other rows have"
	if !l.headerless() {
		what = "the header has"
	}
	hint := ""
	if len(cells) > len(l.names) && l.separator == ',' {
		hint = "; a cell that holds a comma needs quotes"
	}
	return l.errorAt(line, 0, "this row has %s, but %s %d%s", plural.Count(len(cells), "cell"), what, len(l.names), hint)
}

var totalPattern = regexp.MustCompile(`^(?i:(?:grand |sub)?totals?|totale|sum|mean|average|summe|gesamt\w*|somme|suma|totaal|合计|合計|итого):?$`)

// footerColumn returns where a row says "Total" beside nothing but numbers, or has a lone footnote.
func footerColumn(cells []cell) int {
	if len(cells) > 2 && filled(cells) == 1 && bytes.IndexByte(cells[0].text, ' ') > 0 && !cells[0].isNumber() {
		return 0
	}
	at := slices.IndexFunc(cells, func(c cell) bool { return len(c.text) > 0 })
	if at == notFound || !totalPattern.Match(cells[at].text) ||
		slices.ContainsFunc(cells[at+1:], func(c cell) bool { return len(c.text) > 0 && !c.isNumber() }) {
		return notFound
	}
	return at
}
