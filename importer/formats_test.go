package importer

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// edited returns a model with replacements made, each a pattern and then its new text.
func edited(t *testing.T, name string, replacements ...string) string {
	model := string(unpack(t, name+".model"))
	for pair := range slices.Chunk(replacements, 2) {
		pattern := regexp.MustCompile(pair[0])
		require.Regexp(t, pattern, model)
		model = pattern.ReplaceAllString(model, pair[1])
	}
	return model
}

func TestOlderAndResavedForms(t *testing.T) {
	for name, replacements := range map[string][]string{
		"lightgbm-binary":  {"version=v4", "version=v3", "is_linear=0\n", "", "\n", "\r\n", "^", "\ufeff"},
		"xgboost-binary":   {`"base_score":"\[(.*?)\]"`, `"base_score":"$1"`, `1E-45`, "NaN", `"default_left":\[1`, `"default_left":[true`, `^\{`, " {\n"},
		"xgboost-early":    {`"iteration_indptr":\[.*?\],`, ""},
		"xgboost-sentinel": {`"scikit_learn":"\{`, `$0\"missing\": -999.0, `},
		"xgboost-dart": {
			`"gradient_booster":\{`, `$0"gbtree":{`,
			`,("weight_drop":\[.*?\])\},"name":"gbtree"`, `},"name":"gbtree"},"name":"dart",$1`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			requireLibrarysProbabilities(t, imported(t, edited(t, name, replacements...), Options{}), name)
		})
	}
}

func TestRefusals(t *testing.T) {
	light := func(replacements ...string) string { return edited(t, "lightgbm-binary", replacements...) }
	extreme := func(replacements ...string) string { return edited(t, "xgboost-binary", replacements...) }
	for _, test := range []struct{ model, message string }{
		{light("objective=.*", "objective=regression"), "a regression model"},
		{light("objective=.*", "objective=lambdarank"), "a ranking model"},
		{light("objective=.*", "objective=multiclassova num_class:3 sigmoid:1"), "one-versus-all"},
		{light("objective=.*\n", ""), "a custom objective"},
		{light("is_linear=0", "is_linear=1"), "linear trees"},
		{light("version=v4", "version=v2"), `version "v2"`},
		{light("(?s)Tree=1\n.*Tree=2\n", "Tree=2\n"), "do not match its header"},
		{light("left_child=-?\\d+", "left_child=0"), "do not form a tree"},
		{light("split_feature=\\d+", "split_feature=7"), "has no input"},
		{light("leaf_value=\\S+", "leaf_value=nan"), "is worth NaN"},
		{light("num_leaves=\\d+", "num_leaves=1000000"), "leaf_value is missing or wrong"},
		{light("num_leaves=\\d+", "num_leaves=0"), "is missing or wrong"},
		{light("max_feature_idx=\\d+", "max_feature_idx=99999999"), "limit of 65536 inputs"},
		{handWritten("0 1e30"), "too large to keep exactly"},
		{extreme("binary:logistic", "reg:squarederror"), "a regression model"},
		{extreme("binary:logistic", "rank:ndcg"), "a ranking model"},
		{extreme("binary:logistic", "binary:hinge"), "gives no probabilities"},
		{extreme(`"name":"gbtree"`, `"name":"gblinear"`), "linear model"},
		{extreme(`"num_target":"1"`, `"num_target":"2"`), "multi-label"},
		{extreme(`"version":\[.*?\]`, `"version":[3,1,0]`), "garbles"},
		{extreme(`"left_children":\[1`, `"left_children":[0`), "do not form a tree"},
		{extreme(`"left_children":\[1,`, `"left_children":[`), "do not match"},
		{extreme(`"tree_info":\[0`, `"tree_info":[1`), "belongs to no class"},
		{extreme(`"trees":\[`, `"trees":[`+strings.Repeat("{},", maxTrees)), "more than the limit"},
		{"{L\x7f\xff\xff\xff\xff\xff\xff\xff", "cut short"},
		{"{L\x00\x00\x00\x00\x00\x00\x00\x00" + strings.Repeat("[", 1000), "nests too deeply"},
		{`{"name": "tree", "tree_info": []}`, "save_model"},
		{"\x80\x04", "pickle"},
		{"", "save_model"},
	} {
		_, err := Import([]byte(test.model), Options{})
		assert.ErrorContains(t, err, test.message)
	}
}

func TestDamageNeverPanics(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"lightgbm-ordered", "lightgbm-codes", "xgboost-vector", "xgboost-early", "xgboost-codes"} {
		model := unpack(t, name+".model")
		for range 200 {
			_, err := Import(model[:random.IntN(len(model)-500)], Options{})
			require.Error(t, err, "%s, cut short", name)

			changed := slices.Clone(model)
			changed[random.IntN(len(model))] = "0123456789-\x00\xff"[random.IntN(13)]
			if result, err := Import(changed, Options{}); err == nil {
				require.NoError(t, result.Net.Verify())
			}
		}
	}
}

func TestXGBoostThatSavedNoCategories(t *testing.T) {
	given := map[string]Categories{}
	for _, input := range imported(t, edited(t, "xgboost-binary"), Options{}).Inputs {
		if input.Categorical() {
			given[input.Name] = input.Categories
		}
	}
	old := edited(t, "xgboost-binary", `"version":\[.*?\]`, `"version":[2,1,4]`, `"cats":`, `"unknown":`)
	_, err := Import([]byte(old), Options{})
	require.ErrorContains(t, err, "does not save the names of categories")
	requireLibrarysProbabilities(t, imported(t, old, Options{Categories: given}), "xgboost-binary")

	for name := range given {
		given[name] = given[name][:1]
	}
	_, err = Import([]byte(old), Options{Categories: given})
	assert.ErrorContains(t, err, "than the 1 that are named")
}
