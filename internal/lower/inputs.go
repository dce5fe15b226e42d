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

// reader returns the tables with which a vector routine fills the slots that the steps and the
// scorecard read, and those that are listed.
func (l *lowering) reader(card *kernel.Scorecard, read []int32) kernel.Reader {
	r := kernel.Reader{Fused: true, Tail: tailOf(l.Inputs), Fenced: l.fence != nil, Stored: make([]uint8, l.KeysAt)}
	r.Limited = l.MaxMissing < l.Inputs
	r.InRow = len(l.Sentinels) == 0 && len(l.Steps) == 0
	for _, step := range l.Steps {
		sources := map[int32]int32{kernel.StepSum: step.Count, kernel.StepCurves: step.Chunks}[step.Op]
		read = append(read, l.Ints[step.In:][:sources]...)
	}
	for _, g := range card.Groups {
		features := card.Features[g.FirstFeature:][:g.Long+g.Short+g.General+g.Categorical]
		if r.InRow {
			features = features[g.Long+g.Short:]
		}
		for _, f := range features {
			read = append(read, f.Slot)
		}
	}
	isRead := make([]bool, l.Slots)
	for _, slot := range read {
		isRead[slot] = true
	}

	table := make([]float64, kernel.ReadingRows*l.KeysAt)
	for i := range r.Stored {
		in, b := &ir.Input{Categories: []string{""}}, bound{} // a lane past the row holds 0, which is then no sentinel
		if i < l.Inputs {
			in, b = &l.net.Inputs[i], l.fence.of(i)
		}
		if isRead[i] || isRead[l.KeysAt+i] || len(l.Sentinels) > 0 || !r.Fenced || in.Categorical() && b.Lo > 0 {
			r.Stored[i] = 1
		}
		for row, v := range readingOf(in, b, isRead[i] || !r.Fenced) {
			table[i/8*8*kernel.ReadingRows+8*row+i%8] = v
		}
	}
	r.Table = withSlack(table)
	return r
}

// readingOf is told whether anything reads the input's value, rather than its key.
func readingOf(in *ir.Input, b bound, valueRead bool) (reading [kernel.ReadingRows]float64) {
	if in.Categorical() {
		b.Lo, b.Hi, reading[kernel.ReadingShift] = max(b.Lo, 0), min(b.Hi, float64(len(in.Categories))), kernel.CodeShift
	}
	standIn := b.Lo
	if in.StandIn == nil || !b.gap {
		standIn = invalid
	} else if valueRead {
		standIn = *in.StandIn
	}
	reading[kernel.ReadingStandIn], reading[kernel.ReadingGapKey] = standIn, gapKey(in)
	reading[kernel.ReadingLo], reading[kernel.ReadingHi] = b.Lo, b.Hi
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
