package lower

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
)

// addInputs starts the slots, and says how a row is read into them.
func (l *lowering) addInputs() {
	net := l.net
	keyed := l.summing || slices.ContainsFunc(net.Defs, func(def ir.Def) bool { _, is := def.Expr.(ir.Missing); return is })
	l.Slots, l.Sentinels, l.MaxMissing = l.Inputs, net.Sentinels, l.Inputs
	if keyed { // vectors are written whole
		l.KeysAt = 8 * blocksOf(8, l.Inputs)
		l.Slots = 2 * l.KeysAt
	}
	if net.MaxMissing != nil {
		l.MaxMissing = min(*net.MaxMissing, l.Inputs)
	}
	for i := 0; i < l.Inputs && (keyed || len(net.Sentinels) > 0); i++ {
		l.Categories = append(l.Categories, int32(len(net.Inputs[i].Categories)))
	}
	if l.Categories != nil || slices.ContainsFunc(net.Inputs, func(in ir.Input) bool { return in.StandIn != nil }) {
		for i := range net.Inputs {
			l.StandIns = append(l.StandIns, standInOf(&net.Inputs[i]))
		}
	}
}

// invalid is a value that no valid row has.
const invalid = math.MaxFloat64

func standInOf(in *ir.Input) float64 {
	if in.StandIn == nil {
		return invalid
	}
	return *in.StandIn
}

func (l *lowering) reader() kernel.Reader {
	table := make([]float64, kernel.ReadingRows*l.KeysAt)
	for i := range l.KeysAt {
		reading := readingOf(&ir.Input{Categories: []string{""}}, bound{}) // a lane past the row holds 0, which is then no sentinel
		if i < l.Inputs {
			reading = readingOf(&l.net.Inputs[i], l.fence.of(i))
		}
		for row, v := range reading {
			table[i/8*8*kernel.ReadingRows+8*row+i%8] = v
		}
	}
	return kernel.Reader{Fused: true, Table: withSlack(table), Tail: tailOf(l.Inputs), Fenced: l.fence != nil}
}

func readingOf(in *ir.Input, b bound) [kernel.ReadingRows]float64 {
	reading := [kernel.ReadingRows]float64{
		kernel.ReadingLo: b.Lo, kernel.ReadingHi: b.Hi, kernel.ReadingBarred: invalid, kernel.ReadingGapProbe: invalid,
		kernel.ReadingStandIn: standInOf(in), kernel.ReadingGapKey: gapKey(in), kernel.ReadingLeast: -ir.MaxMagnitude, kernel.ReadingMost: ir.MaxMagnitude,
	}
	if in.StandIn != nil && b.gap && b.Lo <= b.Hi {
		reading[kernel.ReadingGapProbe] = b.Lo
	}
	if in.Categorical() {
		reading[kernel.ReadingLeast], reading[kernel.ReadingMost], reading[kernel.ReadingShift] = 0, float64(len(in.Categories)), kernel.CodeShift
		if b.Lo > 0 {
			reading[kernel.ReadingBarred] = kernel.CodeShift
		}
	}
	return reading
}

func gapKey(in *ir.Input) float64 {
	if in.Categorical() {
		return kernel.CodeShift + float64(len(in.Categories)+1)
	}
	return kernel.GapKey
}

// tailOf has -1 for each lane of the last block of 8 that is within a row of this width.
func tailOf(width int) (tail [8]int64) {
	for i := range (width-1)%8 + 1 {
		tail[i] = -1
	}
	return tail
}

func (l *lowering) isCategorical(source ir.Ref) bool {
	return int(source) < l.Inputs && l.net.Inputs[source].Categorical()
}

// leastKey is the least key of a numeric source, but for that of a gap.
func (l *lowering) leastKey(source ir.Ref) float64 {
	if int(source) < l.Inputs {
		return -ir.MaxMagnitude
	}
	return -math.MaxFloat64
}

// keySlot is where a scorecard reads a source.
func (l *lowering) keySlot(source ir.Ref) int32 {
	if int(source) < l.Inputs {
		return int32(l.KeysAt) + int32(source)
	}
	return l.slot[source]
}
