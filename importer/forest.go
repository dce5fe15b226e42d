package importer

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/lsnnc/lsnnc/ir"
)

// A forest is a model with its library's rules spelled out. Its outputs are logits: one for each
// class or, with two classes, the second's alone.
type forest struct {
	library    string
	features   []feature
	intercepts []float64 // for each output
	trees      []tree
	splits     int // in all trees
	sentinels  []float64
	notes      []string
}

type feature struct {
	name string
	span *ir.Interval // of the values in training, if the model says

	// A categorical feature either has the names of the library's codes 0, 1, …, and takes any other
	// value for a gap, or is given as codes.
	categorical bool
	categories  []string
	codes       []int // without names: those that the model mentions, rising
}

// A tree adds factor times the value of a leaf to one output. Its root is node 0.
type tree struct {
	output int
	factor float64
	nodes  []node
}

// A node is a leaf if it has no split.
type node struct {
	split       *split
	left, right int
	value       float64
}

// A split sends a row left if its value is at most the threshold or, with byCategory, is among the
// codes.
type split struct {
	feature    int
	threshold  float64
	byCategory bool
	codes      []int // rising
	gapLeft    bool
	zeroIsGap  bool
}

func (f *forest) setFeatures(names, given []string) error {
	if len(names) > ir.MaxInputs {
		return tooLarge("inputs", ir.MaxInputs)
	}
	if given != nil {
		if len(given) != len(names) {
			return fmt.Errorf("the model has %d inputs, so it takes %[1]d names for them and not %d", len(names), len(given))
		}
		names = given
	}
	for _, name := range names {
		if name == "" || !utf8.ValidString(name) {
			return fmt.Errorf("the name of an input is empty or not UTF-8: %.40q", name)
		}
		f.features = append(f.features, feature{name: name})
	}
	return nil
}

// add checks that the nodes which the root reaches form a tree, and drops all others' splits.
func (f *forest) add(t tree) error {
	if len(f.trees) == maxTrees {
		return tooLarge("trees", maxTrees)
	}
	if t.output < 0 || t.output >= len(f.intercepts) {
		return damaged("tree %d belongs to no class", len(f.trees))
	}
	reached := make([]bool, len(t.nodes))
	for pending := []int{0}; len(pending) > 0; {
		at := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if at < 0 || at >= len(t.nodes) || reached[at] {
			return damaged("the nodes of tree %d do not form a tree", len(f.trees))
		}
		reached[at] = true
		switch n := t.nodes[at]; {
		case n.split == nil && !(math.Abs(t.factor*n.value) <= math.MaxFloat32):
			return damaged("a leaf of tree %d is worth %v", len(f.trees), t.factor*n.value)
		case n.split == nil:
		case n.split.feature < 0 || n.split.feature >= len(f.features) || math.IsNaN(n.split.threshold):
			return damaged("a split of tree %d has no input or no threshold", len(f.trees))
		default:
			f.splits++
			pending = append(pending, n.left, n.right)
		}
	}
	if f.splits > maxSplits {
		return tooLarge("splits", maxSplits)
	}
	for at := range t.nodes {
		if !reached[at] {
			t.nodes[at] = node{}
		}
	}
	f.trees = append(f.trees, t)
	return nil
}

func (f *forest) eachSplit(yield func(*split) bool) {
	for _, t := range f.trees {
		for _, n := range t.nodes {
			if n.split != nil && !yield(n.split) {
				return
			}
		}
	}
}

// collectCodes finds the categories of the features that have no names for them.
func (f *forest) collectCodes() {
	for s := range f.eachSplit {
		if feature := &f.features[s.feature]; s.byCategory && feature.categories == nil {
			feature.categorical = true
			feature.codes = append(feature.codes, s.codes...)
		}
	}
	var unnamed []string
	for i := range f.features {
		if feature := &f.features[i]; feature.categorical && feature.categories == nil {
			slices.Sort(feature.codes)
			if feature.codes = slices.Compact(feature.codes); len(feature.codes) == 0 {
				feature.codes = []int{0}
			}
			unnamed = append(unnamed, strconv.Quote(feature.name))
		}
	}
	if unnamed != nil {
		f.notes = append(f.notes, "The model holds no names for the categories of "+strings.Join(unnamed, ", ")+
			", so the net takes the numbers that the library was given.")
	}
}

// input declares the feature. A numeric one is yet to get its stand-in.
func (f feature) input() ir.Input {
	in := ir.Input{Name: f.name, StandIn: new(0.0)}
	if !f.categorical {
		in.Range = f.span
		return in
	}
	in.Categories = trimmed(f.categories)
	for _, code := range f.codes {
		in.Categories = append(in.Categories, strconv.Itoa(code))
	}
	sorted := slices.Sorted(slices.Values(in.Categories))
	for n := 1; ; n++ {
		if _, taken := slices.BinarySearch(sorted, in.Category(0)); !taken {
			return in
		}
		if in.Other = "unseen"; n > 1 {
			in.Other += strconv.Itoa(n)
		}
	}
}

// trimmed drops the blanks around names, which pandas keeps and the readers of tables do not,
// unless they are all that tells two names apart.
func trimmed(names []string) []string {
	short, seen := make([]string, len(names)), map[string]bool{}
	for i, name := range names {
		if short[i] = strings.TrimSpace(name); seen[short[i]] {
			return names
		}
		seen[short[i]] = true
	}
	return short
}
