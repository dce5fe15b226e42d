package evaluate

import (
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
)

// clusters has classes of these sizes, well apart on one input.
func clusters(sizes ...int) *dataset.Table {
	table := &dataset.Table{Inputs: []ir.Input{{Name: "x"}}}
	for class, size := range sizes {
		table.Classes = append(table.Classes, strconv.Itoa(class))
		for k := range size {
			table.Labels = append(table.Labels, int32(class))
			table.Values = append(table.Values, float64(1000*class+k))
		}
	}
	return table
}

func splitsOf(t *testing.T, table *dataset.Table, plan Plan) []Split {
	splits, err := plan.Splits(table)
	require.NoError(t, err)
	all := slices.Collect(splits)
	require.Len(t, all, plan.Len())
	for _, split := range all {
		both := slices.Sorted(slices.Values(slices.Concat(split.Training, split.HeldOut)))
		require.Len(t, both, table.Len())
		require.Len(t, slices.Compact(both), table.Len())
	}
	return all
}

func classSizes(table *dataset.Table, rows []int) []int {
	sizes := make([]int, len(table.Classes))
	for _, r := range rows {
		sizes[table.Labels[r]]++
	}
	return sizes
}

func TestFoldsAreStratifiedAndCoverEveryRowOnce(t *testing.T) {
	table := clusters(52, 9, 1, 3)
	var heldOut []int
	for _, split := range splitsOf(t, table, Plan{}) {
		assert.Len(t, split.HeldOut, 13)
		assert.InDeltaSlice(t, []float64{10.4, 1.8, 0.2, 0.6}, classSizes(table, split.HeldOut), 0.9)
		heldOut = append(heldOut, split.HeldOut...)
	}
	slices.Sort(heldOut)
	assert.Len(t, slices.Compact(heldOut), table.Len())
}

func TestTrainShareLeavesNoClassOut(t *testing.T) {
	table := clusters(50, 2, 48)
	for _, split := range splitsOf(t, table, Plan{TrainShare: 0.1, Repeats: 3}) {
		assert.Equal(t, []int{5, 1, 4}, classSizes(table, split.Training))
	}
}

func TestSplitsFollowTheSeed(t *testing.T) {
	table, plan := clusters(20, 20), Plan{Folds: 2, Repeats: 2, Seed: 7}
	splits := splitsOf(t, table, plan)
	assert.Equal(t, splits, splitsOf(t, table, plan))
	assert.NotEqual(t, splits[:2], splits[2:])
	plan.Seed++
	assert.NotEqual(t, splits, splitsOf(t, table, plan))
}

func TestBadPlans(t *testing.T) {
	for message, plan := range map[string]Plan{
		"excludes":                        {Folds: 2, TrainShare: 0.5},
		"at least 2":                      {Folds: 1},
		"such as 0.7":                     {TrainShare: 70},
		"at least 1":                      {Repeats: -1},
		"5 folds are too many for 4 rows": {},
		"leaves none of the 4 rows":       {TrainShare: 0.9},
	} {
		_, err := plan.Splits(clusters(2, 2))
		assert.ErrorContains(t, err, message)
	}
}
