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
	add := func(name string, figure *float64, remark string) {
		if figure != nil {
			figures = append(figures, []string{name, decimals(figure) + remark})
		}
	}
	of := " (mean of the classes)"
	if r.Positive != nil {
		of = " (of " + shown(*r.Positive) + ")"
	}
	add("auc", r.AUC, "")
	add("average precision", r.AveragePrecision, of)
	add("log-loss", r.LogLoss, "")
	add("calibration error", r.CalibrationError, "")
	parts := []string{append(figures, further...).text(2), r.classTable().text(1)}
	if len(r.Classes) <= maxMatrixClasses {
		parts = append(parts, r.matrix().text(1))
	} else if mistakes := r.commonestMistakes(); len(mistakes) > 1 {
		parts = append(parts, mistakes.text(2))
	}
	if len(r.Rules) > 0 {
		parts = append(parts, r.ruleTable().text(2))
	}
	if len(r.Notes) > 0 {
		parts = append(parts, strings.Join(r.Notes, "\n")+"\n")
	}
	return strings.Join(parts, "\n")
}

func (r *Report) classTable() grid {
	table := grid{{"class", "rows", "precision", "recall", "auc", "average precision"}}
	for _, class := range r.Classes {
		table = append(table, []string{
			shown(class.Name), strconv.Itoa(class.Rows), percent(class.Precision), percent(class.Recall),
			decimals(class.AUC), decimals(class.AveragePrecision),
		})
	}
	for i := 0; i < len(table) && r.AUC == nil; i++ {
		table[i] = table[i][:4]
	}
	return table
}

func (r *Report) ruleTable() grid {
	table := grid{{"rule", "answer", "hits", "right"}}
	for i, rule := range r.Rules {
		name := cmp.Or(shown(rule.Name), fmt.Sprintf("#%d", i+1))
		table = append(table, []string{name, shown(rule.Class), strconv.Itoa(rule.Hits), strconv.Itoa(rule.Correct)})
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
