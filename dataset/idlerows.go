package dataset

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/internal/plural"
)

// dropTotals leaves out a last row that says "Total", if its word is in no other row and one of its
// numbers is the sum of those above.
func (b *builder) dropTotals() {
	last := b.rowCount() - 1
	if !b.endsInTotal {
		return
	}
	adds := false
	for j := range b.columns {
		c := &b.columns[j]
		if w := b.wordAt(last, c); w != nil && !w.isGap && w.rows > 1 {
			return
		}
		sum := 0.0
		for r := range last {
			if value := b.at(r, c); !math.IsNaN(value) {
				sum += value
			}
		}
		adds = adds || sum != 0 && math.Abs(b.at(last, c)-sum) <= 1e-3*math.Abs(sum)
	}
	if adds {
		b.note("passed over line %d, which holds totals", b.lines[last])
		b.dropped = map[int32]bool{b.lines[last]: true}
		b.dropRows()
	}
}

// dropIdleRows leaves out the rows without a label or without weight, and judges the inputs again
// without them: a footnote has no label, and its words are no fault.
func (b *builder) dropIdleRows() error {
	lacksLabel, err := b.missingLabels()
	if err != nil {
		return err
	}
	if b.dropped == nil {
		b.dropped = map[int32]bool{}
	}
	var unlabelled, weightless []string
	weighing := b.columnOf(weights)
	for r, line := range b.lines {
		reason := &unlabelled
		if !lacksLabel(r) {
			if weight, err := b.weightAt(r, weighing); err != nil {
				return err
			} else if weight > 0 {
				continue
			}
			reason = &weightless
		}
		*reason, b.dropped[line] = append(*reason, strconv.Itoa(int(line))), true
	}
	switch {
	case len(unlabelled) == b.rowCount():
		return b.errorAt(0, 0, "the label %s is missing in every row", quote(b.label.name))
	case len(unlabelled)+len(weightless) == b.rowCount():
		return b.errorAt(0, 0, "every row has the weight 0")
	case unlabelled == nil && weightless == nil:
		return b.checkFootnote()
	}
	if unlabelled != nil {
		b.note("left out %s with a missing label: line %s", plural.Count(len(unlabelled), "row"), list(unlabelled))
	}
	if weightless != nil {
		b.note("left out %s with the weight 0: line %s", plural.Count(len(weightless), "row"), list(weightless))
	}
	b.dropRows()
	for _, c := range b.inputs() {
		if c.numbers > 0 || c.texts == 0 || c.fault != nil {
			c.kind = b.judge(c)
		}
	}
	return b.checkFootnote()
}

// missingLabels returns a test of whether a row lacks its label.
func (b *builder) missingLabels() (func(row int) bool, error) {
	c := b.label
	if c == nil || c.isNested {
		return func(int) bool { return false }, nil
	}
	missing := make([]bool, len(c.words))
	for i, w := range c.words {
		missing[i] = w.isGap && !isNumberText(w.text) && !slices.Contains(b.gaps.except, w.text)
		// These are also words that a class could be called.
		if !missing[i] || w.rows == 0 || b.gaps.given(w.text) || !containsFold([]string{"NA", "N/A", "null", "None"}, w.text) || w.text == "NULL" {
			continue
		}
		if 20*w.rows >= b.rowCount() && (c.numbers == 0 || w.text == "None") {
			return nil, b.errorAt(int(w.line), c.index+1, "the label %s could be a class or a missing value; say %v to keep it as a class, or %v to leave out its rows",
				quote(w.text), setWord("NotMissing", w.text), setWord("Missing", w.text))
		}
		b.note("the label %s is taken for a missing value; %v keeps it as a class", quote(w.text), setWord("NotMissing", w.text))
	}
	return func(r int) bool {
		index, ok := wordIndex(b.at(r, c))
		return ok && missing[index]
	}, nil
}

// checkFootnote refuses a last row that would make a class of what may be a footnote.
func (b *builder) checkFootnote() error {
	last := b.rowCount() - 1
	if b.label == nil || b.format.declaresColumns() || len(b.columns) < 3 || last < tinyTable {
		return nil
	}
	for j := range b.columns {
		c := &b.columns[j]
		w := b.wordAt(last, c)
		if c.kind != ignored && (w == nil || c == b.label && (w.rows > 1 || !strings.Contains(w.text, " ")) || c != b.label && w.text != "") {
			return nil
		}
	}
	return b.errorAt(int(b.lines[last]), b.label.index+1, "the last row has a label that no other has, and nothing else; if it is a footnote, delete it")
}
