package lower

import (
	"fmt"
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
)

// computeSources adds the steps for some definitions and all that they read, unless they have been
// computed. Sums and curves wait until something reads one, so that as many as possible go side by side.
func (l *lowering) computeSources(each func(visit func(ir.Ref))) {
	defs := l.net.Defs
	if l.slot == nil {
		l.computed, l.slot = make([]bool, len(defs)), make([]int32, len(defs))
		l.vectors, l.indicators = map[ir.Ref][]int32{}, map[int]int32{}
	}
	needed := make([]bool, len(defs))
	need := func(r ir.Ref) { needed[r] = true }
	each(need)
	byteDistances := map[ir.Ref][]ir.Ref{} // by their vector
	for r := ir.Ref(len(defs) - 1); r >= 0; r-- {
		if !needed[r] {
			continue
		}
		if defs[r].Expr.Operands(need); !l.computed[r] && l.isByteDistance(r) {
			vector := defs[r].Expr.(ir.Metric).Vector
			byteDistances[vector] = append(byteDistances[vector], r)
		}
	}
	const waiting = -1
	var sums, curves []ir.Ref
	flush := func() {
		l.addCurves(curves)
		l.addSums(sums)
		sums, curves = sums[:0], curves[:0]
	}
	for i, def := range defs {
		r := ir.Ref(i)
		if l.computed[r] || !needed[r] && i >= l.Inputs {
			continue
		}
		l.computed[r] = true
		def.Expr.Operands(func(operand ir.Ref) {
			if l.slot[operand] == waiting {
				flush()
			}
		})
		switch e := def.Expr.(type) {
		case ir.Read:
			l.slot[r] = int32(e)
		case ir.Indicator:
			if _, ok := l.indicators[e.Input]; !ok {
				count := len(l.net.Inputs[e.Input].Categories)
				l.indicators[e.Input] = l.addStep(kernel.Step{Op: kernel.StepIndicators, In: int32(e.Input), Count: int32(count)}, count+1)
			}
			l.slot[r] = l.indicators[e.Input] + int32(e.Code)
		case ir.Member:
			l.slot[r] = l.addMember(e)
		case ir.Missing:
			gap := l.addFloats([]float64{gapKey(&l.net.Inputs[e.Input])})
			l.slot[r] = l.addStep(kernel.Step{Op: kernel.StepMissing, In: l.keySlot(ir.Ref(e.Input)), Values: gap}, 1)
		case ir.Linear, ir.Signed:
			l.slot[r], sums = waiting, append(sums, r)
		case ir.Metric:
			if together := byteDistances[e.Vector]; slices.Contains(together, r) {
				l.addByteDistances(together, l.vectors[e.Vector])
				delete(byteDistances, e.Vector)
				continue
			}
			ball := l.ballNode([]region{{kind: ballKind(e), metric: e}})
			l.Nodes = append(l.Nodes, ball)
			l.slot[r] = l.addStep(kernel.Step{Op: kernel.StepDistance, In: int32(len(l.Nodes) - 1)}, 1)
		case ir.Curve:
			l.slot[r], curves = waiting, append(curves, r)
		case ir.Entry:
			l.slot[r] = l.vectors[e.Vector][e.Index]
		case ir.Vector:
			l.vectors[r] = l.vectorSlots(e)
		default:
			panic(fmt.Sprintf("lower: unknown source %T", e))
		}
	}
	flush()
}

func (l *lowering) addMember(e ir.Member) int32 {
	step := kernel.Step{Op: kernel.StepMember, In: int32(e.Input), Count: int32(len(e.Codes)), Values: int32(len(l.Ints))}
	step.Chunks = int32(len(l.net.Inputs[e.Input].Categories))
	for _, code := range e.Codes {
		l.Ints = append(l.Ints, int32(code))
	}
	return l.addStep(step, 1)
}

// addStep gives a step so many new slots, and returns the first.
func (l *lowering) addStep(step kernel.Step, slots int) int32 {
	step.Out = int32(l.Slots)
	*l.steps = append(*l.steps, step)
	l.Slots += slots
	return step.Out
}

func (l *lowering) slotsOf(sources []ir.Ref) []int32 {
	slots := make([]int32, len(sources))
	for i, source := range sources {
		slots[i] = l.slot[source]
	}
	return slots
}

func (l *lowering) vectorSlots(v ir.Vector) []int32 {
	slots := l.slotsOf(v.Entries)
	if v.Bytes {
		first := l.gather(kernel.StepBytes, slots)
		for i := range slots {
			slots[i] = first + int32(i)
		}
	}
	return slots
}

func (l *lowering) gather(op int32, slots []int32) int32 {
	return l.addStep(kernel.Step{Op: op, In: l.addInts(slots), Count: int32(len(slots))}, len(slots))
}

// adjacent returns the first of a run of slots that hold these, copying them if it must.
func (l *lowering) adjacent(slots []int32) int32 {
	for i, slot := range slots {
		if slot != slots[0]+int32(i) {
			key := fmt.Sprint(slots)
			if _, ok := l.copies[key]; !ok {
				l.copies[key] = l.gather(kernel.StepCopy, slots)
			}
			return l.copies[key]
		}
	}
	return slots[0]
}
