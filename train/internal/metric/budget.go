package metric

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/metric/lanes"
)

// A BudgetError says that a net of this kind does not fit [Options.MaxBytes].
type BudgetError struct{ Least int }

func (e *BudgetError) Error() string { return fmt.Sprintf("the smallest net takes %d bytes", e.Least) }

// A budget holds nets to a size. It measures a shape by lowering a dummy of that shape.
type budget struct {
	net     *ir.Net
	classes []string
	columns []column
	bytes   int // 0 for no limit
}

func (t *trainer) budget(columns []column) budget {
	return budget{t.net, t.table.Classes, columns, t.MaxBytes}
}

func (t *trainer) checkBudget(m *Model) error {
	if t.MaxBytes > 0 {
		if size := lower.TableBytes(m.Written(t.net)); size > t.MaxBytes {
			return &BudgetError{size}
		}
	}
	return nil
}

// size is the bytes of the tables of a net with so many boxes.
func (b budget) size(columns []column, r config, boxes int) int {
	classes := len(b.classes)
	starts := make([]int, classes+1)
	for c := range starts {
		starts[c] = c * boxes / classes
	}
	m := newModel(lanes.Pad(len(columns)), r.dim, starts)
	for i := range m.values {
		m.values[i] = 1
	}
	if r.points {
		clear(m.boxes.Half)
	}
	return lower.TableBytes(dummyNet(b.net, b.classes, columns, m))
}

// dummyNet writes a model with no care for what its bytes hold, which gives a net of the right shape.
// Its step is about a real one's, so that the same weights are too small to be written.
func dummyNet(base *ir.Net, classes []string, columns []column, m *model) *ir.Net {
	unit := quantizer{step: 0.25, lo: make([]float64, m.boxes.Dim), pieces: slices.Repeat([]int{1}, m.boxes.Dim)}
	dummy := Model{model: m, columns: columns, classes: classes, quantizer: unit, scale: 1, offsets: make([]float64, len(classes))}
	return dummy.Written(base)
}

// fitCurves straightens columns, the least skewed first, until the curves take at most half of what
// the smallest net leaves over.
func (b budget) fitCurves() error {
	if b.bytes == 0 {
		return nil
	}
	order := upTo(len(b.columns))
	slices.SortStableFunc(order, func(i, j int32) int { return cmp.Compare(b.columns[i].kurtosis, b.columns[j].kurtosis) })
	straighten := func(columns []column, n int) []column {
		for _, j := range order[:n] {
			columns[j].transform = columns[j].plain
		}
		return columns
	}
	smallest := func(straight int) int {
		return b.size(straighten(slices.Clone(b.columns), straight), config{dim: lanes.Width, points: true}, len(b.classes))
	}
	least := smallest(len(order))
	if least > b.bytes {
		return &BudgetError{least}
	}
	straighten(b.columns, sort.Search(len(order), func(n int) bool { return smallest(n) <= (least+b.bytes)/2 }))
	return nil
}

// trim returns the config with its limit of boxes set. To make room for a fair share of the boxes
// that it wants, it gives up entries of z and the boxes' widths, which a tree cannot do without.
func (b budget) trim(r config, wanted int) config {
	r.most = wanted
	if b.bytes == 0 {
		return r
	}
	classes := len(b.classes)
	for {
		r.most = classes - 1 + sort.Search(wanted-classes+1, func(extra int) bool { return b.size(b.columns, r, classes+extra) > b.bytes })
		switch {
		case r.most >= max(wanted/2, classes):
			return r
		case r.dim > 2*lanes.Width || r.dim > lanes.Width && (r.points || r.tree):
			r.dim -= lanes.Width
		case !r.points && !r.tree:
			r.points = true
		default:
			return r
		}
	}
}
