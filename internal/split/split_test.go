package split

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
)

func tableOf(rows int, row func(r int) (x, y float64, label int)) *dataset.Table {
	table := &dataset.Table{Inputs: make([]ir.Input, 2), Classes: []string{"a", "b"}}
	for r := range rows {
		x, y, label := row(r)
		table.Values, table.Labels = append(table.Values, x, y), append(table.Labels, int32(label))
	}
	return table
}

func distinct(r int) (x, y float64, label int) { return float64(r), 0, r % 10 / 9 }

// allSplits has both ways to hold out a fifth of the rows.
func allSplits(table *dataset.Table) []Split {
	splits := []Split{Share(table, 0.8, 1)}
	for fold := range 5 {
		splits = append(splits, Take(table, Folds(table, 5, 1), fold))
	}
	return splits
}

func keys(rows []int, key func(r int) int) []int {
	var keys []int
	for _, r := range rows {
		keys = append(keys, key(r))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func TestGroupsStayWholeAndClassesInProportion(t *testing.T) {
	table := tableOf(1000, distinct)
	for r := range 1000 {
		table.Groups = append(table.Groups, int32(r%100))
	}
	for _, s := range allSplits(table) {
		group := func(r int) int { return r % 100 }
		assert.Len(t, keys(s.HeldOut, group), 20)
		assert.Len(t, keys(s.Training, group), 80)
		assert.Len(t, slices.DeleteFunc(s.HeldOut, func(r int) bool { return table.Labels[r] == 0 }), 20)
	}
}

func TestCopiesStayTogetherWhateverTheirLabels(t *testing.T) {
	table := tableOf(1200, func(r int) (x, y float64, label int) {
		if r%100 == 0 {
			return math.NaN(), 0, 0
		}
		return float64(r % 100), float64(r % 50), r / 600
	})
	for _, s := range allSplits(table) {
		original := func(r int) int { return r % 100 }
		assert.Len(t, keys(s.HeldOut, original), 20)
		assert.Len(t, keys(s.Training, original), 80)
	}
}

func TestCommonCasesAreInEveryFold(t *testing.T) {
	table := tableOf(400, func(r int) (x, y float64, label int) { return float64(r & 1), float64(r & 2), (r ^ r>>1) & 1 })
	for _, s := range allSplits(table) {
		assert.Len(t, keys(s.Training, func(r int) int { return r % 4 }), 4)
		assert.Len(t, s.HeldOut, 80)
	}
}

func TestOnlyLaterRowsAreHeldOut(t *testing.T) {
	table := tableOf(1000, distinct)
	day := func(r int) int { return r * 7 % 31 }
	for r := range 1000 {
		table.Times = append(table.Times, float64(day(r)))
	}
	for _, s := range slices.Delete(allSplits(table), 1, 2) { // nothing is before the first fold
		assert.Less(t, slices.Max(keys(s.Training, day)), slices.Min(keys(s.HeldOut, day)))
		assert.InDelta(t, 200, len(s.HeldOut), 33)
	}

	for r := range 1000 {
		table.Groups = append(table.Groups, int32(day(r)/4))
	}
	s := Share(table, 0.8, 1)
	require.Equal(t, 24, slices.Max(keys(s.Training, day)))
	assert.Equal(t, []int{28, 29, 30}, keys(s.HeldOut, day))
}

func TestTheOrderOfTheRowsDoesNotMatter(t *testing.T) {
	forward := Folds(tableOf(100, distinct), 5, 3)
	backward := Folds(tableOf(100, func(r int) (x, y float64, label int) { return distinct(99 - r) }), 5, 3)
	slices.Reverse(backward)
	assert.Equal(t, forward, backward)
	assert.NotEqual(t, forward, Folds(tableOf(100, distinct), 5, 4))
}
