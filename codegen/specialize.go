package codegen

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/internal/lower"
)

// facts are what one net settles in the kernel's source, by their text there: whether a condition
// holds, whether a loop runs or a case is met, and whether a field of kernel.Net is of any use.
type facts map[string]bool

func factsOf(p *lower.Program) facts {
	bytes := p.Bytes != nil
	known := facts{"n.Bytes != nil": bytes, "q.net.Bytes != nil": bytes}
	if bytes {
		known["b.Summed"], known["!b.Summed"], known["len(b.Knots) > 0"] = p.Bytes.Summed, !p.Bytes.Summed, len(p.Bytes.Knots) > 0
	}
	only := func(possible bool, texts ...string) {
		for _, text := range texts {
			if !possible {
				known[text] = false
			}
		}
	}
	only(bytes, "Net.Bytes", "Net.BytesAt")
	only(len(p.StandIns) > 0, "Net.StandIns", "range n.StandIns")
	only(len(p.Steps) > 0, "Net.Steps", "range n.Steps")
	only(len(p.Parts) > 0, "Net.Parts")
	only(len(p.Rules) > 0, "range n.Rules", "rule >= 0", "q.rule >= 0")
	only(p.Otherwise, "n.Otherwise", "q.net.Otherwise")
	only(p.Sweep > 0, "Net.Sweep", "n.Sweep > 0")
	only(p.Movable, "Net.Movable", "Net.placed", "n.Movable")
	only(p.Ceilings > 0, "n.Ceilings > 0")
	only(hasPart(p, kernel.PartPolytope), "p.Kind == PartPolytope")
	only(hasPart(p, kernel.PartD1Balls) || hasPart(p, kernel.PartDInfBalls), "p.Kind >= PartD1Balls")
	for name, op := range map[string]int32{
		"StepCopy": kernel.StepCopy, "StepBytes": kernel.StepBytes, "StepIndicators": kernel.StepIndicators,
		"StepSum": kernel.StepSum, "StepDense": kernel.StepDense, "StepCurve": kernel.StepCurve,
		"StepBoxes": kernel.StepBoxes, "StepDistance": kernel.StepDistance,
	} {
		only(hasStep(p, op), "case "+name)
	}
	return known
}

func hasStep(p *lower.Program, op int32) bool {
	return slices.ContainsFunc(p.Steps, func(s kernel.Step) bool { return s.Op == op })
}

func hasPart(p *lower.Program, kind int32) bool {
	return slices.ContainsFunc(p.Parts, func(p kernel.Part) bool { return p.Kind == kind })
}

func (f facts) denies(text string) bool {
	holds, known := f[text]
	return known && !holds
}

// fails reports whether a condition is known to be false.
func (f facts) fails(condition ast.Expr) bool {
	if both, ok := condition.(*ast.BinaryExpr); ok && both.Op == token.LAND {
		return f.fails(both.X)
	}
	return f.denies(types.ExprString(condition))
}

// A cut is a range of source text to leave out.
type cut struct{ from, to token.Pos }

// specialize returns Go source without the code that these facts make dead.
func (f facts) specialize(name, text string) (string, error) {
	file, err := parseGo(name, text)
	if err != nil {
		return "", err
	}
	var cuts []cut
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.BlockStmt:
			for _, statement := range node.List {
				cuts = append(cuts, f.deadCode(statement, node)...)
			}
		case *ast.TypeSpec:
			if record, ok := node.Type.(*ast.StructType); ok {
				for _, field := range record.Fields.List {
					if f.denies(node.Name.Name + "." + field.Names[0].Name) {
						cuts = append(cuts, cut{field.Pos(), field.End()})
					}
				}
			}
		}
		return true
	})
	slices.SortFunc(cuts, func(a, b cut) int { return cmp.Compare(a.from, b.from) })
	var kept strings.Builder
	done := 0
	for _, c := range cuts { // each takes the line end before it, so that it leaves no empty line
		from := len(strings.TrimRight(text[:c.from-file.FileStart], "\t")) - 1
		kept.WriteString(text[done:max(done, from)])
		done = max(done, int(c.to-file.FileStart))
	}
	return kept.String() + text[done:], nil
}

// deadCode returns what the facts cut from a statement of a block. Each cut starts a line.
func (f facts) deadCode(statement ast.Stmt, block *ast.BlockStmt) []cut {
	all := []cut{{statement.Pos(), statement.End()}}
	leaving := func(branch *ast.BlockStmt, end token.Pos) []cut {
		return []cut{{statement.Pos(), branch.Lbrace + 1}, {branch.Rbrace, end}}
	}
	switch s := statement.(type) {
	case *ast.RangeStmt:
		if f.denies("range " + types.ExprString(s.X)) {
			return all
		}
	case *ast.CaseClause:
		if len(s.List) == 1 && f.denies("case "+types.ExprString(s.List[0])) {
			return all
		}
	case *ast.IfStmt:
		switch {
		case f.fails(s.Cond) && s.Else == nil:
			return all
		case f.fails(s.Cond):
			return leaving(s.Else.(*ast.BlockStmt), s.End())
		case f[types.ExprString(s.Cond)]:
			if _, returns := s.Body.List[len(s.Body.List)-1].(*ast.ReturnStmt); returns {
				return leaving(s.Body, block.List[len(block.List)-1].End())
			}
			return leaving(s.Body, s.End())
		}
	}
	return nil
}
