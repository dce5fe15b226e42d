package evaluate

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

func percent(share *float64) string {
	if share == nil {
		return "-"
	}
	return fmt.Sprintf("%.2f%%", 100**share)
}

func decimals(figure *float64) string {
	if figure == nil {
		return "-"
	}
	return fmt.Sprintf("%.4f", *figure)
}

// shown quotes a name that would break a line or command the terminal.
func shown(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(name)
	}
	return name
}

// A grid is lines of cells, to be set in columns.
type grid [][]string

const gutter = "  "

// text sets the first few columns flush left, and the rest, which hold numbers, flush right.
func (g grid) text(flushLeft int) string {
	widths := make([]int, len(g[0]))
	for _, line := range g {
		for i, cell := range line {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	for i := range flushLeft {
		widths[i] = -widths[i]
	}
	var text strings.Builder
	for _, line := range g {
		padded := make([]string, len(line))
		for i, cell := range line {
			padded[i] = fmt.Sprintf("%*s", widths[i], cell)
		}
		text.WriteString(strings.TrimRight(strings.Join(padded, gutter), " ") + "\n")
	}
	return text.String()
}
