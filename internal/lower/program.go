package lower

import (
	"slices"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/ir"
)

// A Program is a lowered net. Its methods pass each call on to its kernel, by a switch rather than
// through [kernel.Model], so that the caller's rows can stay on the stack.
type Program struct {
	kernel.Net

	// One of these is set.
	Tiles *kernel.TileNet
	Bytes *kernel.ByteNet  // if the neurons are all unions of d1 balls over one vector of bytes
	Sums  *kernel.SumNet   // if a neuron adds its dendrites up
	Mixed *kernel.MixedNet // if they add such unions to their weights, or the bytes read categories

	// Direct says that the kernel answers most rows where they lie, with no slots. It then has the
	// methods ClassifyDirect, ScoresDirect and ClassifyBatch.
	Direct bool

	Origins  []*ir.Block      // the rules and then the dendrites, as kernel.Explanation numbers them; a sum stands before its dendrites
	Summands []kernel.Summand // for EachSummand, if a neuron of Sums or Mixed is a sum

	// What a memory recalls, neuron after neuron: as bytes if that loses nothing.
	Patterns     []float64
	BytePatterns []uint8
}

// Model returns the kernel, which is a pointer to a struct of tables.
func (p *Program) Model() kernel.Model {
	switch {
	case p.Bytes != nil:
		return p.Bytes
	case p.Sums != nil:
		return p.Sums
	case p.Mixed != nil:
		return p.Mixed
	}
	return p.Tiles
}

// VectorRoutines lists the routines of package kernel that the net has tables for, by the start of
// their files' names. Generated code has assembly for these alone.
func (p *Program) VectorRoutines() []string {
	var routines []string
	switch {
	case p.Sums != nil:
		routines = append(routines, "sums")
	case p.Mixed != nil:
		routines = append(routines, "mixed")
	case p.Bytes != nil && p.Bytes.Summed:
		routines = append(routines, "fused", "fours")
	case p.Bytes != nil:
		routines = append(routines, "scan")
	}
	if slices.ContainsFunc(slices.Concat(p.Steps, p.RuleSteps), func(s kernel.Step) bool { return s.Op == kernel.StepDense }) ||
		slices.ContainsFunc(p.Nodes, func(n kernel.Node) bool { return n.Kind == kernel.NodePolytope }) {
		routines = append(routines, "dense")
	}
	if p.hasTiles() {
		routines = append(routines, "tiles")
	}
	return routines
}

func (p *Program) hasTiles() bool {
	return slices.ContainsFunc(p.Nodes, func(n kernel.Node) bool { return n.Lanes > 1 })
}

// OnlyDirect reports whether a row that ClassifyDirect declines is invalid.
func (p *Program) OnlyDirect() bool { return p.Direct && len(p.Rules) == 0 && len(p.StandIns) == 0 }

// Classify returns the class of the row x, or -1 if it is invalid. s has room for the slots.
func (p *Program) Classify(x, s []float64) int {
	switch {
	case p.Bytes != nil:
		return p.Bytes.Classify(x, s)
	case p.Sums != nil:
		return p.Sums.Classify(x, s)
	case p.Mixed != nil:
		return p.Mixed.Classify(x, s)
	}
	return p.Tiles.Classify(x, s)
}

// Scores writes each neuron's score, or NaN if the row is invalid. s has room for the slots.
func (p *Program) Scores(x, s, scores []float64) {
	switch {
	case p.Bytes != nil:
		p.Bytes.Scores(x, s, scores)
	case p.Sums != nil:
		p.Sums.Scores(x, s, scores)
	case p.Mixed != nil:
		p.Mixed.Scores(x, s, scores)
	default:
		p.Tiles.Scores(x, s, scores)
	}
}

// ClassifyDirect returns the class of the row x, or a negative number if it needs Classify.
func (p *Program) ClassifyDirect(x []float64) int {
	switch {
	case p.Bytes != nil:
		return p.Bytes.ClassifyDirect(x)
	case p.Sums != nil:
		return p.Sums.ClassifyDirect(x)
	}
	return p.Mixed.ClassifyDirect(x)
}

// ScoresDirect writes each neuron's score, or reports false if the row needs Scores.
func (p *Program) ScoresDirect(x, scores []float64) bool {
	switch {
	case p.Bytes != nil:
		return p.Bytes.ScoresDirect(x, scores)
	case p.Sums != nil:
		return p.Sums.ScoresDirect(x, scores)
	}
	return p.Mixed.ScoresDirect(x, scores)
}

// ClassifyBatch is ClassifyDirect for rows that lie one after another. It passes those that need
// Classify, by their number, to fallback.
func (p *Program) ClassifyBatch(rows []float64, classes []int, fallback func(row int) int) {
	switch {
	case p.Bytes != nil:
		p.Bytes.ClassifyBatch(rows, classes, fallback)
	case p.Sums != nil:
		p.Sums.ClassifyBatch(rows, classes, fallback)
	default:
		p.Mixed.ClassifyBatch(rows, classes, fallback)
	}
}

// EachSummand is [kernel.SumNet.EachSummand]. It visits nothing if the net has no Summands.
func (p *Program) EachSummand(x, s []float64, visit func(origin, neuron int, points float64)) {
	switch {
	case p.Sums != nil:
		p.Sums.EachSummand(x, s, p.Summands, visit)
	case p.Mixed != nil:
		p.Mixed.EachSummand(x, s, p.Summands, visit)
	}
}
