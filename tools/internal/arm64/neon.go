package arm64

import (
	"encoding/binary"
	"fmt"
	"regexp"
	"slices"
	"strings"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"golang.org/x/arch/arm64/arm64asm"
)

// encodings has the instructions of NEON, by their name and the lanes of their result, with 0 for
// each register. Go's assembler can spell few of them, so they are written as words.
var encodings = map[string]uint32{
	"FADD.2D": 0x4e60d400, "FSUB.2D": 0x4ee0d400, "FMUL.2D": 0x6e60dc00, "FMAXNM.2D": 0x4e60c400, "FMINNM.2D": 0x4ee0c400,
	"FADD.4S": 0x4e20d400, "FSUB.4S": 0x4ea0d400, "FMUL.4S": 0x6e20dc00, "FMAXNM.4S": 0x4e20c400,
	"FABD.4S": 0x6ea0d400, "FDIV.4S": 0x6e20fc00, "FSQRT.4S": 0x6ea1f800,

	"FMUL.2D[0]": 0x4fc09000, // by the lowest lane of the last register

	"FCMEQ.2D": 0x4e60e400, "FCMGE.2D": 0x6e60e400, "FCMGT.2D": 0x6ee0e400, "FCMGT.4S": 0x6ea0e400,
	"CMEQ.4S": 0x6ea08c00, "CMTST.16B": 0x4e208c00, "CMTST.4S": 0x4ea08c00,

	"AND.16B": 0x4e201c00, "BIC.16B": 0x4e601c00, "ORR.16B": 0x4ea01c00, "EOR.16B": 0x6e201c00, "MVN.16B": 0x6e205800,
	"BSL.16B": 0x6e601c00, "BIT.16B": 0x6ea01c00, "BIF.16B": 0x6ee01c00,

	"ADD.4S": 0x4ea08400, "ADD.2D": 0x4ee08400, "SUB.4S": 0x6ea08400, "NEG.4S": 0x6ea0b800,
	"SMAX.4S": 0x4ea06400, "USHL.4S": 0x6ea04400, "SSHL.4S": 0x4ea04400, "UABD.16B": 0x6e207400,

	"ADDP.8H": 0x4e60bc00, "ADDP.4S": 0x4ea0bc00, "ADDP.2D": 0x4ee0bc00, "SADDLP.4S": 0x4e602800,
	"SADALP.8H": 0x4e206800, "SADALP.4S": 0x4e606800,
	"UADDLP.8H": 0x6e202800, "UADDLP.4S": 0x6e602800, "UADALP.8H": 0x6e206800, "UADALP.4S": 0x6e606800,

	"FCVTNU.2D": 0x6e61a800, "FCVTZS.4S": 0x4ea1b800, "SCVTF.2D": 0x4e61d800, "SCVTF.4S": 0x4e21d800,
	"SXTL.2D": 0x0f20a400, "XTN.2S": 0x0ea12800,
	"UZP1.4S": 0x4e801800, "UZP1.8H": 0x4e401800, "UZP1.16B": 0x4e001800,

	"REV64.4S": 0x4ea00800, "EXT.16B": 0x6e004000, // by 8 bytes
	"ZIP1.4S": 0x4e803800, "ZIP2.4S": 0x4e807800, "ZIP1.2D": 0x4ec03800, "ZIP2.2D": 0x4ec07800,
}

// keepsResult matches the instructions that also read the register which they write.
var keepsResult = regexp.MustCompile(`^(BSL|BIT|BIF|[SU]ADALP)\.`)

// NEON adds an instruction such as "UABD.16B" to avo's function. The operands are in Go's order, the
// reverse of Arm's, and one of the sources may be in memory.
func NEON(name string, operands ...operand.Op) {
	sources := len(operands) - 1
	i := &ir.Instruction{Opcode: name, Operands: operands, Inputs: slices.Clone(operands), Outputs: slices.Clone(operands[sources:])}
	if !keepsResult.MatchString(name) {
		i.Inputs = i.Inputs[:sources]
	}
	asm.Instruction(i)
}

func (t *translator) neon(name string, operands ...operand.Op) {
	var registers []int
	for _, op := range operands {
		registers = append(registers, t.inVector(op, whole))
	}
	t.word(name, registers...)
}

var registerName = regexp.MustCompile(`\bV\d+`)

// word writes an instruction, once a disassembler has read it back as what was asked for.
func (t *translator) word(name string, registers ...int) {
	slices.Reverse(registers)
	word, asked := encodings[name], make([]string, len(registers))
	for i, r := range registers {
		word, asked[i] = word|uint32(r)<<[]int{0, 5, 16}[i], fmt.Sprint("V", r)
	}
	decoded, err := arm64asm.Decode(binary.LittleEndian.AppendUint32(nil, word))
	read := decoded.String()
	plain, byLane := strings.CutSuffix(name, "[0]")
	if err != nil || !strings.HasPrefix(read, strings.Replace(plain, ".", " "+asked[0]+".", 1)+",") || byLane != strings.HasSuffix(read, "[0]") ||
		!slices.Equal(registerName.FindAllString(read, -1), asked) {
		panic(fmt.Sprintf("%s %v is encoded as %08x, which is %s", name, asked, word, read))
	}
	t.emit("WORD", fmt.Sprintf("$0x%08x // %s", word, read))
}
