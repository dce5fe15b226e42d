package dataset

import "github.com/lsnnc/lsnnc/ir"

// A Table is labelled rows, ready for training.
type Table struct {
	Inputs  []ir.Input // names and sorted categories; stand-ins are left to the trainer
	Classes []string   // sorted, numerically where they are numbers
	Layout  *ir.Table  // where the columns stood in the file; nil for a table made in memory

	// Values holds the rows one after another. A category is its code, and a gap is NaN.
	Values []float64
	Labels []int32 // for each row, an index into Classes; nil with [Options.Unlabelled]
	Lines  []int32 // for each row, its line in the file; nil for a table made in memory

	// Each of these is nil, or has an entry for each row.
	Weights []float64 // how much the row counts: finite and above 0
	Groups  []int32   // rows with the same number, from 0, belong together, as one customer's do
	Times   []float64 // later rows have larger numbers; a date is its Unix time in seconds
}

// Len returns the number of rows.
func (t *Table) Len() int {
	if t.Labels == nil && len(t.Inputs) > 0 {
		return len(t.Values) / len(t.Inputs)
	}
	return len(t.Labels)
}

// Row returns the values of row i, without copying them.
func (t *Table) Row(i int) []float64 {
	n := len(t.Inputs)
	return t.Values[i*n : (i+1)*n : (i+1)*n]
}

// Sentinels returns the numbers that meant a missing value in the file, for [ir.Net.Sentinels].
func (t *Table) Sentinels() []float64 {
	if t.Layout == nil {
		return nil
	}
	return sentinelsAmong(t.Layout.Missing)
}

// Select returns a table of the given rows, with the same inputs and classes.
func (t *Table) Select(rows []int) *Table {
	part := &Table{
		Inputs: t.Inputs, Classes: t.Classes, Layout: t.Layout,
		Labels: pick(t.Labels, rows), Lines: pick(t.Lines, rows),
		Weights: pick(t.Weights, rows), Groups: pick(t.Groups, rows), Times: pick(t.Times, rows),
	}
	part.Values = make([]float64, 0, len(rows)*len(t.Inputs))
	for _, i := range rows {
		part.Values = append(part.Values, t.Row(i)...)
	}
	return part
}

// pick returns the entries of the given rows, or nil if there are no entries.
func pick[T any](entries []T, rows []int) []T {
	if entries == nil {
		return nil
	}
	picked := make([]T, len(rows))
	for k, i := range rows {
		picked[k] = entries[i]
	}
	return picked
}
