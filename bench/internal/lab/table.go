package lab

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"gonum.org/v1/gonum/stat"
)

// A Column is one figure of each row of a table. The figure 0 stands for none.
type Column[Row any] struct {
	Heading string
	Value   func(Row) float64
}

// A Mean sums up a column, in a last line of that name.
type Mean struct {
	Name string
	Of   func(values, weights []float64) float64
}

// The ways to end a table.
var (
	Arithmetic = Mean{"mean", stat.Mean}
	Geometric  = Mean{"geometric mean", stat.GeometricMean}
	NoMean     = Mean{}
)

// PrintTable prints a table in Markdown, with a line for each row.
func PrintTable[Row fmt.Stringer](title string, rows []Row, mean Mean, columns ...Column[Row]) {
	names := []string{""}
	for _, row := range rows {
		names = append(names, row.String())
	}
	if mean.Of != nil {
		names = append(names, mean.Name)
	}
	table := [][]string{padded(names, "%-*s")}
	for _, column := range columns {
		cells, values := []string{column.Heading}, []float64{}
		for _, row := range rows {
			value := column.Value(row)
			cells = append(cells, figure(value))
			if value != 0 {
				values = append(values, value)
			}
		}
		if mean.Of != nil {
			cells = append(cells, figure(mean.Of(values, nil)))
		}
		table = append(table, padded(cells, "%*s"))
	}
	fmt.Printf("\n%s\n\n", title)
	for line := range names {
		for _, cells := range table {
			fmt.Printf("| %s ", cells[line])
		}
		fmt.Println("|")
		if line == 0 {
			fmt.Println("|---|" + strings.Repeat("--:|", len(columns)))
		}
	}
}

func padded(cells []string, format string) []string {
	width := 0
	for _, cell := range cells {
		width = max(width, utf8.RuneCountInString(cell))
	}
	for i, cell := range cells {
		cells[i] = fmt.Sprintf(format, width, cell)
	}
	return cells
}

func figure(value float64) string {
	switch {
	case value == 0 || math.IsNaN(value):
		return "-"
	case value >= 100 || value == math.Trunc(value):
		return fmt.Sprintf("%.0f", value)
	}
	return fmt.Sprintf("%.2f", value)
}
