package importer

import (
	"fmt"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

type xgboostTree struct {
	Parameters struct {
		LeafSize int `json:"size_leaf_vector,string"`
	} `json:"tree_param"`

	// For each node:
	Left        []int32   `json:"left_children"` // -1 for a leaf
	Right       []int32   `json:"right_children"`
	Features    []int32   `json:"split_indices"`
	Conditions  []float32 `json:"split_conditions"` // a threshold, or the value of a leaf
	DefaultLeft []int8    `json:"default_left"`

	// For each categorical split:
	CategoryNodes  []int32 `json:"categories_nodes"`
	CategoryStarts []int32 `json:"categories_segments"`
	CategorySizes  []int32 `json:"categories_sizes"`
	Categories     []int32

	// A leaf with a value for each class has them in LeafWeights, at the place that its Right
	// gives. Older versions have them in BaseWeights, at its own.
	LeafWeights []float32 `json:"leaf_weights"`
	BaseWeights []float32 `json:"base_weights"`
}

func (f *forest) addXGBoostTrees(m xgboostTrees, bestIteration *int) error {
	count := len(m.Trees)
	if count == 0 || m.Parameters.Trees != count || len(m.Outputs) != count || len(m.Weights) > count {
		return damaged("it miscounts its trees")
	}
	if best := bestIteration; best != nil {
		switch {
		case *best < 0 || *best >= count:
			count = -1
		case *best+1 < len(m.Iterations):
			count = m.Iterations[*best+1]
		default:
			count = (*best + 1) * len(f.intercepts) * min(max(1, m.Parameters.Parallel), count)
		}
		if count < 1 || count > len(m.Trees) {
			return damaged("it lacks its best iteration")
		}
		if count < len(m.Trees) {
			f.notes = append(f.notes, fmt.Sprintf("Training stopped early, so the net has the first %d of %d trees, as predict_proba does.", count, len(m.Trees)))
		}
	}
	total := 0
	for i, t := range m.Trees[:count] {
		factor, width := 1.0, max(1, t.Parameters.LeafSize)
		if i < len(m.Weights) {
			factor = float64(m.Weights[i])
		}
		if total += min(width, ir.MaxNeurons) * len(t.Left); total > 2*maxSplits+maxTrees {
			return tooLarge("splits", maxSplits)
		}
		splits, ok := t.splits()
		for k := 0; ok && k < width; k++ {
			nodes := slices.Clone(splits)
			if ok = width <= ir.MaxNeurons && t.fillLeaves(nodes, k, width); !ok {
				break
			}
			if err := f.add(tree{output: m.Outputs[i] + k, factor: factor, nodes: nodes}); err != nil {
				return err
			}
		}
		if !ok {
			return damaged("the lists of tree %d do not match", i)
		}
	}
	return nil
}

// splits follows predictor::GetNextNode. It reports whether the tree's lists fit together.
func (t *xgboostTree) splits() (nodes []node, ok bool) {
	n, sets := len(t.Left), len(t.CategoryNodes)
	if len(t.Right) != n || len(t.Features) != n || len(t.Conditions) != n || len(t.DefaultLeft) != n ||
		len(t.CategoryStarts) != sets || len(t.CategorySizes) != sets {
		return nil, false
	}
	nodes = make([]node, n)
	for i := range nodes {
		if t.Left[i] != -1 {
			s := &split{feature: int(t.Features[i]), threshold: greatestBelow(t.Conditions[i]), gapLeft: t.DefaultLeft[i] != 0}
			nodes[i] = node{split: s, left: int(t.Left[i]), right: int(t.Right[i])}
		}
	}
	end := 0
	for k, i := range t.CategoryNodes {
		start, size := int(t.CategoryStarts[k]), int(t.CategorySizes[k])
		if i < 0 || int(i) >= n || start < end || size < 1 || size > len(t.Categories)-start {
			return nil, false
		}
		end = start + size
		at := &nodes[i]
		if at.split == nil { // pruned
			continue
		}
		// The listed categories go right, so the sides change places.
		s := &split{feature: at.split.feature, byCategory: true, gapLeft: !at.split.gapLeft}
		for _, code := range t.Categories[start:end] {
			s.codes = append(s.codes, int(code))
		}
		slices.Sort(s.codes)
		if s.codes = slices.Compact(s.codes); s.codes[0] < 0 || at.split.byCategory {
			return nil, false
		}
		*at = node{split: s, left: at.right, right: at.left}
	}
	return nodes, true
}

// fillLeaves gives each leaf value k of the width that it has.
func (t *xgboostTree) fillLeaves(nodes []node, k, width int) (ok bool) {
	for i := range nodes {
		values, place := t.Conditions, i
		switch {
		case nodes[i].split != nil:
			continue
		case width > 1 && t.LeafWeights != nil:
			values, place = t.LeafWeights, int(t.Right[i])
		case width > 1:
			values = t.BaseWeights
		}
		if place < 0 || place >= len(values)/width {
			return false
		}
		nodes[i].value = float64(values[place*width+k])
	}
	return true
}

// greatestBelow returns the greatest x with float32(x) < threshold, which is XGBoost's test.
func greatestBelow(threshold float32) float64 {
	middle := (float64(math.Nextafter32(threshold, float32(math.Inf(-1)))) + float64(threshold)) / 2
	if float32(middle) < threshold {
		return middle
	}
	return ir.Below(middle)
}
