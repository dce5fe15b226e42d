package boost

import (
	"math/bits"
	"slices"
)

const maxTests = 8 // of one box

// A test passes the rows whose bin in a column is in a set.
type test struct {
	column int
	bins   binSet
}

// A box is a conjunction of tests, as their numbers in a [catalogue]. They fall, and 0 is none, so
// that the zero box is the whole space.
type box [maxTests]int32

func (b *box) tests() []int32 {
	if end := slices.Index(b[:], 0); end >= 0 {
		return b[:end]
	}
	return b[:]
}

func (b box) without(id int32) (rest box) {
	copy(rest[:], slices.DeleteFunc(b.tests(), func(other int32) bool { return other == id }))
	return rest
}

// A rowSet has a bit for each row.
type rowSet []uint64

func (s rowSet) appendTo(rows []int32) []int32 {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			rows = append(rows, int32(64*i+bits.TrailingZeros64(word)))
		}
	}
	return rows
}

func newRowSet(n int, rows []int32) rowSet {
	s := make(rowSet, (n+63)/64)
	for _, r := range rows {
		s[r/64] |= 1 << (r % 64)
	}
	return s
}

// A catalogue numbers the tests that have been tried, and keeps the rows that pass each.
type catalogue struct {
	columns []column
	all     rowSet
	tests   []test
	passes  []rowSet
	numbers map[test]int32
}

func newCatalogue(columns []column, rows int) *catalogue {
	return &catalogue{columns, newRowSet(rows, upTo[int32](rows)), make([]test, 1), make([]rowSet, 1), map[test]int32{}}
}

func (c *catalogue) opposite(t test) test {
	return test{t.column, t.bins.complement(c.columns[t.column].feature)}
}

func (c *catalogue) number(t test) int32 {
	if id, known := c.numbers[t]; known {
		return id
	}
	passes, bins := slices.Clone(c.all), c.columns[t.column].bin
	if other, known := c.numbers[c.opposite(t)]; known {
		for i, word := range c.passes[other] {
			passes[i] &^= word
		}
	} else {
		var in [maxBins]uint64
		for bin := range in {
			in[bin] = t.bins[bin/64] >> (bin % 64) << 63
		}
		for i := range passes {
			word, block := uint64(0), bins[64*i:min(64*i+64, len(bins))]
			for _, bin := range block {
				word = word>>1 | in[bin]
			}
			passes[i] = word >> (64 - len(block))
		}
	}
	c.numbers[t] = int32(len(c.tests))
	c.tests, c.passes = append(c.tests, t), append(c.passes, passes)
	return c.numbers[t]
}

// narrow adds a test to a box, in place of those that it implies. It reports false if the box would
// then have more than most.
func (c *catalogue) narrow(b box, t test, most int) (narrowed box, ok bool) {
	var ids []int32
	for _, id := range b.tests() {
		switch old := c.tests[id]; {
		case old.column != t.column:
			ids = append(ids, id)
		case c.columns[t.column].categorical():
			t.bins = t.bins.and(old.bins)
		case t.bins.and(old.bins) != t.bins:
			ids = append(ids, id)
		}
	}
	if len(ids) >= most || t.bins == (binSet{}) {
		return box{}, false
	}
	ids = append(ids, c.number(t))
	slices.Sort(ids)
	slices.Reverse(ids)
	copy(narrowed[:], ids)
	return narrowed, true
}

// A rowFinder lists the rows in boxes, in memory that it reuses.
type rowFinder struct {
	set  rowSet
	rows []int32
}

func (f *rowFinder) find(c *catalogue, b box, among rowSet) []int32 {
	f.set = append(f.set[:0], among...)
	for _, id := range b.tests() {
		set := f.set
		for i, word := range c.passes[id][:len(set)] {
			set[i] &= word
		}
	}
	f.rows = f.set.appendTo(f.rows[:0])
	return f.rows
}

// conditions merges a box's tests into one for each column.
func (c *catalogue) conditions(b box) (merged []test) {
	for _, id := range b.tests() {
		t := c.tests[id]
		if i := slices.IndexFunc(merged, func(m test) bool { return m.column == t.column }); i >= 0 {
			merged[i].bins = merged[i].bins.and(t.bins)
		} else {
			merged = append(merged, t)
		}
	}
	return merged
}
