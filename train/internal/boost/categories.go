package boost

import (
	"cmp"
	"math"
	"slices"
)

const (
	fewCategories = 12  // an input with no more has a bin for each, however rare
	commonRows    = 40  // a category with so many rows gets a bin of its own
	maxCommon     = 120 // unless there are more such than this
	rareGroups    = 24  // the student's bins for the other categories, for each learned class
	rareBin       = 1   // of "other", and in the teacher of all that are not common

	negligibleEffect = 0.03
)

func countCodes(codes []float64, categories int) []int {
	counts := make([]int, categories+1)
	for _, code := range codes {
		if !math.IsNaN(code) {
			counts[int(code)]++
		}
	}
	return counts
}

// categoricalColumn gives each common category a bin, and the rest one together.
func categoricalColumn(input int, codes []float64, categories int) column {
	counts := countCodes(codes, categories)
	byCount := upTo[int](categories + 1)[1:]
	slices.SortStableFunc(byCount, func(a, b int) int { return counts[b] - counts[a] })
	f := &feature{terms: []term{{input, 1}}, bins: rareBin + 1, binOf: filled[uint8](categories+1, rareBin), usual: rareBin}
	for _, code := range byCount[:min(categories, maxCommon)] {
		if counts[code] >= commonRows || counts[code] > 0 && categories <= fewCategories {
			f.binOf[code] = uint8(f.bins)
			f.bins++
		}
	}
	return f.column(codes)
}

// groupRare returns a column in which rare categories share a bin only if their effects, given by
// class and then code, are alike. It halves the group that varies most, again and again. Those with
// next to no effect stay with "other", so that no dendrite lists them.
func groupRare(c column, codes []float64, effects [][]float32) column {
	f := *c.feature
	f.binOf = slices.Clone(f.binOf)
	counts := countCodes(codes, len(f.binOf)-1)
	var rare []int
	for code, bin := range f.binOf {
		matters := slices.ContainsFunc(effects, func(effect []float32) bool { return abs32(effect[code]) > negligibleEffect })
		if code > 0 && bin == rareBin && counts[code] > 0 && matters {
			rare = append(rare, code)
		}
	}
	if len(rare) == 0 {
		return c
	}
	groups := []categoryGroup{newCategoryGroup(rare, counts, effects)}
	for len(groups) < min(maxBins-f.bins, rareGroups*(len(effects)-firstLearned(len(effects)))) {
		slices.SortStableFunc(groups, func(a, b categoryGroup) int { return cmp.Compare(b.scatter, a.scatter) })
		var below, above []int
		for _, code := range groups[0].codes {
			if float64(effects[groups[0].class][code]) < groups[0].mean {
				below = append(below, code)
			} else {
				above = append(above, code)
			}
		}
		if len(below) == 0 || len(above) == 0 {
			break
		}
		groups = append(groups[1:], newCategoryGroup(below, counts, effects), newCategoryGroup(above, counts, effects))
	}
	for _, group := range groups {
		for _, code := range group.codes {
			f.binOf[code] = uint8(f.bins)
		}
		f.bins++
	}
	return f.column(codes)
}

// A categoryGroup is some categories, and the class for which their effects differ most.
type categoryGroup struct {
	codes         []int
	class         int
	mean, scatter float64
}

func newCategoryGroup(codes, counts []int, effects [][]float32) categoryGroup {
	group := categoryGroup{codes: codes}
	for class, effect := range effects {
		var rows, total, scatter float64
		for _, code := range codes {
			rows += float64(counts[code])
			total += float64(float64(counts[code]) * float64(effect[code]))
		}
		for _, code := range codes {
			scatter += float64(float64(counts[code]) * square(float64(effect[code])-total/rows))
		}
		if scatter > group.scatter {
			group.class, group.mean, group.scatter = class, total/rows, scatter
		}
	}
	return group
}
