package dataset

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	reading "github.com/lsnnc/lsnnc/internal/cell"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// gapWords are the words that mean a missing value.
type gapWords struct {
	extra, except []string
	sentinels     []float64 // the extra words that are numbers, such as -999, which match in any spelling
}

var usualGaps = []string{"", "?", "NA", "NaN", "nan", "NAN", "null", "NULL", "Null"}

func newGapWords(extra, except []string) gapWords {
	g := gapWords{except: except}
	for _, word := range extra {
		c := newCell([]byte(word))
		if g.extra = append(g.extra, string(c.text)); c.form != notPlain {
			g.sentinels = append(g.sentinels, c.value)
		}
	}
	return g
}

// inText reports whether a word is a gap among categories, where Na and na may well be values.
func (g *gapWords) inText(word string) bool {
	if slices.Contains(g.except, word) {
		return false
	}
	if len(g.sentinels) > 0 {
		if c := newCell([]byte(word)); c.form != notPlain {
			return slices.Contains(g.sentinels, c.value)
		}
	}
	return slices.Contains(usualGaps, word) || containsFold(g.extra, word)
}

// inNumbers reports whether a word is a gap among numbers.
func (g *gapWords) inNumbers(word string) bool {
	return containsFold(usualGaps, word) || g.inText(word)
}

// inLabels leaves out the sentinels: where 0 marks a missing measurement, it is still a class.
func (g *gapWords) inLabels(word string) bool {
	return g.inText(word) && newCell([]byte(word)).form == notPlain
}

func containsFold(words []string, word string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return strings.EqualFold(w, word) })
}

// isLabelName reports whether a column of this name is taken for the label.
func isLabelName(name string) bool { return containsFold([]string{"class", "label", "target"}, name) }

// sameKey is equal for spellings of one value: with composed or separate accents, or 1 and 1.0.
func sameKey(word string) string {
	c := newCell([]byte(word))
	if value, ok := c.number(eitherMark); c.form > whole && (ok || c.form == point) {
		if c.form == point {
			value = c.value
		}
		if value == math.Trunc(value) && math.Abs(value) < 1e15 {
			return strconv.FormatInt(int64(value), 10)
		}
	}
	return norm.NFC.String(word)
}

// caseKey is also equal for spellings that differ in letter case.
func caseKey(word string) string { return fold(sameKey(word)) }

func fold(text string) string {
	return strings.ToLower(strings.ToUpper(width.Fold.String(norm.NFC.String(text))))
}

// sortWords sorts numbers by value, and other words after them.
func sortWords(words []string) {
	value := func(word string) float64 {
		if c := newCell([]byte(word)); c.form != notPlain {
			return c.value
		}
		return math.Inf(1)
	}
	slices.SortFunc(words, func(a, b string) int { return cmp.Or(cmp.Compare(value(a), value(b)), cmp.Compare(a, b)) })
}

// A vocabulary finds a word in a list: exactly, else by the first of its keys that singles one out.
type vocabulary struct {
	exact map[string]int
	keys  []func(string) string
	byKey []map[string]int
}

const notFound = -1

func newVocabulary(words []string, keys ...func(string) string) *vocabulary {
	index := func(key func(string) string) map[string]int {
		places := make(map[string]int, len(words))
		for i, word := range words {
			k := key(word)
			if _, taken := places[k]; taken {
				i = notFound
			}
			places[k] = i
		}
		return places
	}
	v := &vocabulary{exact: index(func(word string) string { return word }), keys: keys}
	for _, key := range keys {
		v.byKey = append(v.byKey, index(key))
	}
	return v
}

func (v *vocabulary) find(word string) int {
	if i, ok := v.exact[word]; ok {
		return i
	}
	for k, key := range v.keys {
		if i, ok := v.byKey[k][key(word)]; ok {
			return i
		}
	}
	return notFound
}

// A categorySet finds a cell among an input's categories, for training and prediction alike.
type categorySet struct {
	names     []string
	spellings *vocabulary
	short     shortWords
	gaps      *gapWords
}

func newCategorySet(names []string, gaps *gapWords) *categorySet {
	return &categorySet{names, newVocabulary(names, sameKey, caseKey), newShortWords(names), gaps}
}

// exactly returns the place of the category that is spelled just so.
func (s *categorySet) exactly(text []byte) (index int, ok bool) {
	if len(text) <= longestShortWord {
		return s.short.find(text)
	}
	index, ok = s.spellings.exact[string(text)]
	return index, ok
}

// code is what generated code makes of a word: a category's code, or NaN for a gap. Beyond that, it
// sees through how files write accents and numbers.
func (s *categorySet) code(word string) float64 {
	if index, ok := s.spellings.exact[word]; ok {
		return float64(index + 1)
	}
	code := reading.NewCategories(s.names, s.gaps.extra).Code(word)
	if code == 0 || code == -1 && slices.Contains(s.gaps.except, word) {
		code = s.spellings.find(word) + 1
	}
	return reading.CategoryValue(code)
}
