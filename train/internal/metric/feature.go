package metric

import (
	"cmp"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/heldout"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

// fewCategories of one input are all read. Of more, only those that the labels depend on are.
const fewCategories = 32

// A feature is a number that z can read: a numeric input, the indicator of a category, or what is
// left of an input beside another.
type feature struct {
	input   int
	standIn float64

	categories, code int // for an indicator

	less   *feature // if set, it is subtracted
	factor float64  // times this
}

func (f *feature) of(row []float64) float64 {
	v := row[f.input]
	if math.IsNaN(v) {
		v = f.standIn
	}
	switch {
	case f.less != nil:
		return v + float64(-f.factor*f.less.of(row))
	case f.categories == 0:
		return v
	case codeOf(v, f.categories) == f.code:
		return 1
	}
	return 0
}

func codeOf(v float64, categories int) int {
	if code := int(min(max(v, 0), float64(categories))); float64(code) == v {
		return code
	}
	return 0
}

// define returns the feature's source in the net, and a name for it.
func (f *feature) define(net *ir.Net, let problem.Let) (ir.Ref, string) {
	name := net.Inputs[f.input].Name
	switch {
	case f.less != nil:
		name += "_less_" + net.Inputs[f.less.input].Name
		terms := []ir.Term{{Coefficient: 1, Source: ir.Ref(f.input)}, {Coefficient: -f.factor, Source: ir.Ref(f.less.input)}}
		return let(name, ir.Linear{Terms: terms}), name
	case f.categories > 0:
		return net.Define("", ir.Indicator{Input: f.input, Code: f.code}), name
	}
	return ir.Ref(f.input), name
}

// maxFeatures keeps time and memory in proportion to the table, however many its categories. And a
// few rows cannot tell apart the effects of thousands of inputs.
func maxFeatures(table *dataset.Table) int {
	const values, indicators = 1 << 25, 384
	return min(max(1024, 4*table.Len()), max(2*len(table.Inputs), min(indicators, values/table.Len())))
}

// needsScreening reports whether [chooseFeatures] leaves any feature out by its labels.
func needsScreening(table *dataset.Table) bool {
	count := 0
	for _, in := range table.Inputs {
		if count += len(in.Categories) + 1; len(in.Categories) > fewCategories {
			return true
		}
	}
	return count > maxFeatures(table)
}

// chooseFeatures returns the features worth reading, in the inputs' order, and then the differences.
func chooseFeatures(table *dataset.Table, net *ir.Net, rows []int32) []feature {
	var features []feature
	for i, in := range net.Inputs {
		for code := range len(in.Categories) + 1 {
			f := feature{input: i, categories: len(in.Categories), code: code}
			if in.StandIn != nil {
				f.standIn = *in.StandIn
			}
			features = append(features, f)
		}
	}
	if needsScreening(table) {
		features = screen(table, features, first(max(1<<26/len(table.Inputs), 256), rows))
	}
	return append(features, differences(table, features, first(1024, rows))...)
}

// screen keeps the features whose means differ most among the classes.
func screen(table *dataset.Table, features []feature, rows []int32) []feature {
	byClass := slices.Clone(rows)
	slices.SortStableFunc(byClass, func(a, b int32) int { return cmp.Compare(table.Labels[a], table.Labels[b]) })
	var order []int32
	scores, values := make([]float64, len(features)), make([]float64, len(rows))
	for j := 0; j < len(features); j += 1 + features[j].categories {
		f, bar := features[j], math.Inf(-1)
		own := scores[j:][:1+f.categories]
		if f.categories > 0 {
			copy(own, categoryScores(table, f, byClass))
		} else {
			for i, row := range byClass {
				values[i] = f.of(table.Row(int(row)))
			}
			own[0] = separation(table, byClass, values)
		}
		if f.categories > fewCategories {
			bar = significance(own, float64(len(table.Classes)-1))
		}
		for code, score := range own {
			if score > bar {
				order = append(order, int32(j+code))
			}
		}
	}
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(scores[b], scores[a]) })
	order = first(maxFeatures(table), order)
	slices.Sort(order)
	kept := make([]feature, len(order))
	for i, j := range order {
		kept[i] = features[j]
	}
	return kept
}

// significance is the score that a category must beat, where chance gives χ² with so many degrees of
// freedom. It is low if the input's categories matter as a whole. Otherwise it is Laurent and
// Massart's bound on the tail, which about one of them would pass by chance.
func significance(scores []float64, degrees float64) float64 {
	count := float64(len(scores))
	if expected := float64(count * degrees); sum(scores) > expected+float64(4*math.Sqrt(2*expected)) {
		return degrees / 2
	}
	level := float64(heldout.Log2(count) * math.Ln2)
	return degrees + float64(2*math.Sqrt(degrees*level)) + level
}

// separation is the number of rows times the share of the values' variance that lies between the
// classes. By chance it is about χ². The rows, which the values follow, are sorted by class.
func separation(table *dataset.Table, byClass []int32, values []float64) float64 {
	lo, hi := slices.Min(values), slices.Max(values)
	if lo == hi {
		return 0
	}
	var total, squares, between, ofClass, count float64
	for i, v := range values {
		v = (v - lo) / (hi - lo)
		total, squares, ofClass, count = total+v, squares+float64(v*v), ofClass+v, count+1
		if i+1 == len(values) || table.Labels[byClass[i+1]] != table.Labels[byClass[i]] {
			between, ofClass, count = between+ofClass*ofClass/count, 0, 0
		}
	}
	n := float64(len(values))
	return n * (between - total*total/n) / (squares - total*total/n)
}

// categoryScores is [separation] for each indicator of an input, in one pass over the rows.
func categoryScores(table *dataset.Table, f feature, byClass []int32) []float64 {
	totals, between, ofClass := make([]float64, f.categories+1), make([]float64, f.categories+1), make([]float64, f.categories+1)
	plain := feature{input: f.input, standIn: f.standIn}
	var codes []int // of the class's rows so far
	for i, row := range byClass {
		code := codeOf(plain.of(table.Row(int(row))), f.categories)
		totals[code]++
		ofClass[code]++
		if codes = append(codes, code); i+1 == len(byClass) || table.Labels[byClass[i+1]] != table.Labels[row] {
			for _, code := range codes {
				between[code] += ofClass[code] * ofClass[code] / float64(len(codes))
				ofClass[code] = 0
			}
			codes = codes[:0]
		}
	}
	n := float64(len(byClass))
	for code, total := range totals {
		between[code] = n * (between[code] - total*total/n) / (total - total*total/n + 1e-9)
	}
	return between
}
