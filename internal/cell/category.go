package cell

import (
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Categories finds text among the categories of one input. It is safe for concurrent use.
type Categories struct {
	Names   []string
	Missing []string // further words for a missing value
	Accents []string // pairs of a composed letter in Names and its decomposition

	once      sync.Once
	decompose *strings.Replacer
	// Each map gives a code, which is 0 where several categories share the key.
	exact, cased, folded map[string]int
}

// Code returns the code of a category: from 1 for those listed, 0 for any other, and -1 for a
// missing value. Where only one category fits, it does not matter how accents are encoded, nor do
// blanks around the text, letter case and the zeros in 007 and 7.0. If the categories are a word
// for true and one for false, any such word finds its own.
func (c *Categories) Code(text string) int {
	c.once.Do(c.index)
	if code, ok := c.exact[text]; ok {
		return code
	}
	text = Trim(text)
	if code, ok := c.exact[text]; ok {
		return code
	}
	if slices.Contains(GapWords[:], text) || hasWord(c.Missing, text) {
		return -1
	}
	if code, ok := c.Respelled(text); ok {
		return code
	}
	if hasWord(GapWords[:], text) {
		return -1
	}
	if len(c.Names) == 2 && truthOf(c.Names[0])*truthOf(c.Names[1]) == -1 {
		return 1 + slices.IndexFunc(c.Names, func(name string) bool { return truthOf(name) == truthOf(text) })
	}
	return 0
}

// Respelled returns the code of the category that text spells, whatever its accents' encoding, its
// letter case and its zeros, or 0 if several fit. It reports whether any does.
func (c *Categories) Respelled(text string) (code int, ok bool) {
	c.once.Do(c.index)
	key := c.key(text)
	if code, ok = c.cased[key]; !ok {
		code, ok = c.folded[Fold(key)]
	}
	return code, ok
}

// CategoryValue is what stands for a result of Code in a row.
func CategoryValue(code int) float64 {
	if code == -1 {
		return math.NaN()
	}
	return float64(code)
}

func (c *Categories) index() {
	c.decompose = strings.NewReplacer(c.Accents...)
	c.exact, c.cased, c.folded = map[string]int{}, map[string]int{}, map[string]int{}
	for i, name := range c.Names {
		add := func(codes map[string]int, key string) {
			if _, shared := codes[key]; shared {
				codes[key] = 0
			} else {
				codes[key] = i + 1
			}
		}
		key := c.key(Trim(name))
		add(c.exact, name)
		add(c.cased, key)
		add(c.folded, Fold(key))
	}
}

// key decomposes accented letters, and puts the marks on one letter in a fixed order.
func (c *Categories) key(text string) string {
	if len(c.Accents) == 0 {
		return withoutZeros(text)
	}
	runes := []rune(c.decompose.Replace(text))
	for start, end := 0, 0; start < len(runes); start = end + 1 {
		for end = start; end < len(runes) && unicode.Is(unicode.Mn, runes[end]); {
			end++
		}
		slices.Sort(runes[start:end])
	}
	return withoutZeros(string(runes))
}

// Fold gives one spelling to texts that differ only in letter case, or in full-width letters.
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= '！' && r <= '～' {
			r -= '！' - '!'
		}
		return unicode.ToLower(unicode.ToUpper(r))
	}, text)
}

// truthOf is 1 for a word that means true, -1 for one that means false, and 0 for any other.
func truthOf(text string) int {
	switch {
	case hasWord([]string{"true", "t", "yes", "y", "1"}, text):
		return 1
	case hasWord([]string{"false", "f", "no", "n", "0"}, text):
		return -1
	}
	return 0
}
