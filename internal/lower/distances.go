package lower

import (
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
)

// isByteDistance reports whether a source is d1 from a long vector of bytes to a point of bytes, as in a
// memory of pictures. As floats in a tile, such a point would take eight times the room.
func (l *lowering) isByteDistance(source ir.Ref) bool {
	m, ok := l.net.Defs[source].Expr.(ir.Metric)
	return ok && m.Norm == ir.D1 && len(m.Point) > 8*kernel.MaxChunks && l.net.Defs[m.Vector].Expr.(ir.Vector).Bytes &&
		!slices.ContainsFunc(m.Point, func(entry ir.Interval) bool { return entry.Lo != entry.Hi || entry.Lo != kernel.RoundToByte(entry.Lo) })
}

// addByteDistances adds one step for such sources, which all read these adjacent slots.
func (l *lowering) addByteDistances(sources []ir.Ref, entries []int32) {
	step := kernel.Step{Op: kernel.StepByteDistances, In: entries[0], Count: int32(len(entries)), Chunks: int32(len(sources)), Values: int32(len(l.Points))}
	words := blocksOf(8, len(entries))
	first := l.addStep(step, len(sources)+words)
	l.Points = append(l.Points, make([]uint64, len(sources)*words)...)
	for k, source := range sources {
		point := l.Points[int(step.Values)+k*words:]
		for i, entry := range l.net.Defs[source].Expr.(ir.Metric).Point {
			point[i/8] |= uint64(entry.Lo) << (8 * (i % 8))
		}
		l.slot[source], l.computed[source] = first+int32(k), true
	}
}
