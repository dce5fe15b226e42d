package dsl

import (
	"github.com/lsnnc/lsnnc/dsl/internal/source"
	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
	"github.com/lsnnc/lsnnc/ir"
)

// A use is a place at which a let or a rule reads a name. An E neuron that sums all inputs is a use
// with no name.
type use struct {
	mention
	whole      source.Span // with its index or category
	allInputs  bool
	index      int       // or -1
	categories []mention // that it is tested for, or its indicator's
	indicator  bool
	gapAware   bool // the test says itself what a gap does, so it never reads the stand-in
	inVector   bool // it may stand for a vector
}

func usesIn(s *syntax.Statement) (uses []use) {
	var next use
	vectorEnd := 0
	syntax.Inspect(s, func(n syntax.Node) {
		switch n := n.(type) {
		case *syntax.Synapse:
			if n.Operand().Bare() == nil {
				return
			}
			next.gapAware = n.OrMissing != nil || n.Test != nil && n.Test.Is
			if n.Test != nil && n.Test.In != nil {
				for item := range n.Test.In.All() {
					if item.Name != nil {
						next.categories = append(next.categories, mentionOf(item.Name))
					}
				}
			}
		case *syntax.Expression:
			if n.Signed != nil && n.Signed.Vector == nil {
				uses = append(uses, use{mention: mention{at: n.At}, whole: n.At, allInputs: true, index: -1})
			} else if n.Sum == nil && n.Curve == nil {
				vectorEnd = max(vectorEnd, n.At.End)
			}
		case *syntax.Reference:
			next.mention, next.whole, next.index, next.inVector = mentionOf(&n.Name), n.At, -1, n.At.Start < vectorEnd
			if n.Index != nil {
				next.index = int(min(n.Index.Value, ir.MaxInputs))
			} else if n.Category != nil {
				next.categories, next.indicator = []mention{mentionOf(n.Category)}, true
			}
			uses, next = append(uses, next), use{}
		}
	})
	return uses
}
