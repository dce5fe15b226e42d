package dsl

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agext/levenshtein"
	"github.com/lsnnc/lsnnc/ir"
)

// NewCategories returns the categories that the rules need the input to list, and that it does not.
// As with classes, only a named rule brings one, and not a near miss of one that is listed. Any rule
// brings one that its own file declares.
func (r *Rules) NewCategories(in ir.Input) (added []string) {
	if r == nil || !in.Categorical() {
		return nil
	}
	for _, e := range r.order {
		declared := e.file.inputs[in.Name]
		for _, name := range e.categories(in.Name) {
			switch {
			case name == in.Category(0) || slices.Contains(in.Categories, name) || slices.Contains(added, name):
			case declared != nil && slices.Contains(declared.Categories, name),
				e.file.alone && e.isRule && e.name.name != "" && !isNearMiss(name, in):
				added = append(added, name)
			}
		}
	}
	return added
}

// categories lists those of an input that the statement names.
func (e *entry) categories(input string) (names []string) {
	for _, u := range e.uses {
		if u.name == input {
			for _, category := range u.categories {
				names = append(names, category.name)
			}
		}
	}
	return names
}

// names reports whether any of the file's chosen statements names a category of an input.
func (f *ruleFile) names(input, category string) bool {
	return slices.ContainsFunc(f.entries, func(e *entry) bool { return e.chosen && slices.Contains(e.categories(input), category) })
}

// isNearMiss reports whether a name is a category of the input cut short, or but for one letter or
// two that are swapped. Codes such as IR and 10115 are meant to differ so little.
func isNearMiss(name string, in ir.Input) bool {
	if len(name) <= 3 && !strings.ContainsFunc(name, unicode.IsLower) || strings.ContainsFunc(name, unicode.IsDigit) {
		return false
	}
	letters := func(word string) []rune { return slices.Sorted(slices.Values([]rune(word))) }
	name = strings.ToLower(name)
	return slices.ContainsFunc(append(slices.Clip(in.Categories), in.Category(0)), func(category string) bool {
		category = strings.ToLower(category)
		distance := levenshtein.Distance(name, category, nil)
		return distance <= 1 || distance == 2 && slices.Equal(letters(name), letters(category)) || strings.HasPrefix(category, name)
	})
}
