package dataset

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"

	"github.com/lsnnc/lsnnc/internal/plural"
)

// passedOver counts the lines that are not data, though they stand among the data.
type passedOver struct{ headers, remarks, empty, totalsLine int }

func (p *passedOver) add(more passedOver) {
	p.headers += more.headers
	p.remarks += more.remarks
	p.empty += more.empty
	p.totalsLine = max(p.totalsLine, more.totalsLine)
}

func (p *passedOver) notes() (notes []error) {
	if p.headers > 0 {
		notes = append(notes, fmt.Errorf("passed over %s of the header", plural.Count(p.headers, "repeat")))
	}
	if p.remarks > 0 {
		notes = append(notes, fmt.Errorf("passed over %s", plural.Count(p.remarks, "comment line")))
	}
	if p.empty > 0 {
		notes = append(notes, fmt.Errorf("passed over %s of empty cells", plural.Count(p.empty, "row")))
	}
	if p.totalsLine > 0 {
		notes = append(notes, fmt.Errorf("passed over line %d, which holds totals", p.totalsLine))
	}
	return notes
}

// remarkPattern matches a comment, the rule and the count of rows that database clients print, and
// the end of PostgreSQL's COPY.
var remarkPattern = regexp.MustCompile(`^(?:#\s.*|#|\\\.|-{3}[-+]*|\(\d+ rows?(?: affected)?\))$`)

func isRemark(cells []field, width int) bool {
	return !fits(cells, width) && remarkPattern.Match(cells[0].text)
}

// skip counts a row that is the header again, a remark, or empty where that is not to be kept, and
// reports whether it is.
func (p *passedOver) skip(l *layout, r *row, keepEmpty bool) bool {
	switch {
	case r.fault != "":
		return false
	case !keepEmpty && filled(r.cells) == 0 && len(r.cells) <= MaxColumns:
		p.empty++
	case l.repeatsHeader(r.cells):
		p.headers++
	case l.format == delimited && isRemark(r.cells, len(l.names)):
		p.remarks++
	default:
		return false
	}
	return true
}

// repeatsHeader reports whether a row is the header again, as where files were joined end to end.
func (l *layout) repeatsHeader(cells []field) bool {
	n := len(l.header)
	return n > 0 && len(cells) >= n && cells[n-1].form == l.header[n-1].form && len(cells[0].text) == len(l.header[0].text) &&
		slices.EqualFunc(cells[:filled(cells)], l.header, func(a, b field) bool { return bytes.EqualFold(a.text, b.text) })
}

// broken returns the fault of a row that does not fit the table, or nil.
func (l *layout) broken(r *row) *Error {
	switch {
	case r.fault != "":
		return l.errorAt(r.line, 0, "%s", r.fault)
	case fits(r.cells, len(l.names)):
		return nil
	case len(r.cells) > MaxColumns:
		return l.errorAt(r.line, 0, "%s", tooManyColumns)
	}
	what, hint := "the other rows have", ""
	if !l.headerless() {
		what = "the header has"
	}
	if bytes.Contains(r.text, backslashQuote) {
		hint = "; " + escapedQuote
	} else if lines := countLines(bytes.TrimSpace(r.text)); lines > 0 {
		hint = fmt.Sprintf("; a quote opens in it and runs on to line %d", r.line+lines)
	} else if len(r.cells) > len(l.names) && l.separator == ',' {
		hint = "; a cell that holds a comma needs quotes"
	}
	return l.errorAt(r.line, 0, "this row has %s, but %s %d%s", plural.Count(len(r.cells), "cell"), what, len(l.names), hint)
}

var totalPattern = regexp.MustCompile(`^(?i:(?:grand |sub)?totals?|totale|sum|summe|gesamt\w*|somme|suma|totaal|合计|合計|итого):?$`)

// saysTotal reports whether a row is the last, and says "Total" beside nothing but numbers.
func (l *layout) saysTotal(r *row) bool {
	if !r.last || l.format.declaresColumns() {
		return false
	}
	at := slices.IndexFunc(r.cells, func(c field) bool { return !c.isEmpty() })
	return at != notFound && totalPattern.Match(r.cells[at].text) &&
		!slices.ContainsFunc(r.cells[at+1:], func(c field) bool { return !c.isEmpty() && !c.isNumber() })
}
