package dataset

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/lsnnc/lsnnc/internal/option"
)

// classes returns the sorted classes of the label's column, whose cells are words, and the class of
// each word. Words with the same key are one class, spelled as any earlier one was.
// Rows without a label have been left out.
func (g *grid) classes(c *column, key func(string) string, earlier []string) (classes []string, classOf []int, err error) {
	for i := range c.words {
		w := &c.words[i]
		if w.isGap = false; w.rows > 0 && !utf8.ValidString(w.text) {
			return nil, nil, g.errorAt(int(w.line), c.index+1, "%s", notUTF8(w.text))
		}
	}
	found := groupWords(slices.Collect(c.eachText), key)
	if len(found) > MaxClasses || c.overflowed() {
		return nil, nil, g.errorAt(0, 0, "the label %s has more than the limit of %d classes", quote(c.name), MaxClasses)
	}
	var merged, lone []string
	earlierByKey := newVocabulary(earlier, key)
	for _, group := range found {
		if group.rows() == 1 {
			lone = append(lone, fmt.Sprintf("%s (line %d)", quote(group[0].text), group[0].line))
		}
		name := group[0].text
		if k := earlierByKey.find(name); k != notFound {
			name = earlier[k]
		}
		if classes = append(classes, name); len(group) > 1 {
			merged = append(merged, group.spellings())
		}
	}
	if merged != nil {
		g.note("labels taken as one class: %s; %v keeps them apart", list(merged), g.setColumn("Categorical", c.index))
	}
	if lone != nil && g.rowCount() > tinyTable {
		g.note("classes of one row: %s", list(lone))
	}
	if len(classes) == 1 && g.rowCount() > 1 {
		g.note("every row has the same label; if the label is another column, name it with %v", option.Name("Label"))
	}
	sortWords(classes)
	if twins := caseTwins(classes); twins != nil {
		g.note("labels that differ only in letter case stay apart: %s; %v merges them", list(twins), option.Set("MergeCase", true))
	}
	known := newVocabulary(classes, key)
	for _, w := range c.words {
		classOf = append(classOf, known.find(w.text))
	}
	return classes, classOf, nil
}

// A group is the spellings of one value, the commonest first.
type group []word

func groupWords(words []word, key func(string) string) []group {
	slices.SortFunc(words, func(a, b word) int {
		return cmp.Or(cmp.Compare(b.rows, a.rows), cmp.Compare(len(a.text), len(b.text)), cmp.Compare(a.text, b.text))
	})
	var found []group
	places := map[string]int{}
	for _, w := range words {
		k := key(w.text)
		if _, ok := places[k]; !ok {
			places[k], found = len(found), append(found, nil)
		}
		found[places[k]] = append(found[places[k]], w)
	}
	return found
}

func (g group) rows() (n int) {
	for _, w := range g {
		n += w.rows
	}
	return n
}

func (g group) spellings() string {
	text := quote(g[0].text)
	for _, w := range g[1:min(len(g), 4)] {
		text += " and " + quote(w.text)
	}
	return text
}
