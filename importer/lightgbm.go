package importer

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/ir"
)

// readLightGBM follows GBDT::SaveModelToString and GBDT::Predict. A model that stopped early was
// saved only up to its best iteration, and DART's weights are already in the leaves.
func readLightGBM(text string, options Options) (*forest, error) {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	text, trailer, whole := strings.Cut(text, "\nend of trees")
	if !whole || !strings.Contains(trailer, "\nend of parameters") {
		return nil, damaged("it is cut short")
	}
	head, trees, _ := strings.Cut(text, "\nTree=")
	header := &section{text: head}
	f := &forest{library: "LightGBM", sentinels: options.Sentinels}
	if version := header.get("version"); version != "v3" && version != "v4" {
		return nil, fmt.Errorf("cannot import version %.20q of LightGBM's format, only v3 and v4; load and save it with a newer LightGBM", version)
	}
	factor, err := lightGBMObjective(header.get("objective"))
	if err != nil {
		return nil, err
	}
	outputs, features := header.count("num_tree_per_iteration", ir.MaxNeurons), header.count("max_feature_idx", math.MaxInt32-1)+1
	if features > ir.MaxInputs {
		return nil, tooLarge("inputs", ir.MaxInputs)
	}
	names, infos := list(header, "feature_names", features, asWord), list(header, "feature_infos", features, asWord)
	if header.err != nil {
		return nil, header.err
	}
	count := strings.Count(text, "\nTree=")
	sizes := header.get("tree_sizes")
	if outputs == 0 || count == 0 || count%outputs != 0 || sizes != "" && strings.Count(sizes, " ")+1 != count ||
		outputs != header.count("num_class", ir.MaxNeurons) || (outputs > 1) != strings.HasPrefix(header.get("objective"), "multiclass") {
		return nil, damaged("its trees do not match its header")
	}
	if strings.Contains(head, "\naverage_output") { // a random forest
		factor /= float64(count / outputs)
	}
	f.intercepts = make([]float64, outputs)
	if err := f.setFeatures(names, options.Inputs); err != nil {
		return nil, err
	}
	codes := 0
	for text := range strings.SplitSeq(trees, "\nTree=") {
		nodes, err := lightGBMNodes(&section{text: text}, &codes)
		if err != nil {
			return nil, fmt.Errorf("%w, in tree %d", err, len(f.trees))
		}
		if err := f.add(tree{output: len(f.trees) % outputs, factor: factor, nodes: nodes}); err != nil {
			return nil, err
		}
	}
	return f, f.describeFeatures(infos, trailer, options.Categories)
}

// lightGBMObjective returns the factor from a raw score to a logit.
func lightGBMObjective(objective string) (float64, error) {
	name, parameters, _ := strings.Cut(objective, " ")
	switch name {
	case "binary":
		sigmoid, err := strconv.ParseFloat(strings.TrimPrefix(parameters, "sigmoid:"), 64)
		if err != nil || !(sigmoid > 0) {
			return 0, damaged("the objective has no sigmoid")
		}
		return sigmoid, nil
	case "multiclass", "cross_entropy":
		return 1, nil
	case "multiclassova":
		return 0, unsupported(name, "a one-versus-all model, whose probabilities do not add up to 1")
	case "lambdarank", "rank_xendcg":
		return 0, unsupported(name, "a ranking model")
	case "", "custom":
		return 0, unsupported("custom", "a model with a custom objective")
	}
	return 0, unsupported(name, "a regression model")
}

// The bits of a decision_type.
const (
	categoricalBit = 1 << 0
	defaultLeftBit = 1 << 1
	missingBits    = 3 << 2
	missingZero    = 1 << 2
	missingNaN     = 2 << 2
)

// lightGBMNodes returns a tree's splits and then its leaves. It counts their categories in codes.
func lightGBMNodes(s *section, codes *int) ([]node, error) {
	if linear := s.get("is_linear"); linear != "" && linear != "0" {
		return nil, errors.New("cannot import linear trees, since a dendrite adds a constant")
	}
	splits := s.count("num_leaves", maxSplits) - 1
	if splits < 0 {
		s.fail("num_leaves")
	}
	values := list(s, "leaf_value", splits+1, asFloat)
	features, thresholds := list(s, "split_feature", splits, strconv.Atoi), list(s, "threshold", splits, asFloat)
	kinds := list(s, "decision_type", splits, strconv.Atoi)
	left, right := list(s, "left_child", splits, strconv.Atoi), list(s, "right_child", splits, strconv.Atoi)
	sets := s.categorySets(codes)
	if s.err != nil {
		return nil, s.err
	}
	place := func(child int) int {
		switch {
		case child >= splits:
			return -1
		case child < 0:
			return splits + ^child
		}
		return child
	}
	nodes := make([]node, splits, 2*splits+1)
	for i := range nodes {
		var split *split
		if kinds[i]&categoricalBit == 0 {
			split = numericalSplit(thresholds[i], kinds[i])
		} else if set := thresholds[i]; set >= 0 && set < float64(len(sets)) {
			split = categoricalSplit(sets[int(set)])
			*codes += len(split.codes)
		} else {
			return nil, damaged("a split has no categories")
		}
		if *codes > maxSize {
			return nil, errTooManyTests
		}
		split.feature = features[i]
		nodes[i] = node{split: split, left: place(left[i]), right: place(right[i])}
	}
	for _, value := range values {
		nodes = append(nodes, node{value: value})
	}
	return nodes, nil
}

// categoricalSplit follows Tree::CategoricalDecision, in which a gap always goes right.
func categoricalSplit(codes []int) *split { return &split{byCategory: true, codes: codes} }

// numericalSplit follows Tree::NumericalDecision. LightGBM reads a row as a sparse one, so every
// value in the zero band has become 0 by then.
func numericalSplit(threshold float64, kind int) *split {
	s := &split{threshold: threshold, gapLeft: 0 <= threshold, zeroIsGap: kind&missingBits == missingZero}
	if s.zeroIsGap || kind&missingBits == missingNaN {
		s.gapLeft = kind&defaultLeftBit != 0
	}
	switch {
	case math.Abs(threshold) > zeroBand:
	case threshold < 0:
		s.threshold = ir.Below(-zeroBand)
	case threshold >= 0:
		s.threshold = zeroBand
	}
	return s
}
