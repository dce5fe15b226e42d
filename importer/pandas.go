package importer

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/lsnnc/lsnnc/internal/plural"
	"github.com/lsnnc/lsnnc/ir"
)

// describeFeatures reads LightGBM's feature_infos, where a number has [least:greatest], a category
// has its codes, and a feature that was of no use has "none". It then names the categories.
func (f *forest) describeFeatures(infos []string, trailer string, given map[string]Categories) error {
	for i, info := range infos {
		feature := &f.features[i]
		var span ir.Interval
		if _, err := fmt.Sscanf(info, "[%g:%g]", &span.Lo, &span.Hi); err == nil {
			if -ir.MaxMagnitude <= span.Lo && span.Lo <= span.Hi && span.Hi <= ir.MaxMagnitude {
				feature.span = &span
			}
			continue
		}
		for word := range strings.SplitSeq(info, ":") {
			if code, err := strconv.Atoi(word); err == nil && code >= 0 {
				feature.categorical, feature.codes = true, append(feature.codes, code)
			}
			if len(feature.codes) > ir.MaxCategories {
				return tooLarge("categories in "+strconv.Quote(feature.name), ir.MaxCategories)
			}
		}
	}
	_, declared, _ := strings.Cut(trailer, "\n[categorical_feature: ")
	declared, _, _ = strings.Cut(declared, "]")
	for word := range strings.SplitSeq(declared, ",") {
		if i, err := strconv.Atoi(word); err == nil && i >= 0 && i < len(infos) && infos[i] == "none" {
			f.features[i].categorical = true
		}
	}
	lists, err := pandasCategories(trailer)
	if err != nil {
		return err
	}
	if given != nil {
		if len(given) < len(lists) {
			return option.Errorf("%v: the model has the pandas categories of %s, and not of %d", option.Name("Categories"), plural.Count(len(lists), "input"), len(given))
		}
		return f.setCategories(given)
	}
	owners, err := f.owners(lists, infos)
	for k, i := range owners {
		f.features[i].nameCodes(lists[k])
	}
	return err
}

// pandasCategories reads the line that LightGBM's Python package adds: the categories of each
// categorical column in turn, without the columns' names.
func pandasCategories(trailer string) (lists []Categories, err error) {
	_, text, found := strings.Cut(trailer, "\npandas_categorical:")
	if !found {
		return nil, nil
	}
	if strings.Count(text, ",") > maxSplits {
		return nil, tooLarge("categories", maxSplits)
	}
	if err := json.Unmarshal([]byte(text), &lists); err != nil {
		return nil, damaged("pandas_categorical: %v", err)
	}
	return lists, nil
}

// owners returns the feature of each list. Usually the lists are those of the categorical features.
// But such a feature has no list if it was given as numbers, and a column of ordered categories has
// one though LightGBM took it for a number. Then the codes that were seen must single out one match.
func (f *forest) owners(lists []Categories, infos []string) ([]int, error) {
	declared := 0
	highest := make([]float64, len(f.features)) // the code that was seen: -1 for none, +Inf for no code
	for i, feature := range f.features {
		switch span := feature.span; {
		case feature.categorical:
			declared++
			highest[i] = float64(slices.Max(append(feature.codes, -1)))
		case infos[i] == "none":
			highest[i] = -1
		case span != nil && span.Lo >= 0 && span.Lo == math.Trunc(span.Lo) && span.Hi == math.Trunc(span.Hi):
			highest[i] = span.Hi
		default:
			highest[i] = math.Inf(1)
		}
	}
	for _, exactly := range []bool{false, true} {
		fits := func(k, i int) bool {
			last := float64(len(lists[k]) - 1)
			return highest[i] <= last && (f.features[i].categorical || len(lists) > declared && (!exactly || highest[i] == last))
		}
		optional := func(i int) bool { return !f.features[i].categorical || len(lists) < declared }
		if owners, unique := onlyAlignment(len(lists), len(f.features), fits, optional); unique {
			return owners, nil
		}
	}
	return nil, askForCategories(fmt.Sprintf("the model lists the pandas categories of %s, but does not show which", plural.Count(len(lists), "input")))
}

// onlyAlignment gives each list a feature that it fits, in order, and passes over only optional
// features. It reports whether there is exactly one way to do so.
func onlyAlignment(lists, features int, fits func(list, feature int) bool, optional func(feature int) bool) (owners []int, unique bool) {
	spare := features - lists
	if spare < 0 || (lists+1)*(spare+1) > maxSize {
		return nil, false
	}
	// ways[k][s] counts, up to 2, how to go on with k lists placed and s features passed over.
	ways := make([][]uint8, lists+1)
	for k := lists; k >= 0; k-- {
		ways[k] = make([]uint8, spare+1)
		for s := spare; s >= 0; s-- {
			if k == lists && s == spare {
				ways[k][s] = 1
			}
			if k < lists && fits(k, k+s) {
				ways[k][s] = ways[k+1][s]
			}
			if s < spare && optional(k+s) {
				ways[k][s] = min(2, ways[k][s]+ways[k][s+1])
			}
		}
	}
	if ways[0][0] != 1 {
		return nil, false
	}
	for k, s := 0, 0; k < lists; {
		if fits(k, k+s) && ways[k+1][s] == 1 {
			owners = append(owners, k+s)
			k++
		} else {
			s++
		}
	}
	return owners, true
}
