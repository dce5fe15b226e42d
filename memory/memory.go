// Package memory builds the dendritic associative memory of G. X. Ritter's slides, "Dendritic
// Computing in the Lattice Domain".
//
// Each stored pair is one neuron, whose dendrite is a ball around the key: d(x, key) <= radius. The
// balls are disjoint, so any x within a key's radius recalls that key's value exactly. A faint picture
// has a second dendrite for salt-and-pepper noise, and any other x is unknown. The result of [Store]
// is an ordinary net, which package runtime recalls from and package codegen compiles.
package memory

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// Options shape a memory. The zero value is the default.
type Options struct {
	// Metric is ir.D1, the sum of the differences, or ir.DInf, the largest. One wild pixel defeats ir.DInf.
	Metric ir.Norm

	// Hausdorff compares pictures of two tones by how far their strokes lie from each other, in
	// pixels and in Metric, and not by their values.
	Hausdorff bool

	// Radius, if set, is every key's radius. Where balls then overlap, the nearest key is recalled.
	Radius *float64
}

// A Result is a memory, with what it is sure to recall.
type Result struct {
	Net    *ir.Net
	Radii  []float64 // for each neuron
	Radius float64   // the smallest of them
	Notes  []string  // sentences that state the radius, and whatever else a user should know
}

func (r *Result) notef(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

func (r *Result) noteLargestRadius() {
	if largest := slices.Max(r.Radii); largest > r.Radius {
		r.notef("that is the radius of %q; the other keys have up to %g", r.Net.Neurons[slices.Index(r.Radii, r.Radius)].Name, largest)
	}
}

// Store returns a memory that recalls each key's value. With nil values, it recalls the key itself.
func Store(keys, values *Patterns, options Options) (*Result, error) {
	if r := options.Radius; r != nil && !(*r >= 0 && *r <= ir.MaxMagnitude) {
		return nil, fmt.Errorf("the radius must be from 0 to %g, not %g", ir.MaxMagnitude, *r)
	}
	values = cmp.Or(values, keys)
	recalled, err := pair(keys, values)
	if err != nil {
		return nil, err
	}
	stored, err := distinctPairs(keys, recalled)
	if err != nil {
		return nil, err
	}
	net := newNet(keys, values, stored, recalled)
	rows := make([][]float64, len(stored))
	for j, k := range stored {
		rows[j] = keys.rows[k]
	}
	var result *Result
	if options.Hausdorff {
		result, err = storeDrawings(net, rows, options)
	} else {
		result, err = storeBalls(net, rows, newRadiusRule(keys, options.Metric), options)
	}
	if err != nil {
		return nil, err
	}
	if repeats := len(keys.rows) - len(stored); repeats > 0 {
		result.notef("pairs that repeat an earlier one, and are stored once: %d", repeats)
	}
	return result, net.Verify()
}

// distinctPairs returns the places of the keys, without those that repeat an earlier pair.
func distinctPairs(keys *Patterns, recalled [][]float64) ([]int, error) {
	order := make([]int, len(keys.rows))
	for k := range order {
		order[k] = k
	}
	slices.SortStableFunc(order, func(a, b int) int { return slices.Compare(keys.rows[a], keys.rows[b]) })
	var stored []int
	for i, k := range order {
		if i == 0 || !slices.Equal(keys.rows[order[i-1]], keys.rows[k]) {
			stored = append(stored, k)
		} else if earlier := order[i-1]; !slices.Equal(recalled[earlier], recalled[k]) {
			return nil, fmt.Errorf("the keys %q and %q are the same, but their values differ", keys.names[earlier], keys.names[k])
		}
	}
	slices.Sort(stored)
	return stored, nil
}

// newNet returns the memory without its dendrites.
func newNet(keys, values *Patterns, stored []int, recalled [][]float64) *ir.Net {
	arrays, names := keys.arrays("pixel")
	inputs := make([]ir.Input, len(names))
	for i, name := range names {
		inputs[i].Name = name
	}
	net := ir.New(inputs)
	net.Arrays, net.Table = arrays, keys.layout
	net.Memory = &ir.Memory{KeyImage: keys.image, ValueImage: values.image}
	net.Memory.Arrays, net.Memory.Outputs = values.arrays("recalled")
	for _, k := range stored {
		net.Neurons = append(net.Neurons, ir.Neuron{Block: ir.Block{Name: keys.names[k]}, Recall: recalled[k]})
	}
	net.Otherwise = new(unused("unknown", keys.names))
	return net
}

func unused(name string, taken []string) string {
	for slices.Contains(taken, name) {
		name += "_"
	}
	return name
}
