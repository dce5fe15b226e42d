package dataset

import (
	"io"
	"slices"
	"unicode/utf8"

	"github.com/lsnnc/lsnnc/internal/cell"
	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/lsnnc/lsnnc/ir"
)

// A builder turns a file into a table. Its steps are listed in load.
type builder struct {
	grid
	options Options
	source  *file
	open    func() io.Reader

	likeOrder   []int // the columns of the inputs of Options.Like, in its order
	label       *column
	labelReason string
	dropped     map[int32]bool // the lines of the rows that teach nothing
	decimal     mark           // to record; unknownMark if the file did not show it
	table       Table
}

// read fills the grid. The numbers in the columns marked asWords are kept as they are spelled.
func (b *builder) read(asWords []bool) error {
	f := b.source
	if f.table == nil {
		var err error
		if f, err = openFile(b.file, b.open(), ""); err != nil {
			return err
		}
		defer f.Close()
	}
	skip := make([]bool, len(b.columns))
	for j, c := range b.columns {
		skip[j] = c.kind == ignored
	}
	rows, err := f.rows(b.layout, skip)
	if err != nil {
		return err
	}
	defer rows.Close()
	if err := b.fill(rows, asWords); err != nil {
		return err
	}
	if b.rowCount() == 0 {
		return b.errorAt(0, 0, "the file has a header but no rows")
	}
	b.dropRows()
	return nil
}

// dropRows deletes the rows that have been marked, and counts the others.
func (b *builder) dropRows() {
	if len(b.dropped) == 0 {
		b.count()
	} else {
		b.keepRows(func(r int) bool { return !b.dropped[b.lines[r]] })
	}
}

// readNumbers reads the file with the decimal mark that its first rows show, and again if its
// columns of numbers as a whole show another.
func (b *builder) readNumbers() error {
	asWords := make([]bool, len(b.columns))
	if b.decimal = b.mark; b.mark != unknownMark {
		return b.read(asWords)
	}
	usual := b.usualMark()
	if like := b.options.Like; like != nil && usual != pointMark && cell.Decimal(like) != 0 {
		usual = mark(cell.Decimal(like))
	}
	b.mark = b.shownMark(b.sampledEvidence(), usual)
	if err := b.read(asWords); err != nil {
		return err
	}
	var all markEvidence
	ambiguous := false
	for j := range b.columns {
		if c := &b.columns[j]; c.kind != ignored && c.spellings.marks != (markEvidence{}) {
			if ambiguous = ambiguous || c.spellings.marks.ambiguous; b.holdsNumbers(c) {
				all.add(c.spellings.marks)
			}
		}
	}
	sampled := b.mark
	switch b.mark = b.shownMark(all, usual); {
	case all.point && all.comma, b.mark == noMark:
	case b.mark == unknownMark && all.ambiguous:
		b.decimal = pointMark
	case all != markEvidence{}:
		b.decimal = b.mark
	}
	if b.mark != sampled && ambiguous {
		return b.read(asWords)
	}
	return nil
}

func (b *builder) judgeColumns() error {
	b.dropTotals()
	for j := range b.columns {
		if c := &b.columns[j]; c.kind == undecided {
			c.kind = b.judge(c)
		}
	}
	return nil
}

func (b *builder) findLabel() (err error) {
	if b.label == nil && !b.options.Unlabelled {
		if len(b.columns) == 1 {
			return b.errorAt(0, 0, "the table has one column, but needs inputs and a label; if its cells were not split, give %v", option.Name("Separator"))
		}
		if b.label, b.labelReason, err = b.plainLabel(); err != nil {
			return err
		}
		b.label.kind = label
	}
	// What looks like a counter is the data, where it is all there is or the rows are patterns to store.
	alone := len(b.inputs()) == 0
	for j := range b.columns {
		c := &b.columns[j]
		if c.kind != counter && c.kind != identifiers {
			continue
		}
		byLooks := !b.isIdentifierName(c) && !endsInWordOf(c.name, numberingWords)
		if b.label == nil && c.texts == 0 && (byLooks || alone) || alone && byLooks && (c.texts == 0 || b.rowCount() <= 2*tinyTable) {
			c.used = true
			c.kind = b.judge(c)
		}
	}
	return nil
}

// inputs returns the columns that are inputs, in the table's order.
func (b *builder) inputs() (inputs []*column) {
	for _, j := range b.likeOrder {
		inputs = append(inputs, &b.columns[j])
	}
	for j := range b.columns {
		if b.columns[j].like == nil {
			inputs = append(inputs, &b.columns[j])
		}
	}
	return slices.DeleteFunc(inputs, func(c *column) bool { return !c.kind.isInput() })
}

// checkInputs reports the earliest fault in the columns that are used.
func (b *builder) checkInputs() error {
	first := map[string]int{}
	var earliest *Error
	for j := range b.columns {
		c := &b.columns[j]
		used := c.kind.isInput() || c.kind == label
		if i, ok := first[c.name]; ok && (used || b.columns[i].kind.isInput() || b.columns[i].kind == label) {
			return b.errorAt(b.headerLine, j+1, "columns %d and %d are both called %s; rename one", i+1, j+1, quote(c.name))
		}
		if first[c.name] = j; used && !utf8.ValidString(c.name) {
			return b.errorAt(b.headerLine, j+1, "%s", notUTF8(c.name))
		}
		if c.isNested && c.kind != nested {
			return b.errorAt(0, 0, "column %s cannot be %s: it is %s", quote(c.name), c.kind, nested)
		}
		if c.kind.isInput() && c.fault != nil && (earliest == nil || c.fault.Line < earliest.Line) {
			earliest = c.fault
		}
	}
	if earliest != nil {
		return earliest
	}
	if n := len(b.inputs()); n > ir.MaxInputs {
		return b.errorAt(0, 0, "the table has %d inputs, more than the limit of %d", n, ir.MaxInputs)
	}
	return nil
}
