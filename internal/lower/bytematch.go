package lower

import (
	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
)

// A byteMatch is a net's balls, and how their vector z is made.
type byteMatch struct {
	*ballMatch

	// The entries of z as sums, and the columns of them all. Both are empty if they cannot share a table.
	sums    []sum
	columns []int64

	features     []feature // of a ByteNet: one for each of denseColumns, or else for each entry of z
	denseColumns []int64
	raw          bool // whether the features are inputs
}

// A feature is a float that the kernel reads, and the curve that it applies, if any.
type feature struct {
	source ir.Ref
	curve  *ir.Curve
}

// matchBytes returns nil unless a ByteNet or a MixedNet can run the net.
func matchBytes(net *ir.Net) *byteMatch {
	m := &byteMatch{ballMatch: matchBalls(net)}
	if m.ballMatch == nil {
		return nil
	}
	entries := net.Entries(m.z)
	if !m.untagged && m.matchSums(net, entries) {
		m.raw = m.matchFeatures(net)
		return m
	}
	if !m.decides {
		return nil
	}
	for _, entry := range entries {
		m.features = append(m.features, feature{source: entry})
	}
	return m
}

// suitsByteNet reports whether the net needs a ByteNet, or is faster as one than as a MixedNet.
func (m *byteMatch) suitsByteNet(net *ir.Net, f fence) bool {
	for i := range net.Inputs {
		if net.Inputs[i].Categorical() && f.of(i).Lo > 0 { // its bounds cannot tell a code from another number
			return m.sums == nil
		}
	}
	return m.sums == nil || m.decides && m.raw && len(net.Sentinels) == 0
}

func (m *byteMatch) matchSums(net *ir.Net, entries []ir.Ref) bool {
	if len(entries) > 8*kernel.MaxChunks {
		return false
	}
	var sums []sum
	var columns []int64
	for _, entry := range entries {
		s := sumOf(net, entry)
		if !s.rises() {
			return false
		}
		sums, columns = append(sums, s), append(columns, s.columns...)
	}
	m.sums, m.columns = sums, distinct(columns)
	return true
}

// matchFeatures reports whether the columns are inputs or curves of them, each once and in order.
// It adds the unread inputs if they are few, as the kernel can then read the row where it lies.
func (m *byteMatch) matchFeatures(net *ir.Net) bool {
	curved := false
	for i, column := range m.columns {
		f := feature{source: sourceOf(column)}
		if curve, ok := net.Defs[f.source].Expr.(ir.Curve); ok {
			f, curved = feature{curve.Source, &curve}, true
		}
		if int(f.source) >= len(net.Inputs) || i > 0 && f.source <= m.features[i-1].source {
			return false
		}
		m.features = append(m.features, f)
	}
	m.denseColumns = m.columns
	read, unread := len(m.columns), len(net.Inputs)-len(m.columns)
	if curved || unread > max(maxUnread, read/2) {
		return read <= kernel.MaxColumns
	}
	m.features, m.denseColumns = nil, nil
	for i := range ir.Ref(len(net.Inputs)) {
		m.features, m.denseColumns = append(m.features, feature{source: i}), append(m.denseColumns, columnOf(net, i))
	}
	return true
}

// maxUnread is how many terms of 0 cost as much as it does to copy the columns from a short row.
const maxUnread = 6
