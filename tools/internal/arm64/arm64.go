// Package arm64 is a second back end for avo, so that one description of a kernel serves both
// architectures. Once avo has allocated the registers, each instruction is replaced by those that do
// the same on arm64, with vectors of 16 bytes. A step whose best form differs calls [NEON] instead.
//
// It knows only the instructions that the kernels use, and panics on any other. All that it writes
// is in ARMv8.0, and in the assembler of Go 1.21.
package arm64

import (
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/reg"
)

// Registers keep avo's numbers. Those of the back end lie beyond them.
const (
	addressScratch = "R16"
	firstScratch   = "R17"
	secondScratch  = "R19"
	vectorScratch  = 31 // so a kernel has one vector fewer
)

// Generate is avo's Generate for arm64.
func Generate() {
	pass.Compile = pass.Concat(pass.Compile, pass.FunctionPass(translate))
	asm.Generate()
}

// A translator holds the instructions of a function, so far.
type translator struct {
	nodes   []ir.Node
	indexed operand.Mem // whose base and index addressScratch holds the sum of, if any
	loaded  operand.Mem // which vectorScratch holds the whole of, if any
	flags   string      // avo's instruction that last set the flags, unless they were left out
}

func translate(function *ir.Function) error {
	var t translator
	for at, node := range function.Nodes {
		i, ok := node.(*ir.Instruction)
		if !ok {
			t.nodes, t.indexed, t.loaded = append(t.nodes, node), operand.Mem{}, operand.Mem{}
			continue
		}
		var next *ir.Instruction
		if at+1 < len(function.Nodes) {
			next, _ = function.Nodes[at+1].(*ir.Instruction)
		}
		if !t.control(i) && !t.integer(i, next != nil && readsFlags(next)) && !t.vector(i) {
			panic("arm64 has no form for " + i.Opcode)
		}
		t.forgetStale(i)
	}
	function.Nodes, function.ISA = t.nodes, nil
	if function.LocalSize > 0 {
		function.LocalSize += localsAt
	}
	return nil
}

// forgetStale drops what the scratch registers hold, if the instruction may have changed it.
func (t *translator) forgetStale(i *ir.Instruction) {
	for _, written := range i.Outputs {
		if operand.IsMem(written) || isGeneral(written) {
			t.loaded = operand.Mem{}
		}
		if r, ok := written.(reg.Register); ok && (sameRegister(r, t.indexed.Base) || sameRegister(r, t.indexed.Index)) {
			t.indexed = operand.Mem{}
		}
	}
}

// text is an operand in the syntax of arm64.
type text string

func (t text) Asm() string { return string(t) }

func (t *translator) emit(opcode string, operands ...string) {
	i := &ir.Instruction{Opcode: opcode}
	for _, op := range operands {
		i.Operands = append(i.Operands, text(op))
	}
	t.nodes = append(t.nodes, i)
}

func number(register operand.Op) int { return int(register.(reg.Physical).PhysicalIndex()) }

func general(register operand.Op) string { return fmt.Sprint("R", number(register)) }

func isGeneral(op operand.Op) bool { return operand.IsRegisterKind(op, reg.KindGP) }

func sameRegister(a, b reg.Register) bool { return b != nil && a.ID() == b.ID() }
