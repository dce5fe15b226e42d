package metric

import (
	"context"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/train/internal/metric/lanes"
	"github.com/lsnnc/lsnnc/train/internal/parallel"
)

// A matrix is a table as gradient descent sees it: each feature that varies, on a common scale.
type matrix struct {
	table   *dataset.Table
	columns []column
	width   int // len(columns), padded
	classes int
	values  []float32
	labels  []int32
}

func newMatrix(ctx context.Context, table *dataset.Table, columns []column) (*matrix, error) {
	const rowsPerTask = 1024
	v := &matrix{table: table, columns: columns, width: lanes.Pad(max(len(columns), 1)), classes: len(table.Classes), labels: table.Labels}
	v.values = make([]float32, table.Len()*v.width)
	return v, parallel.Each(ctx, 1+table.Len()/rowsPerTask, func(task int) error {
		for i := task * rowsPerTask; i < min((task+1)*rowsPerTask, table.Len()); i++ {
			row, out := table.Row(i), v.row(int32(i))
			for j := range columns {
				out[j] = columns[j].apply(columns[j].of(row))
			}
		}
		return nil
	})
}

// curves counts the curves that the columns could do without.
func (v *matrix) curves() (count int) {
	for _, c := range v.columns {
		if len(c.curve.Knots) > len(c.plain.curve.Knots) {
			count++
		}
	}
	return count
}

func (v *matrix) row(i int32) []float32 { return v.values[int(i)*v.width:][:v.width] }

func (v *matrix) labelsOf(rows []int32) []int32 {
	labels := make([]int32, len(rows))
	for i, row := range rows {
		labels[i] = v.labels[row]
	}
	return labels
}

// byClass splits rows by their labels, and keeps their order.
func (v *matrix) byClass(rows []int32) [][]int32 {
	groups := make([][]int32, v.classes)
	for _, i := range rows {
		groups[v.labels[i]] = append(groups[v.labels[i]], i)
	}
	return groups
}

// perColumn returns a row that holds the value in each column, and zero in the padding.
func (v *matrix) perColumn(value float32) []float32 {
	row := make([]float32, v.width)
	for j := range v.columns {
		row[j] = value
	}
	return row
}
