package dataset

import (
	"bytes"
	"regexp"
	"slices"
)

// findStart returns the record with which the table starts, and whether that names the columns.
func (s *sample) findStart(known *vocabulary, header *bool) (start int, named bool) {
	if header != nil && !*header {
		return s.skipTitles(), false
	}
	if at, count := s.findKnownNames(known); count > 0 {
		return at, true
	}
	start, named = s.guessStart()
	return start, start < len(s.records) && (named || header != nil)
}

func (s *sample) guessStart() (start int, named bool) {
	if at := s.findWordsAboveNumbers(); at != notFound {
		return at, true
	}
	start = s.skipTitles()
	if start == len(s.records) || s.standsOut(start) {
		return start, start < len(s.records)
	}
	// Names right above the rows are a header even if there are too few or too many, which is then a fault.
	if start > 0 {
		above := s.records[start-1]
		if t := s.tally(above); above.line+1 == s.records[start].line && t.present > 1 && t.numbers == 0 && !isComment(above) {
			return start - 1, true
		}
	}
	return start, false
}

// findKnownNames returns the row, no later than the first of data, that names the most inputs of a net.
func (s *sample) findKnownNames(known *vocabulary) (at, most int) {
	if known == nil {
		return 0, 0
	}
	last, _ := s.guessStart()
	for i, r := range s.records[:min(last+2, len(s.records))] {
		words, numbers := 0, map[int]bool{}
		for _, c := range r.cells {
			if input := known.find(string(c.text)); input != notFound && c.isNumber() {
				numbers[input] = true
			} else if input != notFound {
				words++
			}
		}
		// Inputs may be called 0, 1 and 2, but then so may values.
		count := words + len(numbers)
		if count > most && (2*words > len(known.exact) || i <= last && count >= len(known.exact) || i == last && words > 0 && s.tally(r).numbers == 0) {
			at, most = i, count
		}
	}
	return at, most
}

// findWordsAboveNumbers returns the header among the rows of words above the first row of data.
func (s *sample) findWordsAboveNumbers() int {
	best, most := notFound, 0
	for i, r := range s.records[:min(len(s.records), maxTitles)] {
		t := s.tally(r)
		if s.spansTable(r) && 2*t.present >= s.width && t.wordsAbove > t.numbersInPlace && !s.isTitle(i, t) {
			// Group names above a header and units below it repeat or have gaps; a title stands apart.
			if n := len(distinctTexts(r.cells)); n > most || n == most && r.line > s.records[i-1].line+1 {
				best, most = i, n
			}
		} else if fits(r.cells, s.width) && t.numbersInPlace > 0 && (t.present == s.width || t.wordsAbove == 0 && 2*t.present > s.width) {
			break
		} else if most >= max(1, s.width-1) && t.numbers > 0 {
			break
		}
	}
	return best
}

func distinctTexts(cells []field) map[string]bool {
	texts := map[string]bool{}
	for _, c := range cells {
		if len(c.text) > 0 {
			texts[string(c.text)] = true
		}
	}
	return texts
}

// spansTable reports whether a row is as wide as a header could be. R leaves out the first name,
// and NumPy writes a # before it.
func (s *sample) spansTable(r record) bool {
	n := len(s.withoutHash(r.cells))
	return fits(r.cells, s.width) || n == s.width || n == s.width-1 && n > 1
}

func (s *sample) withoutHash(cells []field) []field {
	if len(cells) == s.width+1 && string(cells[0].text) == "#" {
		return cells[1:]
	}
	return cells
}

func isComment(r record) bool {
	return bytes.HasPrefix(r.cells[0].text, []byte("#")) || bytes.HasPrefix(r.cells[0].text, []byte("%"))
}

func (s *sample) skipTitles() int {
	for i, r := range s.records[:min(len(s.records), maxTitles)] {
		t := s.tally(r)
		sparseWords := 2*t.present <= s.width && t.wordsAbove > 0
		if fits(r.cells, s.width) && !sparseWords && !s.isTitle(i, t) || !isComment(r) && (2*t.numbers > t.present || s.isBrokenRow(i, t)) {
			return i
		}
	}
	return 0
}

// isBrokenRow reports whether a row that does not suit the table is still one of its rows: it stands
// right above the next, has a number, and starts or ends with a word that others do.
func (s *sample) isBrokenRow(i int, t tally) bool {
	r, rest := s.records[i], s.records[i+1:]
	if t.numbers == 0 || len(rest) == 0 || rest[0].line != r.line+1 || !fits(rest[0].cells, s.width) {
		return false
	}
	sameWord := func(a, b field) bool { return !a.isNumber() && !s.isGap(a) && bytes.Equal(a.text, b.text) }
	return slices.ContainsFunc(rest, func(other record) bool {
		return fits(other.cells, s.width) && (sameWord(r.cells[0], other.cells[0]) || sameWord(r.cells[len(r.cells)-1], other.cells[s.width-1]))
	})
}

// isTitle reports whether a row is a lone text at the left, unlike any below it.
func (s *sample) isTitle(i int, t tally) bool {
	cells := s.records[i].cells
	return s.width > 1 && filled(cells) == 1 && t.numbers == 0 && !s.isGap(cells[0]) && !s.below(i, 0).repeats
}

var unitPattern = regexp.MustCompile(`^(?:\(.*\)|\[.*\]|[kcmµμn]?(?:m|g|s|l|L|V|A|W|Hz|Pa)[²³23]?(?:/\pL{1,3})?|--?|[%€$£]|°[CF]?|EUR|USD|GBP|min|h|days|years|units?)$`)

// isSubheading reports whether the row below a header gives units, such as cm or (kg), or is a rule.
// A row of values may have a dash or an "m" too, but then its words come back below it.
func (s *sample) isSubheading(i int) bool {
	units, dashes, rules := 0, 0, 0
	for j, c := range s.records[i].cells {
		switch {
		case j < s.width && len(c.text) > 0 && s.below(i, j).repeats:
			return false
		case bytes.Contains(c.text, []byte("---")) && len(bytes.Trim(c.text, "-:")) == 0:
			rules++
		case unitPattern.Match(c.text):
			if units++; c.text[0] == '-' {
				dashes++
			}
		}
	}
	t := s.tally(s.records[i])
	return s.width > 1 && t.numbers == 0 && (t.wordsAbove > 0 && 2*units >= t.present && units > dashes || rules > 0 && rules+units == t.present)
}

// hasRowNames reports whether the first column could be what R writes without a name above it.
func hasRowNames(rows []record) bool {
	var names []field
	words, counts := true, len(rows) > 2
	for i, r := range rows {
		name := r.cells[0]
		names, words = append(names, name), words && !name.isPlain()
		counts = counts && name.form == whole && (len(rows) >= 10 || name.value == float64(i+1))
	}
	return (words || counts) && len(distinctTexts(names)) == len(rows)
}
