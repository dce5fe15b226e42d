package evaluate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	maxMatrixClasses = 40  // beyond this, a list of mistakes is easier to read
	maxHeadingWidth  = 100 // beyond this, the matrix's columns are numbered rather than named
	mistakesListed   = 20
)

// String lays the report out for a terminal, with a final line end.
func (r *Report) String() string { return r.text(nil) }

// text has room for further figures after the report's own.
func (r *Report) text(further grid) string {
	figures := grid{
		{"accuracy", fmt.Sprintf("%s (%d of %s)", percent(&r.Accuracy), r.Correct, rows(r.Rows))},
		{"balanced accuracy", percent(&r.BalancedAccuracy)},
	}
	if r.LogLoss != nil {
		figures = append(figures, []string{"log-loss", fmt.Sprintf("%.4f", *r.LogLoss)})
	}
	parts := []string{append(figures, further...).text(2), r.classTable().text(1)}
	if len(r.Classes) <= maxMatrixClasses {
		parts = append(parts, r.matrix().text(1))
	} else if mistakes := r.commonestMistakes(); len(mistakes) > 1 {
		parts = append(parts, mistakes.text(2))
	}
	if len(r.Notes) > 0 {
		parts = append(parts, strings.Join(r.Notes, "\n")+"\n")
	}
	return strings.Join(parts, "\n")
}

func (r *Report) classTable() grid {
	table := grid{{"class", "rows", "precision", "recall"}}
	for _, class := range r.Classes {
		table = append(table, []string{shown(class.Name), strconv.Itoa(class.Rows), percent(class.Precision), percent(class.Recall)})
	}
	return table
}

func (r *Report) matrix() grid {
	width := 0
	for _, class := range r.Classes {
		width += utf8.RuneCountInString(class.Name) + len(gutter)
	}
	table := grid{{`label \ answer`}}
	for i, label := range r.Classes {
		heading, line := shown(label.Name), []string{shown(label.Name)}
		if width > maxHeadingWidth {
			heading = fmt.Sprintf("#%d", i+1)
			line[0] = heading + " " + line[0]
		}
		table[0] = append(table[0], heading)
		for _, answer := range r.Classes {
			line = append(line, strconv.Itoa(r.Confusion[label.Name][answer.Name]))
		}
		if r.Invalid > 0 {
			line = append(line, strconv.Itoa(label.Invalid))
		}
		if label.Rows > 0 {
			table = append(table, line)
		}
	}
	if r.Invalid > 0 {
		table[0] = append(table[0], "(invalid)")
	}
	return table
}

func (r *Report) commonestMistakes() grid {
	type mistake struct {
		label, answer string
		rows          int
	}
	var mistakes []mistake
	for label, answers := range r.Confusion {
		for answer, count := range answers {
			if answer != label {
				mistakes = append(mistakes, mistake{label, answer, count})
			}
		}
	}
	slices.SortFunc(mistakes, func(a, b mistake) int {
		return cmp.Or(b.rows-a.rows, cmp.Compare(a.label, b.label), cmp.Compare(a.answer, b.answer))
	})
	table := grid{{"label", "most often mistaken for", "rows"}}
	for _, m := range mistakes[:min(len(mistakes), mistakesListed)] {
		table = append(table, []string{shown(m.label), shown(m.answer), strconv.Itoa(m.rows)})
	}
	return table
}

func percent(share *float64) string {
	if share == nil {
		return "-"
	}
	return fmt.Sprintf("%.2f%%", 100**share)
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
