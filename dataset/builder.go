package dataset

import (
	"io"
	"unicode/utf8"

	"github.com/lsnnc/lsnnc/ir"
)

// A builder turns a file into a table. Its steps are listed in load.
type builder struct {
	grid
	options Options
	open    func() io.Reader

	ignore, use, categorical []bool // for each column, whether that option names it

	labelIndex  int // notFound for an unlabelled table
	labelReason string
	sorted      []string // inputs that could be identifiers
	table       Table
}

func (b *builder) findOptionColumns() (err error) {
	if b.ignore, err = b.findColumns("--ignore", b.options.Ignore); err != nil {
		return err
	}
	if b.use, err = b.findColumns("--use", b.options.Use); err != nil {
		return err
	}
	if b.categorical, err = b.findColumns("--categorical", b.options.Categorical); err != nil {
		return err
	}
	for j, name := range b.names {
		if b.ignore[j] && (b.use[j] || b.categorical[j]) {
			return b.errorAt(0, 0, "column %s is both ignored and used", quote(name))
		}
	}
	return nil
}

func (b *builder) read(asWords []bool) error {
	s, err := newSource(b.file, b.open())
	if err != nil {
		return err
	}
	if err := s.skipTo(b.firstLine); err != nil {
		return err
	}
	if err := b.fill(s, asWords); err != nil {
		return err
	}
	if b.rowCount() == 0 {
		return b.errorAt(0, 0, "the file has a header but no rows")
	}
	b.count()
	return nil
}

func (b *builder) judgeColumns() error {
	for j := range b.columns {
		switch c := &b.columns[j]; {
		case b.ignore[j]:
			c.kind = ignored
		case b.categorical[j]:
			c.kind = categorical
		default:
			c.kind = b.judge(c, b.use[j])
		}
	}
	b.labelIndex = notFound
	if !b.options.Unlabelled {
		if len(b.columns) == 1 {
			return b.errorAt(0, 0, "the table has one column, but needs inputs and a label; if its cells were not split, say --separator")
		}
		c, reason, err := b.chooseLabel(b.options.Label)
		if err != nil {
			return err
		}
		if c.kind == ignored {
			return b.errorAt(0, 0, "column %s is both ignored and the label", quote(c.name))
		}
		c.kind, b.labelIndex, b.labelReason = label, c.index, reason
	}
	b.reconsiderIdentifiers()
	return nil
}

// reconsiderIdentifiers keeps the columns that only look like identifiers, where the table as a whole
// shows that they are its data, and lists the inputs that might be identifiers after all.
func (b *builder) reconsiderIdentifiers() {
	alone := len(b.inputs()) == 0
	for j := range b.columns {
		c := &b.columns[j]
		switch c.kind {
		case rowNumbers, identifiers:
			byLooks := b.nameStrength(c) <= neutralName
			pattern := b.unlabelled && c.texts == 0 && (byLooks || alone)
			if pattern || alone && byLooks && (c.texts == 0 || b.rowCount() <= 2*tinyTable) {
				c.kind = b.judge(c, true)
			}
		case numeric:
			if b.use[j] || alone || b.unlabelled || c.fractions > 0 || c.numbers < 20 {
				continue
			}
			if _, monotonic := b.largestStep(c); monotonic {
				b.sorted = append(b.sorted, c.name)
			}
		}
	}
}

func (b *builder) inputs() (inputs []*column) {
	for j := range b.columns {
		if b.columns[j].kind.isInput() {
			inputs = append(inputs, &b.columns[j])
		}
	}
	return inputs
}

// checkInputs reports the earliest fault in the columns that are used.
func (b *builder) checkInputs() error {
	first := map[string]int{}
	var earliest *Error
	for j := range b.columns {
		c := &b.columns[j]
		used := c.kind.isInput() || c.kind == label
		if i, ok := first[c.name]; ok && (used || b.columns[i].kind.isInput() || i == b.labelIndex) {
			return b.errorAt(b.headerLine, j+1, "columns %d and %d are both called %s; rename one", i+1, j+1, quote(c.name))
		}
		if first[c.name] = j; used && !utf8.ValidString(c.name) {
			return b.errorAt(b.headerLine, j+1, "%s", notUTF8(c.name))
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
