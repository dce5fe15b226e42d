package split

import (
	"cmp"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
)

// sortedRuns sorts the indices below n, and returns the runs of equal ones, each in rising order.
func sortedRuns(n int, compare func(a, b int) int) (runs [][]int) {
	order := make([]int, n)
	for r := range order {
		order[r] = r
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(compare(a, b), a-b) })
	start := 0
	for i := 1; i <= n; i++ {
		if i == n || compare(order[start], order[i]) != 0 {
			runs, start = append(runs, order[start:i]), i
		}
	}
	return runs
}

// periods gives all rows of one time the fold of the middle one's rank.
func periods(times []float64, foldOf func(rank int) int) []int {
	folds, rank := make([]int, len(times)), 0
	for _, run := range sortedRuns(len(times), func(a, b int) int { return cmp.Compare(times[a], times[b]) }) {
		for _, r := range run {
			folds[r] = foldOf(rank + len(run)/2)
		}
		rank += len(run)
	}
	return folds
}

// strata returns for each class the groups in which it is the rarest, shuffled. Much larger groups
// come first, so that the small ones can even the folds out.
func strata(table *dataset.Table, random *rand.Rand) [][][]int {
	counts := make([]int, max(1, len(table.Classes)))
	for _, label := range table.Labels {
		counts[label]++
	}
	strata := make([][][]int, len(counts))
	for _, group := range groups(table) {
		var rarest int32
		if table.Labels != nil {
			rarest = table.Labels[slices.MinFunc(group, func(a, b int) int { return counts[table.Labels[a]] - counts[table.Labels[b]] })]
		}
		strata[rarest] = append(strata[rarest], group)
	}
	for _, stratum := range strata {
		random.Shuffle(len(stratum), func(i, j int) { stratum[i], stratum[j] = stratum[j], stratum[i] })
		slices.SortStableFunc(stratum, func(a, b []int) int { return bits.Len(uint(len(b)))/2 - bits.Len(uint(len(a)))/2 })
	}
	return strata
}

// groups returns the sets of rows that stay together, in an order that their contents decide.
func groups(table *dataset.Table) (groups [][]int) {
	if table.Groups != nil {
		return sortedRuns(table.Len(), func(a, b int) int { return cmp.Compare(table.Groups[a], table.Groups[b]) })
	}
	runs := sortedRuns(table.Len(), func(a, b int) int { return slices.Compare(table.Row(a), table.Row(b)) })
	for i, isCommon := range commonCases(table, runs) {
		if isCommon {
			groups = slices.AppendSeq(groups, slices.Chunk(runs[i], 1))
		} else {
			groups = append(groups, runs[i])
		}
	}
	return groups
}

// commonCases finds the runs of identical rows that are no copies: those of many rows, of which
// independent columns would give a quarter or more by chance. A table of a few flags has only such
// rows, and will meet them all again, so to hold one out whole would understate any net.
func commonCases(table *dataset.Table, runs [][]int) []bool {
	const many = 10
	expected := map[int]float64{}
	for i, run := range runs {
		if len(run) >= many {
			expected[i] = float64(table.Len())
		}
	}
	for column := 0; column < len(table.Inputs) && len(expected) > 0; column++ {
		key := func(run []int) uint64 { return math.Float64bits(table.Row(run[0])[column]) }
		counts := map[uint64]int{}
		for _, run := range runs {
			counts[key(run)] += len(run)
		}
		for i := range expected {
			if expected[i] *= float64(counts[key(runs[i])]) / float64(table.Len()); 4*expected[i] < float64(len(runs[i])) {
				delete(expected, i)
			}
		}
	}
	common := make([]bool, len(runs))
	for i := range expected {
		common[i] = true
	}
	return common
}
