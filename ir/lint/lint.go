// Package lint finds what is probably a mistake in a valid net.
//
// It raises no false alarm: "never" rests on an exact proof, and an overlap on a point that the
// reference evaluator confirms. Its work is bounded, so in a large net it may miss something.
package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/proof"
)

const maxWarnings = 20

// The bounds on work, in steps of about a nanosecond: for each kind of warning, and for one question.
const (
	checkWork    = 25e6
	questionWork = 5e6
)

// Check returns up to 20 warnings in the order of their places, and then one if there are more.
func Check(net *ir.Net) []ir.Fault {
	l := &linter{net: net, space: proof.NewSpace(net)}
	for _, check := range []func(){l.loneNeuron, l.traps, l.deadRules, l.deadParts, l.deadHoles, l.losers, l.overlaps} {
		l.deadline = l.space.Work + checkWork
		check()
	}
	shown := l.warnings[:min(len(l.warnings), maxWarnings)]
	slices.SortStableFunc(shown, func(a, b ir.Fault) int {
		return cmp.Or(cmp.Compare(a.Pos.Line, b.Pos.Line), cmp.Compare(a.Pos.Column, b.Pos.Column))
	})
	if len(l.warnings) > maxWarnings {
		return append(shown, ir.Fault{Message: "further warnings are not shown"})
	}
	return shown
}

type linter struct {
	net      *ir.Net
	space    *proof.Space
	deadline int64 // the work at which the present check must stop
	warnings []ir.Fault
}

func (l *linter) warn(pos ir.Pos, format string, args ...any) {
	l.warnings = append(l.warnings, ir.Fault{Pos: pos, Message: fmt.Sprintf(format, args...)})
}

func (l *linter) done() bool { return l.space.Work > l.deadline || len(l.warnings) > maxWarnings }

// node returns the node of a block, or nil if the present check cannot afford it.
func (l *linter) node(b *ir.Block) *proof.Node {
	if l.done() {
		return nil
	}
	if b.Join == ir.Sum {
		l.space.Work += 10 * int64(len(b.Blocks))
	} else {
		b.Walk(func(b *ir.Block) { l.space.Work += 300 * int64(1+len(b.Synapses)) })
	}
	if l.done() {
		return nil
	}
	return l.space.Node(b)
}

// nodes returns the nodes of all the blocks, or nil.
func (l *linter) nodes(blocks []*ir.Block) []*proof.Node {
	var nodes []*proof.Node
	for _, b := range blocks {
		node := l.node(b)
		if node == nil {
			return nil
		}
		nodes = append(nodes, node)
	}
	return nodes
}

// graded reports whether the net's scores are read as degrees, so that 0 has no special meaning.
func (l *linter) graded() bool { return l.net.Softmax != nil || l.net.Membership != nil }

// trained reports whether the net has a statement that only a trainer would write.
func (l *linter) trained() bool { return l.graded() || l.net.Table != nil || l.net.Memory != nil }
