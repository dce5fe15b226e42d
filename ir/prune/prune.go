// Package prune deletes the parts of a net that make no difference.
//
// [Exact] keeps every float64 score. [Run] deletes more, and keeps the answer for every input,
// which neurons fire for every input, or either of those on given rows.
//
// Pruning deletes blocks, synapses, one end of a synapse, rules that never apply, and unused
// definitions. The weight of a deleted dendrite may move to an equal one, or to the base. What
// survives keeps its name and its [ir.Pos]. Inputs and classes never change, and only a sum is left
// empty. The same net and options always give the same result, and pruning that
// result changes nothing more.
package prune

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// Keep says what pruning must leave as it is.
type Keep uint8

const (
	// Answers keeps the net's answer, the pattern that a memory recalls, memberships and
	// probabilities. On given rows, it keeps probabilities to three decimals.
	Answers Keep = iota
	// Firing keeps which neurons fire, and which rule applies. A net that loses a part loses its
	// probabilities, as they would no longer be calibrated.
	Firing
)

// Options choose a guarantee. The zero value keeps the answer for every input.
type Options struct {
	Keep Keep

	// Rows, if not nil, narrows the guarantee to these rows, which stand one after another.
	// Without them it holds over the reals: where a sum is deleted, a point within rounding of a
	// face may change sides.
	Rows []float64
}

// A Result is a pruned net.
type Result struct {
	Net *ir.Net

	// Partial reports that the net was too large for some pass, which was left out.
	Partial bool
}

// Run returns a pruned copy of a valid net. It fails only on options that make no sense.
func Run(net *ir.Net, options Options) (Result, error) {
	if options.Keep > Firing {
		return Result{}, fmt.Errorf("there is no pruning mode %d", options.Keep)
	}
	if options.Rows == nil {
		return apply(net, everyInputPasses, options), nil
	}
	if len(options.Rows)%len(net.Inputs) != 0 {
		return Result{}, fmt.Errorf("%d values do not make rows of %d inputs", len(options.Rows), len(net.Inputs))
	}
	for row := range slices.Chunk(options.Rows, len(net.Inputs)) {
		if _, valid := net.Sources(row); valid {
			return apply(net, rowPasses, options), nil
		}
	}
	return Result{}, errors.New("there is no valid row to prune for")
}
