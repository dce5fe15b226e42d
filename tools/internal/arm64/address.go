package arm64

import (
	"fmt"
	"math/bits"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// localsAt is where the locals start in a frame: past the link register, and aligned for a vector.
const localsAt = 16

// memory returns the operand for an access of so many bytes.
func (t *translator) memory(m operand.Mem, size int) string {
	switch {
	case m.Base == reg.FramePointer:
		return m.Asm()
	case m.Index != nil && isGeneral(m.Base) && m.Disp == 0 && size < 16 && (m.Scale == 1 || int(m.Scale) == size):
		return fmt.Sprintf("(%s)(%s)", general(m.Base), scaledIndex(m))
	}
	base, offset := t.baseAndOffset(m)
	return fmt.Sprintf("%d(%s)", offset, base)
}

// pointer is memory for the instructions that take a register alone.
func (t *translator) pointer(m operand.Mem) string {
	base, offset := t.baseAndOffset(m)
	if offset != 0 {
		t.addOffset(base, offset, firstScratch)
		base = firstScratch
	}
	return "(" + base + ")"
}

// baseAndOffset adds the index to the base, once for a run of operands that share them.
func (t *translator) baseAndOffset(m operand.Mem) (base string, offset int) {
	offset, m.Disp = m.Disp, 0
	switch {
	case m.Index == nil && isGeneral(m.Base):
		return general(m.Base), offset
	case m.Index == nil && m.Base == reg.StackPointer:
		return "RSP", localsAt + offset
	case m != t.indexed:
		t.loadAddress(m, addressScratch)
		t.indexed = m
	}
	return addressScratch, offset
}

func (t *translator) loadAddress(m operand.Mem, to string) {
	switch {
	case m.Base == reg.StaticBase && m.Index == nil:
		t.emit("MOVD", "$"+m.Asm(), to)
	case m.Index == nil:
		base, offset := t.baseAndOffset(m)
		t.addOffset(base, offset, to)
	case m.Base == reg.StackPointer:
		t.addOffset("RSP", localsAt+m.Disp, firstScratch)
		t.emit("ADD", scaledIndex(m), firstScratch, to)
	default:
		t.emit("ADD", scaledIndex(m), general(m.Base), to)
		t.addOffset(to, m.Disp, to)
	}
}

func (t *translator) addOffset(base string, offset int, to string) {
	if offset != 0 || base != to {
		t.emit("ADD", fmt.Sprint("$", offset), base, to)
	}
}

func scaledIndex(m operand.Mem) string {
	if m.Scale == 1 {
		return general(m.Index)
	}
	return fmt.Sprint(general(m.Index), "<<", bits.TrailingZeros8(m.Scale))
}
