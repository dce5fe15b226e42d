package train

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/parallel"
)

// warnOfLeaks warns of inputs that alone remove nearly all errors: such a column has often been
// filled in after the outcome. The table's rows are in random order.
func (j *job) warnOfLeaks(ctx context.Context) error {
	const firstSample, lastSample = 1 << 10, 1 << 16
	const suspect, leaky = 0.2, 0.05 // shares of the baseline's errors
	if len(j.table.Inputs)-len(j.Unread) < 2 {
		return nil
	}
	leaks, err := parallel.Map(ctx, len(j.table.Inputs), func(input int) bool {
		if errors, baseline := j.errorsByOneInput(input, firstSample); float64(errors) > suspect*float64(baseline) {
			return false
		}
		// Two standard errors more keep a small table from looking perfect by luck.
		errors, baseline := j.errorsByOneInput(input, lastSample)
		return float64(errors+1)+2*math.Sqrt(float64(errors)) <= leaky*float64(baseline)
	})
	var names []string
	for i, leak := range leaks {
		if leak {
			names = append(names, fmt.Sprintf("%q", j.table.Inputs[i].Name))
		}
	}
	if names != nil {
		j.warnf("one input all but gives the label away: %s. Leave it out, unless it is known before the label is", list(names, 5))
	}
	return err
}

// A cell is one input's value in a row, and the row's label.
type cell struct {
	value float64
	label int32
}

// errorsByOneInput counts the errors, on the first rows, of the best plain rule on one input, and
// those of the commonest class. Such a rule answers by the value where that is a category, one of a
// few numbers or missing. Otherwise it gives each class an interval.
func (j *job) errorsByOneInput(input, rows int) (errors, baseline int) {
	const fewValues = 8
	cells := make([]cell, min(rows, j.table.Len()))
	for r := range cells {
		cells[r] = cell{j.table.Row(r)[input], j.table.Labels[r]}
	}
	slices.SortFunc(cells, func(a, b cell) int { return cmp.Compare(a.value, b.value) })
	var runs [][]cell // of equal values, with the gaps first
	start := 0
	for end := 1; end <= len(cells); end++ {
		if end == len(cells) || cmp.Compare(cells[end].value, cells[start].value) != 0 {
			runs, start = append(runs, cells[start:end]), end
		}
	}
	votes := make([]int, len(j.table.Classes))
	byValue := j.table.Inputs[input].Categorical() || len(runs) <= fewValues
	for ; len(runs) > 0 && (byValue || math.IsNaN(runs[0][0].value)); runs = runs[1:] {
		errors += max(minority(runs[0], votes), 2-len(runs[0])) // a row alone predicts only itself
	}
	return errors + errorsByIntervals(runs, len(votes)), minority(cells, votes)
}

// minority counts the cells that lack the commonest label. It leaves the votes at zero.
func minority(cells []cell, votes []int) int {
	most := 0
	for _, c := range cells {
		votes[c.label]++
		most = max(most, votes[c.label])
	}
	for _, c := range cells {
		votes[c.label] = 0
	}
	return len(cells) - most
}

// errorsByIntervals orders the classes by their mean rank, and cuts between them where it is best.
func errorsByIntervals(runs [][]cell, classes int) int {
	ranks, counts, order, rows := make([]float64, classes), make([]float64, classes), make([]int32, classes), 0
	for _, run := range runs {
		for _, c := range run {
			ranks[c.label] += float64(rows)
			counts[c.label]++
		}
		rows += len(run)
	}
	for c := range order {
		order[c] = int32(c)
	}
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(ranks[a]/counts[a], ranks[b]/counts[b]) })
	right := make([]int, classes) // the most rows so far that can be right, if this class answers now
	for _, run := range runs {
		most := 0
		for _, class := range order {
			most = max(most, right[class])
			right[class] = most
		}
		for _, c := range run {
			right[c.label]++
		}
	}
	return rows - slices.Max(right)
}
