package arm64

import (
	"fmt"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// twins are the instructions that NEON has under another name. Its maximum and minimum differ
// only in which zero they give, and where a NaN is the first operand.
var twins = map[string]string{
	"VADDPD": "FADD.2D", "VSUBPD": "FSUB.2D", "VMULPD": "FMUL.2D", "VMAXPD": "FMAXNM.2D", "VMINPD": "FMINNM.2D",
	"VADDPS": "FADD.4S", "VSUBPS": "FSUB.4S", "VMULPS": "FMUL.4S", "VMAXPS": "FMAXNM.4S", "VDIVPS": "FDIV.4S",
	"VSQRTPS": "FSQRT.4S", "VCVTTPS2DQ": "FCVTZS.4S", "VCVTDQ2PS": "SCVTF.4S",
	"VPADDD": "ADD.4S", "VPADDQ": "ADD.2D", "VPSUBD": "SUB.4S", "VPMAXSD": "SMAX.4S",
	"VPCMPEQD": "CMEQ.4S", "VPSLLVD": "USHL.4S",
	"VUNPCKLPS": "ZIP1.4S", "VUNPCKHPS": "ZIP2.4S", "VUNPCKLPD": "ZIP1.2D", "VUNPCKHPD": "ZIP2.2D",
	"VPAND": "AND.16B", "VANDPD": "AND.16B", "VANDPS": "AND.16B", "VORPD": "ORR.16B",
	"VPXOR": "EOR.16B", "VXORPD": "EOR.16B", "VXORPS": "EOR.16B",
}

// ofOneNumber are the instructions that take only the lowest lane.
var ofOneNumber = map[string]string{"VADDSD": "FADDD", "VMULSD": "FMULD", "VMAXSD": "FMAXNMD", "VADDSS": "FADDS"}

var (
	single = width{"FMOVS", 4}
	double = width{"FMOVD", 8}
	whole  = width{"FMOVQ", 16}

	vectorMoves = map[string]width{
		"VMOVUPD": whole, "VMOVUPS": whole, "VMOVDQU": whole, "VMOVSD": double, "VMOVQ": double, "VMOVSS": single, "VMOVD": single,
	}

	// The lane that is copied, and the arrangement that it fills.
	broadcasts = map[string][2]string{
		"VBROADCASTSD": {"D", "D2"}, "VPBROADCASTQ": {"D", "D2"}, "VBROADCASTSS": {"S", "S4"}, "VPBROADCASTD": {"S", "S4"},
	}
)

// vector translates an instruction on vectors, or reports that it is none that is known.
func (t *translator) vector(i *ir.Instruction) bool {
	ops := i.Operands
	if name, ok := twins[i.Opcode]; ok {
		t.twin(name, ops)
	} else if _, ok := encodings[i.Opcode]; ok {
		t.neon(i.Opcode, ops...)
	} else if name, ok := ofOneNumber[i.Opcode]; ok {
		t.emit(name, float(t.inVector(ops[0], double)), float(vector(ops[1])), float(vector(ops[2])))
	} else if w, ok := vectorMoves[i.Opcode]; ok {
		t.move(w, ops[0], ops[1])
	} else if lanes, ok := broadcasts[i.Opcode]; ok {
		t.broadcast(ops[0], lanes[0], arranged(vector(ops[1]), lanes[1]))
	} else {
		return t.compound(i.Opcode, ops)
	}
	return true
}

// twin sets a register to a constant where amd64 would know that it need not wait for it.
func (t *translator) twin(name string, ops []operand.Op) {
	switch same := ops[0] == ops[1]; {
	case same && name == "EOR.16B":
		t.emit("VMOVI", "$0", arranged(vector(ops[2]), "B16"))
	case same && name == "CMEQ.4S":
		t.emit("VMOVI", "$255", arranged(vector(ops[2]), "B16"))
	default:
		t.neon(name, ops...)
	}
}

func (t *translator) compound(opcode string, ops []operand.Op) bool {
	switch opcode {
	case "VZEROUPPER":
	case "VPANDN":
		t.neon("BIC.16B", ops[1], ops[0], ops[2])
	case "VCMPPD":
		t.compare(ops[0].(operand.U8), ".2D", ops[1], ops[2], ops[3])
	case "VCMPPS":
		t.compare(ops[0].(operand.U8), ".4S", ops[1], ops[2], ops[3])
	case "VBLENDVPD", "VBLENDVPS":
		t.blend(ops[0], ops[1], ops[2], ops[3])
	case "VUCOMISD":
		t.emit("FCMPD", float(vector(ops[0])), float(vector(ops[1])))
		t.flags = opcode
	case "VMOVHPD":
		t.move(whole, ops[1], ops[2])
		t.emit("VLD1", t.pointer(ops[0].(operand.Mem)), arranged(vector(ops[2]), "D[1]"))
	case "VCVTDQ2PD":
		t.word("SXTL.2D", t.inVector(ops[0], double), vector(ops[1]))
		t.neon("SCVTF.2D", ops[1], ops[1])
	case "VPSRAVD":
		t.loaded = operand.Mem{}
		t.word("NEG.4S", vector(ops[0]), vectorScratch)
		t.word("SSHL.4S", vectorScratch, vector(ops[1]), vector(ops[2]))
	default:
		return false
	}
	return true
}

// compare sets the lanes in which v stands in the relation that a predicate of VCMPPD names.
func (t *translator) compare(predicate operand.U8, lanes string, with, v, to operand.Op) {
	switch {
	case predicate == 0x00:
		t.neon("FCMEQ"+lanes, with, v, to)
	case predicate == 0x1d:
		t.neon("FCMGE"+lanes, with, v, to)
	case predicate == 0x1e:
		t.neon("FCMGT"+lanes, with, v, to)
	case predicate == 0x12: // at most
		t.neon("FCMGE"+lanes, v, with, to)
	default:
		panic("arm64 has no form for predicate " + predicate.Asm())
	}
}

// blend needs a mask of whole lanes, where amd64 reads only their signs.
func (t *translator) blend(mask, ifSet, ifClear, to operand.Op) {
	switch {
	case to == ifClear:
		t.neon("BIT.16B", mask, ifSet, to)
	case to == mask:
		t.neon("BSL.16B", ifClear, ifSet, to)
	default:
		t.move(whole, ifSet, to)
		t.neon("BIF.16B", mask, ifClear, to)
	}
}

func (t *translator) move(w width, from, to operand.Op) {
	name := func(op operand.Op) string {
		if operand.IsMem(op) || isGeneral(op) {
			return t.operand(op, w)
		}
		return float(vector(op))
	}
	if w != whole || operand.IsMem(from) || operand.IsMem(to) {
		t.emit(w.move, name(from), name(to))
	} else if from != to {
		t.emit("VMOV", arranged(vector(from), "B16"), arranged(vector(to), "B16"))
	}
}

func (t *translator) broadcast(from operand.Op, lane, to string) {
	if m, ok := from.(operand.Mem); ok && m.Base != reg.FramePointer {
		t.emit("VLD1R", t.pointer(m), "["+to+"]")
	} else {
		t.emit("VDUP", arranged(t.inVector(from, map[string]width{"S": single, "D": double}[lane]), lane+"[0]"), to)
	}
}

// inVector returns the number of a register that holds the operand.
func (t *translator) inVector(op operand.Op, w width) int {
	m, ok := op.(operand.Mem)
	if !ok {
		return vector(op)
	}
	if w != whole || m != t.loaded {
		t.emit(w.move, t.memory(m, w.size), float(vectorScratch))
	}
	if t.loaded = m; w != whole {
		t.loaded = operand.Mem{}
	}
	return vectorScratch
}

func vector(register operand.Op) int {
	if number(register) == vectorScratch {
		panic("arm64 is out of vector registers")
	}
	return number(register)
}

func float(v int) string { return fmt.Sprint("F", v) }

func arranged(v int, lanes string) string { return fmt.Sprint("V", v, ".", lanes) }
