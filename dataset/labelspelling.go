package dataset

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/lsnnc/lsnnc/internal/cell"
	"github.com/lsnnc/lsnnc/internal/option"
)

var (
	innerCapital = regexp.MustCompile(`\p{Ll}\p{Lu}`)
	threeLetters = regexp.MustCompile(`\pL.*\pL.*\pL`)
)

// labelKey is equal for the ways in which people type one word: spam, Spam, SPAM and "spam.". It
// tells apart those in which case may be the meaning: the letters a and A, or the vowels hid and hId.
func labelKey(word string) string {
	if word = sameKey(word); strings.ContainsFunc(word, unicode.IsLetter) {
		word = strings.TrimSuffix(word, ".")
	}
	if key := fold(word); key == "no" || key == "ok" || threeLetters.MatchString(word) && !innerCapital.MatchString(word) {
		return key
	}
	return word
}

func caselessLabelKey(word string) string { return fold(labelKey(word)) }

// classKey returns the key under which the labels of a column are one class.
func (b *builder) classKey(c *column) (func(string) string, error) {
	switch {
	case b.options.MergeCase:
		return caselessLabelKey, nil
	case c.keepsCase || b.declared(c) == categorical:
		return asSpelled, nil
	case len(caseTwins(b.earlierClasses())) > 0:
		return sameKey, nil
	}
	key := labelKey
	for _, twins := range groupWords(slices.Collect(c.eachText), caselessLabelKey) {
		spellings := groupWords(twins, labelKey)
		if len(spellings) == 1 {
			continue
		}
		// Slips are rare, and seldom have a capital within a word.
		if 4*spellings[len(spellings)-1].rows() < spellings[0].rows() || !slices.ContainsFunc(twins, func(w word) bool { return innerCapital.MatchString(w.text) }) {
			return nil, b.errorAt(int(spellings[1][0].line), c.index+1, "the labels %s and %s differ only in letter case; say %v if they are one class, or %v if they are two",
				quote(spellings[0][0].text), quote(spellings[1][0].text), option.Set("MergeCase", true), b.setColumn("Categorical", c.index))
		}
		key = sameKey
	}
	return key, nil
}

// earlierClasses are those of the neurons of the net that is trained again.
func (b *builder) earlierClasses() []string {
	if len(b.likeOrder) == 0 {
		return nil
	}
	return b.options.Like.Classes()[:len(b.options.Like.Neurons)]
}

// caseTwins lists the classes that differ only in letter case.
func caseTwins(classes []string) (twins []string) {
	words := make([]word, len(classes))
	for i, class := range classes {
		words[i].text = class
	}
	for _, group := range groupWords(words, fold) {
		if len(group) > 1 {
			twins = append(twins, group.spellings())
		}
	}
	return twins
}

// matchKeys are those by which a label finds a net's class.
func matchKeys(mergeCase bool) []func(string) string {
	if mergeCase {
		return []func(string) string{sameKey, labelKey, caselessLabelKey}
	}
	return []func(string) string{sameKey, labelKey}
}

// truthKey lets classes that are a word for true and one for false take any such words.
func truthKey(classes []string) func(string) string {
	pair := cell.NewCategories(classes, nil)
	if len(classes) != 2 || pair.Code("true") < 1 || pair.Code("false") < 1 {
		return asSpelled
	}
	return func(word string) string {
		if code := pair.Code(word); code > 0 {
			return classes[code-1]
		}
		return word
	}
}
