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
	raw          bool // whether the features are all the inputs, in order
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
	if m.matchSums(net, entries) {
		m.matchFeatures(net)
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

func (m *byteMatch) matchFeatures(net *ir.Net) {
	m.denseColumns = withUnreadInputs(net, m.columns)
	m.raw = m.denseColumns != nil
	for _, column := range m.denseColumns {
		f := feature{source: sourceOf(column)}
		if curve, ok := net.Defs[f.source].Expr.(ir.Curve); ok && len(m.denseColumns) <= kernel.MaxCurved {
			f = feature{curve.Source, &curve}
		}
		m.raw = m.raw && int(f.source) == len(m.features)
		m.features = append(m.features, f)
	}
}

// withUnreadInputs returns one column for each input, so that the kernel can read a row where it
// lies. It returns nil if some column is not an input's only one, or if most of a long row is unread.
func withUnreadInputs(net *ir.Net, columns []int64) []int64 {
	if len(net.Inputs) > max(kernel.MaxCurved, 2*len(columns)) {
		return nil
	}
	all := make([]int64, len(net.Inputs))
	for i := range all {
		all[i] = columnOf(net, ir.Ref(i))
		if len(columns) == 0 {
			continue
		}
		source := sourceOf(columns[0])
		if curve, ok := net.Defs[source].Expr.(ir.Curve); ok {
			source = curve.Source
		}
		if int(source) == i {
			all[i], columns = columns[0], columns[1:]
		}
	}
	if len(columns) > 0 {
		return nil
	}
	return all
}
