package train_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train"
)

func TestBadOptionsNameTheirFlag(t *testing.T) {
	weights := func(class string, weight float64) train.ClassWeight {
		return train.ClassWeight{ByClass: map[string]float64{class: weight}}
	}
	for message, options := range map[string]train.Options{
		"--method forest is not one of fit, ":                      {Method: "forest"},
		"--positive is not used by --method fit":                   {Positive: "odd"},
		"--alpha is not used by --method fit":                      {Method: train.Fit, Alpha: new(0.0)},
		"--scale is not used by --method fit":                      {Scale: true},
		"--max-bytes is not used by --method merge; it is for fit": {Method: train.Merge, MaxBytes: 1000},
		"--class-weight is not used by --method fuzzy":             {Method: train.Fuzzy, ClassWeight: train.ClassWeight{Balanced: true}},
		"--positive excludes --reject":                             {Method: train.Hyperbox, Positive: "odd", Reject: true},
		"below 0.5, not 0.5":                                       {Method: train.Hyperbox, Alpha: new(0.5)},
		"below 0.5, not NaN":                                       {Method: train.Hyperbox, Alpha: new(math.NaN())},
		"--max-dendrites is not used by --method metric":           {Method: train.Metric, MaxDendrites: 3},
		`--require names the input "age", but`:                     {Require: []string{"age"}},
		`--monotone names the class "Odd"`:                         {Monotone: []ir.Monotone{{Class: "Odd", Input: "x1"}}},
		`--monotone gives "x1" both signs`:                         {Monotone: []ir.Monotone{{Class: "odd", Input: "x1"}, {Class: "odd", Input: "x1", Decreasing: true}}},
		"--max-bytes must be positive":                             {MaxBytes: -1},
		`--class-weight for "odd" must be a positive`:              {ClassWeight: weights("odd", 0)},
		`--class-weight names the class "Odd", but`:                {ClassWeight: weights("Odd", 2)},
		`"1", but the classes are even, odd`:                       {Method: train.Eliminate, Positive: "1"},
	} {
		_, err := train.Train(t.Context(), parity(2), options)
		require.Error(t, err, message)
		assert.Contains(t, option.AsFlags(err), message)
		assert.NotContains(t, err.Error(), "--")
	}
}

func TestHopelessTablesNameTheCause(t *testing.T) {
	two := func() *dataset.Table { return add(newTable(1, "a", "b"), 0, 1) }
	with := func(change func(*dataset.Table)) *dataset.Table {
		table := add(two(), 1, 2)
		change(table)
		return table
	}
	twins := add(add(newTable(2, "a", "b"), 0, 1, 2), 1, 3, 4)
	twins.Inputs[1].Name = "x1"
	for message, table := range map[string]*dataset.Table{
		"no rows":                            newTable(1, "a"),
		"no inputs":                          add(newTable(0, "a"), 0),
		"only one row":                       two(),
		`every row has the one class "a"`:    add(two(), 0, 2),
		"every input is constant":            add(two(), 1, 1),
		`row 2: "x1" is 1e+300`:              add(two(), 1, 1e300),
		`row 2: "x1" is -Inf`:                add(two(), 1, math.Inf(-1)),
		"row 2: a weight must be a positive": with(func(t *dataset.Table) { t.Weights = []float64{1, 0} }),
		"2 rows but 1 groups":                with(func(t *dataset.Table) { t.Groups = []int32{0} }),
		"row 1: the time is missing":         with(func(t *dataset.Table) { t.Times = []float64{math.NaN(), 0} }),
		"0 labels":                           {Inputs: twins.Inputs, Values: twins.Values},
		"has 3 values":                       add(two(), 1, 2, 3),
		"row 2: label 2 is not one":          add(two(), 2, 2),
		`"x1" appears twice`:                 twins,
	} {
		for _, method := range train.Methods() {
			_, err := train.Train(t.Context(), table, train.Options{Method: method})
			assert.ErrorContains(t, err, message, method)
		}
	}
}

func TestSmallAndExtremeTablesAreLearned(t *testing.T) {
	pair := func(a, b float64) *dataset.Table { return add(add(newTable(2, "a", "b"), 0, a, 7), 1, b, 7) }
	for name, table := range map[string]*dataset.Table{
		"two rows":           pair(1, 2),
		"tiny":               pair(1e-300, 3e-300),
		"huge":               pair(-1e100, 1e100),
		"a class of one row": add(add(pair(1, 9), 0, 2, 7), 0, 3, 7),
		"a column of gaps":   add(add(newTable(2, "a", "b"), 0, 1, math.NaN()), 1, 2, math.NaN()),
		"a class of no rows": add(add(newTable(1, "a", "b", "c"), 0, 1), 2, 2),
	} {
		for _, method := range train.Methods() {
			result, err := train.Train(t.Context(), table, train.Options{Method: method})
			require.NoError(t, err, "%s: %s", method, name)
			if method == train.Boost { // so few rows are no evidence
				assert.NotEmpty(t, result.Warnings, name)
			} else {
				assert.Equal(t, 1.0, accuracy(t, result.Net, table), "%s: %s", method, name)
			}
		}
	}
}

func TestRejectLearnsOneClass(t *testing.T) {
	one := add(newTable(2, "a"), 0, 1, 2)
	three := add(add(add(newTable(2, "a"), 0, 1, 2), 0, 2, 1), 0, 2, 3)
	far := add(newTable(2, "unknown"), 0, 1000, 2)
	for _, method := range append(train.PublishedMethods(), train.Fit) {
		for _, table := range []*dataset.Table{one, three} {
			net := mustTrain(t, table, train.Options{Method: method, Reject: true}).Net
			assert.Equal(t, 1.0, accuracy(t, net, table), method)
			assert.Equal(t, 1.0, accuracy(t, net, far), method)
		}
	}
}

func TestTheRejectClassIsNeverALabel(t *testing.T) {
	table := add(add(newTable(1, "unknown", "unknown_2"), 0, 1), 1, 2)
	for _, method := range train.Methods() {
		result := mustTrain(t, table, train.Options{Method: method, Reject: true})
		assert.Equal(t, []string{"unknown", "unknown_2", "unknown_3"}, result.Net.Classes())
		assert.Contains(t, result.Notes[0], `"unknown_3"`)
	}
}

func TestStandInsAndSpreads(t *testing.T) {
	table := newTable(3, "a", "b")
	add(add(add(add(table, 0, 1, 10, 5), 0, math.NaN(), 10, 5), 1, 3, 30, 5), 1, 8, 30, 5)
	inputs := mustTrain(t, table, train.Options{Method: train.Hyperbox}).Net.Inputs
	assert.Equal(t, new(3.0), inputs[0].StandIn)
	assert.Equal(t, new(30.0), inputs[1].StandIn)
	assert.Equal(t, &ir.Interval{Lo: 1, Hi: 8}, inputs[0].Range)
	assert.Equal(t, []float64{10, 0}, []float64{inputs[1].Spread, inputs[2].Spread})
	assert.Nil(t, table.Inputs[0].StandIn, "the table must not change")
}
