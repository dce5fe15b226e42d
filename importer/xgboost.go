package importer

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/lsnnc/lsnnc/ir"
)

type xgboostModel struct {
	Version bounded[int]
	Learner *struct {
		Attributes struct {
			BestIteration *int   `json:"best_iteration,string"`
			ScikitLearn   string `json:"scikit_learn"`
		}
		Names   bounded[string] `json:"feature_names"`
		Types   bounded[string] `json:"feature_types"`
		Booster struct {
			Name  string
			Model xgboostTrees
			// DART once had a format of its own.
			Inner   *struct{ Model xgboostTrees } `json:"gbtree"`
			Weights bounded[float32]              `json:"weight_drop"`
		} `json:"gradient_booster"`
		Parameters struct {
			BaseScore string `json:"base_score"`
			Classes   int    `json:"num_class,string"`
			Features  int    `json:"num_feature,string"`
			Targets   int    `json:"num_target,string"`
		} `json:"learner_model_param"`
		Objective struct{ Name string }
	}
}

type xgboostTrees struct {
	Parameters struct {
		Parallel int `json:"num_parallel_tree,string"`
		Trees    int `json:"num_trees,string"`
	} `json:"gbtree_model_param"`
	Iterations bounded[int]     `json:"iteration_indptr"`
	Outputs    bounded[int]     `json:"tree_info"`
	Weights    bounded[float32] `json:"weight_drop"`
	Trees      bounded[xgboostTree]
	Cats       struct{ Enc bounded[xgboostCategories] }
}

// xgboostCategories are numbers, or with Offsets the bytes of names.
type xgboostCategories struct {
	Offsets []int32
	Values  []int64
}

// readXGBoost gives what XGBClassifier.predict_proba does, which stops at the best iteration.
func readXGBoost(text []byte, options Options) (*forest, error) {
	if bytes.Count(text, []byte(",")) > maxNumbers {
		return nil, tooLarge("numbers", maxNumbers)
	}
	var model xgboostModel
	if err := json.Unmarshal(text, &model); err != nil {
		return nil, damaged("%.200v", err)
	}
	l := model.Learner
	if l == nil {
		return nil, errors.New("this JSON is no saved XGBoost model; " + howToSave)
	}
	trees := l.Booster.Model
	if l.Booster.Inner != nil {
		trees = l.Booster.Inner.Model
		trees.Weights = l.Booster.Weights
	}
	p := l.Parameters
	switch {
	case l.Booster.Name == "":
		return nil, damaged("it names no booster")
	case l.Booster.Name != "gbtree" && l.Booster.Name != "dart":
		return nil, fmt.Errorf("cannot import the booster %.40q: a net is made from trees, and not from a linear model", l.Booster.Name)
	case p.Targets > 1:
		return nil, errors.New("cannot import a multi-label model, since a net gives one answer")
	case p.Features > ir.MaxInputs:
		return nil, tooLarge("inputs", ir.MaxInputs)
	case p.Features < 1 || len(l.Names) != 0 && len(l.Names) != p.Features || p.Classes > ir.MaxNeurons:
		return nil, damaged("it miscounts its inputs or classes")
	}
	f := &forest{library: "XGBoost", sentinels: options.Sentinels}
	var err error
	if f.intercepts, err = xgboostIntercepts(l.Objective.Name, p.BaseScore, p.Classes); err != nil {
		return nil, err
	}
	// Only a data frame gives names to the inputs, and its categories were seldom their own codes.
	if len(l.Names) > 0 && slices.Contains(l.Types, "c") && slices.Compare(model.Version, []int{3, 1}) < 0 && options.Categories == nil {
		return nil, askForCategories("XGBoost before 3.1 does not save the names of categories")
	}
	if len(l.Names) == 0 {
		l.Names = numbered("f", p.Features)
	}
	if err := f.setFeatures(l.Names, options.Inputs); err != nil {
		return nil, err
	}
	for i := range min(len(l.Types), p.Features) {
		f.features[i].categorical = l.Types[i] == "c"
	}
	if len(options.Categories) == 0 {
		if err := f.nameCategories(trees.Cats.Enc, model.Version); err != nil {
			return nil, err
		}
	}
	if found := savedMissing.FindStringSubmatch(l.Attributes.ScikitLearn); found != nil && f.sentinels == nil {
		sentinel, _ := strconv.ParseFloat(found[1], 64)
		f.sentinels = []float64{sentinel}
	}
	if err := f.addXGBoostTrees(trees, l.Attributes.BestIteration); err != nil {
		return nil, err
	}
	return f, f.setCategories(options.Categories)
}

// savedMissing finds the parameter missing, which XGBoost 1 saved and later versions do not.
var savedMissing = regexp.MustCompile(`"missing": (-?\d[\d.e+-]*)`)

// xgboostIntercepts follows ObjFunction::ProbToMargin: only a logistic model's base is a probability.
func xgboostIntercepts(objective, baseScore string, classes int) (intercepts []float64, err error) {
	for word := range strings.SplitSeq(strings.Trim(baseScore, "[]"), ",") {
		base, err := strconv.ParseFloat(strings.TrimSpace(word), 32)
		if err != nil || len(intercepts) == ir.MaxNeurons {
			return nil, damaged("base_score is missing or wrong")
		}
		intercepts = append(intercepts, base)
	}
	switch family, _, _ := strings.Cut(objective, ":"); {
	case objective == "binary:logistic", objective == "reg:logistic":
		p := min(max(float32(intercepts[0]), 1e-6), 1-1e-6)
		return []float64{-math.Log(float64(1/p - 1))}, nil
	case family == "multi" && classes >= 2 && len(intercepts) == 1:
		return slices.Repeat(intercepts, classes), nil
	case family == "multi" && classes >= 2 && len(intercepts) == classes:
		return intercepts, nil
	case family == "multi":
		return nil, damaged("base_score does not match its classes")
	case family == "binary":
		return nil, unsupported(objective, "a model that gives no probabilities")
	case family == "rank":
		return nil, unsupported(objective, "a ranking model")
	case family == "survival":
		return nil, unsupported(objective, "a survival model")
	}
	return nil, unsupported(objective, "a regression model")
}

// nameCategories reads what CatContainer::Save writes, from XGBoost 3.1 on.
func (f *forest) nameCategories(columns []xgboostCategories, version []int) error {
	if len(columns) > len(f.features) {
		return damaged("it has categories for inputs that it lacks")
	}
	for i, column := range columns {
		feature := &f.features[i]
		if cmp.Or(len(column.Offsets), len(column.Values)+1) > ir.MaxCategories+1 {
			return tooLarge("categories in "+strconv.Quote(feature.name), ir.MaxCategories)
		}
		var text []byte
		for _, value := range column.Values {
			if len(column.Offsets) == 0 {
				feature.categories = append(feature.categories, strconv.FormatInt(value, 10))
			} else if text = append(text, byte(value)); byte(value) >= utf8.RuneSelf && slices.Compare(version, []int{3, 4}) < 0 {
				return askForCategories(fmt.Sprintf("XGBoost before 3.4 garbles categories that are not ASCII, such as those of %q", feature.name))
			}
		}
		for k := 1; k < len(column.Offsets); k++ {
			from, to := int(column.Offsets[k-1]), int(column.Offsets[k])
			if from < 0 || from > to || to > len(text) || !utf8.Valid(text[from:to]) {
				return damaged("the categories of %q cannot be read", feature.name)
			}
			feature.categories = append(feature.categories, string(text[from:to]))
		}
		feature.categorical = feature.categorical || feature.categories != nil
	}
	return nil
}
