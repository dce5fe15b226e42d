package lower

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
)

func (l *lowering) addByteNet(m *byteMatch) {
	b := &kernel.ByteNet{Net: &l.Net, Width: len(m.features), Dim: m.dim, Chunks: blocksOf(8, m.dim), Summed: len(m.weights) > 0, Weights: m.weights}
	l.Bytes = b
	m.addDendrites(b, l.Otherwise)
	slots := make([]int32, len(m.features))
	for i, f := range m.features {
		slots[i] = l.slot[f.source]
	}
	b.At = int(l.adjacent(slots))
	if !b.Summed {
		l.Slots += b.Words // room for z
		return
	}
	m.addCurves(b)

	bounds := slices.Repeat([]ir.Interval{{Lo: -ir.MaxMagnitude, Hi: ir.MaxMagnitude}}, b.Width)
	l.Direct = m.raw && fenceIn(l.net, bounds)
	b.Bounds = make([]float64, 16*blocksOf(8, b.Width))
	for i, bound := range bounds {
		b.Bounds[i/8*16+i%8], b.Bounds[i/8*16+8+i%8] = bound.Lo, bound.Hi
	}
	for i := range (b.Width-1)%8 + 1 {
		b.Tail[i] = -1
	}
	b.Bounds, b.Curves, b.Weights = withSlack(b.Bounds), withSlack(b.Curves), withSlack(b.Weights)
}

// fenceIn narrows the inputs' bounds to where no rule holds. It reports false unless each rule is
// a fence: an inhibitory box on the inputs, which holds on its faces and beyond.
func fenceIn(net *ir.Net, bounds []ir.Interval) bool {
	for _, rule := range net.Rules {
		if !rule.Inhibitory || rule.IsMax() || len(rule.Blocks) > 0 {
			return false
		}
		for _, s := range rule.Synapses {
			if int(s.Source) >= len(bounds) || s.LoSlope != 0 || s.HiSlope != 0 {
				return false
			}
			bound := &bounds[s.Source]
			bound.Lo = max(bound.Lo, math.Nextafter(s.Lo, everything.Hi))
			bound.Hi = min(bound.Hi, math.Nextafter(s.Hi, everything.Lo))
		}
	}
	return true
}

func (m *byteMatch) addCurves(b *kernel.ByteNet) {
	for block := range slices.Chunk(m.features, 8) {
		knots := 0
		for _, f := range block {
			if f.curve != nil {
				knots = max(knots, len(f.curve.Knots))
			}
		}
		b.Knots = append(b.Knots, int32(knots))
		if knots == 0 {
			continue
		}
		table := make([]float64, 8*(1+3*knots))
		for lane, f := range block {
			for row, v := range CurveTable(f.curve, knots) {
				table[8*row+lane] = v
			}
		}
		b.Curves = append(b.Curves, table...)
	}
	if len(b.Curves) == 0 {
		b.Knots = nil
	}
}

func (m *byteMatch) addDendrites(b *kernel.ByteNet, otherwise bool) {
	b.Words, b.Shift, b.Mask, b.Floor = b.Chunks, int32(m.shift), 1<<m.shift-1, math.MinInt32
	if m.boxed {
		b.Words *= 2
	}
	if otherwise {
		b.Floor = b.Mask - int32(len(m.balls)) // a score of 0 that loses every tie
	}
	b.Starts, b.Unit = []int32{0}, float64(b.Chunks)/float64(b.Words)
	for class, balls := range m.balls {
		for _, ball := range balls {
			m.addDendrite(b, ball, b.Mask-int32(class))
		}
		b.Starts = append(b.Starts, int32(len(b.Keys)))
	}
	for len(b.Keys)%16 != 0 { // copies of the first dendrite fill the last tile
		m.addDendrite(b, m.balls[0][0], b.Mask)
	}
	b.Points, b.Keys = withSlack(b.Points), withSlack(b.Keys)
}

func withSlack[Number float64 | uint64 | int32](table []Number) []Number {
	if len(table) == 0 {
		return nil
	}
	return append(table, make([]Number, kernel.TableSlack/size(table[:1]))...)
}

func (m *byteMatch) addDendrite(b *kernel.ByteNet, ball ball, tag int32) {
	k := len(b.Keys)
	if k%16 == 0 {
		b.Points = append(b.Points, make([]uint64, 16*b.Words)...)
	}
	words := b.Points[k/16*16*b.Words+kernel.TilePlace(k):]
	score := int32(ball.radius) * int32(b.Words/b.Chunks)
	for j, entry := range ball.point {
		lo, hi := uint64(max(entry.Lo, 0)), uint64(min(entry.Hi, 255))
		words[16*(j/8)] |= lo << (8 * (j % 8))
		words[16*(j/8+b.Words-b.Chunks)] |= hi << (8 * (j % 8))
		score += int32(hi - lo)
	}
	b.Keys = append(b.Keys, score<<b.Shift|tag)
}
