package dataset

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/internal/cell"
	"golang.org/x/text/unicode/norm"
)

// gapWords are the words that mean a missing value.
type gapWords struct {
	extra, except []string
	sentinels     []float64 // the extra words that are numbers, such as -999, which match in any spelling
}

func newGapWords(extra, except []string) gapWords {
	g := gapWords{except: except}
	for _, word := range extra {
		if word = cell.Trim(word); !slices.Contains(g.extra, word) {
			g.extra = append(g.extra, word)
		}
	}
	g.sentinels = sentinelsAmong(g.extra)
	return g
}

func sentinelsAmong(words []string) (sentinels []float64) {
	for _, word := range words {
		if c := newField([]byte(word)); c.isPlain() && !slices.Contains(sentinels, c.value) {
			sentinels = append(sentinels, c.value)
		}
	}
	return sentinels
}

// given reports whether the options make a word a gap.
func (g *gapWords) given(word string) bool {
	if len(g.sentinels) > 0 {
		if c := newField([]byte(word)); c.isPlain() {
			return slices.Contains(g.sentinels, c.value)
		}
	}
	return containsFold(g.extra, word)
}

// inText reports whether a word is a gap among categories, where Na and None may well be values.
func (g *gapWords) inText(word string) bool {
	return !slices.Contains(g.except, word) && (slices.Contains(cell.GapWords[:], word) || g.given(word))
}

// inNumbers reports whether a word is a gap among numbers.
func (g *gapWords) inNumbers(word string) bool {
	value, _ := cell.Number(word, '.', g.extra)
	return math.IsNaN(value)
}

// inLabels leaves out the sentinels: where 0 marks a missing measurement, it is still a class.
func (g *gapWords) inLabels(word string) bool { return g.inText(word) && !isNumberText(word) }

func containsFold(words []string, word string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return strings.EqualFold(w, word) })
}

// isLabelName reports whether a column of this name is taken for the label.
func isLabelName(name string) bool { return containsFold([]string{"class", "label", "target"}, name) }

// sameKey is equal for spellings of one value: with composed or separate accents, or 1 and 1.0.
func sameKey(word string) string {
	if digits, zeros, ok := strings.Cut(word, "."); ok && strings.Trim(zeros, "0") == "" {
		if n, err := strconv.ParseInt(digits, 10, 64); err == nil {
			return strconv.FormatInt(n, 10)
		}
	}
	return norm.NFC.String(word)
}

func asSpelled(word string) string { return word }

// caseKey is also equal for spellings that differ in letter case.
func caseKey(word string) string { return fold(sameKey(word)) }

func fold(text string) string { return cell.Fold(norm.NFD.String(text)) }

// looseName is also equal for "unit price" and unit_price, as LightGBM rewrites it.
func looseName(name string) string { return strings.ReplaceAll(fold(name), " ", "_") }

// sortWords sorts numbers by value, and other words after them.
func sortWords(words []string) {
	values := make(map[string]float64, len(words))
	for _, word := range words {
		if values[word] = math.Inf(1); startsLikeNumber([]byte(word)) {
			if c := newField([]byte(word)); c.isPlain() {
				values[word] = c.value
			}
		}
	}
	slices.SortFunc(words, func(a, b string) int { return cmp.Or(cmp.Compare(values[a], values[b]), cmp.Compare(a, b)) })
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
