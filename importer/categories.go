package importer

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lsnnc/lsnnc/internal/option"
)

// Categories are the names of one input's codes 0, 1, …, which pandas has in cat.categories.
type Categories []string

// UnmarshalJSON also takes numbers and booleans.
func (c *Categories) UnmarshalJSON(text []byte) error {
	var values []json.RawMessage
	if err := json.Unmarshal(text, &values); err != nil {
		return err
	}
	*c = make(Categories, len(values))
	for i, value := range values {
		if json.Unmarshal(value, &(*c)[i]) != nil {
			(*c)[i] = strings.TrimSuffix(string(value), ".0")
		}
	}
	return nil
}

// askForCategories says what a model lacks, and how to supply it.
func askForCategories(lack string) error {
	return option.Errorf("%s; save them with\n  %s\nand add %v", lack,
		`json.dump({c: X[c].cat.categories.tolist() for c in X.select_dtypes("category")}, open("categories.json", "w"))`,
		option.Set("Categories", "categories.json"))
}

// setCategories names the codes of the given features.
func (f *forest) setCategories(given map[string]Categories) error {
	places := map[string]int{}
	for i, feature := range f.features {
		places[feature.name] = i
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		i, found := places[name]
		if !found {
			i, found = places[strings.ReplaceAll(name, " ", "_")]
		}
		if !found {
			return option.Errorf("%v: the model has no input %q", option.Name("Categories"), name)
		}
		f.features[i].nameCodes(given[name])
	}
	for s := range f.eachSplit {
		if feature := f.features[s.feature]; s.byCategory && feature.categories != nil && len(s.codes) > 0 && slices.Max(s.codes) >= len(feature.categories) {
			return fmt.Errorf("the model has more categories of %q than the %d that are named", feature.name, len(feature.categories))
		}
	}
	return nil
}

func (f *feature) nameCodes(names Categories) {
	if len(names) > 0 {
		*f = feature{name: f.name, categorical: true, categories: names}
	}
}
