package arm64

import (
	"strings"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
)

// A width says how to move an integer to or from memory.
type width struct {
	move string
	size int
}

var (
	long = width{"MOVWU", 4}
	quad = width{"MOVD", 8}

	moves = map[string]width{"MOVQ": quad, "MOVL": long, "MOVLQSX": {"MOVW", 4}, "MOVBQZX": {"MOVBU", 1}}
)

// An operation on integers has a second opcode if that can set the flags.
type operation struct {
	width
	plain, flagging string
}

var operations = map[string]operation{
	"ADDQ": {quad, "ADD", "ADDS"}, "SUBQ": {quad, "SUB", "SUBS"}, "ANDQ": {quad, "AND", "ANDS"},
	"INCQ": {quad, "ADD", "ADDS"}, "DECQ": {quad, "SUB", "SUBS"}, "ADCQ": {quad, "ADC", ""},
	"ORQ": {quad, "ORR", ""}, "XORQ": {quad, "EOR", ""}, "IMULQ": {quad, "MUL", ""},
	"SHLQ": {quad, "LSL", ""}, "SHRQ": {quad, "LSR", ""},
	"ADDL": {long, "ADDW", "ADDSW"}, "ANDL": {long, "ANDW", "ANDSW"}, "XORL": {long, "EORW", ""}, "SHLL": {long, "LSLW", ""},
}

var comparisons = map[string]operation{
	"CMPQ": {quad, "", "CMP"}, "CMPL": {long, "", "CMPW"}, "CMPW": {width{"MOVHU", 2}, "", "CMPW"},
	"CMPB": {moves["MOVBQZX"], "", "CMPW"}, "TESTQ": {quad, "", "TST"},
}

// integer translates an instruction on general registers, or reports that it is none. It sets the
// flags only in a comparison, or if the next instruction reads them.
func (t *translator) integer(i *ir.Instruction, setFlags bool) bool {
	if len(i.Operands) == 0 {
		return false
	}
	from, to := i.Operands[0], i.Operands[len(i.Operands)-1]
	if w, ok := moves[i.Opcode]; ok {
		if m, ok := to.(operand.Mem); ok {
			t.emit(w.move, t.inRegister(from, w, secondScratch), t.memory(m, w.size))
		} else {
			t.load(from, w, general(to))
		}
		return true
	}
	if op, ok := comparisons[i.Opcode]; ok {
		left := t.inRegister(from, op.width, secondScratch)
		t.emit(op.flagging, t.source(to, op.width), left)
		t.flags = i.Opcode
		return true
	}
	if op, ok := operations[i.Opcode]; ok {
		t.operate(i, op, setFlags)
		return true
	}
	switch i.Opcode {
	case "LEAQ":
		t.loadAddress(from.(operand.Mem), general(to))
		return true
	case "NOTL":
		t.emit("MVNW", general(to), general(to))
	case "NEGQ":
		t.emit("NEG", general(to), general(to))
	case "IMUL3L":
		t.emit("MULW", t.inRegister(from, long, firstScratch), t.inRegister(i.Operands[1], long, secondScratch), general(to))
	case "TZCNTQ":
		t.emit("RBIT", general(from), general(to))
		t.emit("CLZ", general(to), general(to))
	default:
		return false
	}
	t.flags = ""
	return true
}

func (t *translator) operate(i *ir.Instruction, op operation, setFlags bool) {
	to := i.Operands[len(i.Operands)-1]
	result, source := t.inRegister(to, op.width, secondScratch), "$1"
	switch {
	case i.Opcode == "ADCQ":
		t.condition("CS")
		source = t.inRegister(i.Operands[0], op.width, firstScratch)
	case len(i.Operands) == 2:
		source = t.source(i.Operands[0], op.width)
	}
	if t.flags = ""; setFlags {
		t.flags = i.Opcode
	}
	switch {
	case !setFlags:
		t.emit(op.plain, source, result)
	case op.flagging != "":
		t.emit(op.flagging, source, result)
	default:
		t.emit(op.plain, source, result)
		t.emit("TST", result, result)
	}
	if m, ok := to.(operand.Mem); ok {
		t.emit(op.move, result, t.memory(m, op.size))
	}
}

func (t *translator) operand(op operand.Op, w width) string {
	if m, ok := op.(operand.Mem); ok {
		return t.memory(m, w.size)
	}
	if isGeneral(op) {
		return general(op)
	}
	return strings.Replace(op.Asm(), "+", "", 1)
}

func (t *translator) inRegister(op operand.Op, w width, scratch string) string {
	if isGeneral(op) {
		return general(op)
	}
	t.load(op, w, scratch)
	return scratch
}

func (t *translator) load(from operand.Op, w width, to string) {
	if _, isConstant := from.(operand.Constant); isConstant {
		w = quad
	}
	t.emit(w.move, t.operand(from, w), to)
}

// source returns a register or a constant.
func (t *translator) source(op operand.Op, w width) string {
	if operand.IsMem(op) {
		return t.inRegister(op, w, firstScratch)
	}
	return t.operand(op, w)
}
