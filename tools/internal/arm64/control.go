package arm64

import (
	"strings"

	"github.com/mmcloughlin/avo/ir"
)

func readsFlags(i *ir.Instruction) bool {
	return i.IsConditional || strings.HasPrefix(i.Opcode, "CMOVQ") || i.Opcode == "ADCQ"
}

// control translates a jump or a conditional move, or reports that the instruction is neither.
func (t *translator) control(i *ir.Instruction) bool {
	switch {
	case i.Opcode == "RET":
		t.emit("RET")
	case i.Opcode == "JMP":
		t.emit("B", i.Operands[0].Asm())
	case i.IsConditional:
		t.emit("B"+t.condition(i.Opcode[len("J"):]), i.Operands[0].Asm())
	case strings.HasPrefix(i.Opcode, "CMOVQ"):
		from, to := t.inRegister(i.Operands[0], quad, firstScratch), general(i.Operands[1])
		t.emit("CSEL", t.condition(i.Opcode[len("CMOVQ"):]), from, to, to)
	default:
		return false
	}
	return true
}

// condition returns arm64's name for a condition. The two agree on the carry only after an addition.
func (t *translator) condition(name string) string {
	switch name {
	case "Z", "NZ":
		return t.condition(map[string]string{"Z": "EQ", "NZ": "NE"}[name])
	case "EQ", "NE", "LT", "LE", "GT", "GE":
		if t.flags != "" && t.flags != "VUCOMISD" {
			return name
		}
	case "CC", "CS":
		if t.flags == "ADDQ" {
			return name
		}
	case "HI":
		if t.flags == "VUCOMISD" {
			return "GT"
		}
	}
	panic("arm64 has no form for condition " + name + " after " + t.flags)
}
