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
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// Options shape a memory. The zero value is the default.
type Options struct {
	// Metric is ir.D1, the sum of the differences, or ir.DInf, the largest. One wild pixel defeats ir.DInf.
	Metric ir.Norm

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
	net, rule := newNet(keys, values, options.Metric, stored, recalled), newRadiusRule(keys, options.Metric)
	rows := make([][]float64, len(stored))
	for j, k := range stored {
		rows[j] = keys.rows[k]
	}
	around, err := neighbourhoods(net, rows, 2*rule.noiseReach())
	if err != nil {
		return nil, err
	}
	result := &Result{Net: net}
	contrast := contraster{net, rule, map[[rgbAlpha]float64]ir.Ref{}}
	closest, fragile := math.Inf(1), 0
	for j, key := range rows {
		radius := rule.radius(key, around[j].nearest)
		if options.Radius != nil {
			radius = *options.Radius
		}
		ball(net, j).Hi = radius
		if radius < rule.noiseReach() && (options.Radius != nil || !contrast.add(j, key, around[j].rivals)) {
			fragile++
		}
		result.Radii, closest = append(result.Radii, radius), min(closest, around[j].nearest)
	}
	result.Radius = slices.Min(result.Radii)
	result.describe(rule, closest, fragile, len(keys.rows)-len(stored))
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

// newNet returns the memory with every radius 0.
func newNet(keys, values *Patterns, metric ir.Norm, stored []int, recalled [][]float64) *ir.Net {
	arrays, names := keys.arrays("pixel")
	inputs := make([]ir.Input, len(names))
	for i, name := range names {
		inputs[i].Name = name
	}
	net := ir.New(inputs)
	net.Arrays, net.Table = arrays, keys.layout
	net.Memory = &ir.Memory{KeyImage: keys.image, ValueImage: values.image}
	net.Memory.Arrays, net.Memory.Outputs = values.arrays("recalled")

	// Pixels are bytes already, and saying so lets d1 run on the byte kernel.
	vector := net.Define(unused("z", names), ir.Vector{Entries: net.Entries(ir.AllInputs), Bytes: keys.image != nil})
	for _, k := range stored {
		distance := net.Define("", ir.Metric{Norm: metric, Vector: vector, Point: point(keys.rows[k])})
		dendrite := ir.Block{Synapses: []ir.Synapse{ir.AtMost(distance, 0)}}
		net.Neurons = append(net.Neurons, ir.Neuron{Block: ir.Block{Name: keys.names[k], Blocks: []ir.Block{dendrite}}, Recall: recalled[k]})
	}
	net.Otherwise = new(unused("unknown", keys.names))
	return net
}

// ball returns the synapse that holds a neuron's radius.
func ball(net *ir.Net, neuron int) *ir.Synapse { return &net.Neurons[neuron].Blocks[0].Synapses[0] }

func point(values []float64) []ir.Interval {
	intervals := make([]ir.Interval, len(values))
	for i, value := range values {
		intervals[i] = ir.Interval{Lo: value, Hi: value}
	}
	return intervals
}

func unused(name string, taken []string) string {
	for slices.Contains(taken, name) {
		name += "_"
	}
	return name
}

// describe writes the notes, given the distance between the closest two keys, the number of keys that
// salt-and-pepper noise may defeat, and the number of repeated pairs.
func (r *Result) describe(rule radiusRule, closest float64, fragile, repeats int) {
	note := func(format string, args ...any) { r.Notes = append(r.Notes, fmt.Sprintf(format, args...)) }
	entry := "column"
	if rule.pictures {
		entry = "pixel value"
	}
	switch {
	case 2*r.Radius >= closest:
		note("radius %g: some keys are only %g apart, so the nearest key is recalled, and noise of %g or more may give another's value", r.Radius, closest, closest/2)
	case rule.metric == ir.DInf:
		note("radius %g in dinf: recall is exact while no %s is off by more than that", r.Radius, entry)
	default:
		note("radius %g in d1: recall is exact while the differences add up to no more than that, or %g for each %s", r.Radius, roundDown(r.Radius/float64(rule.length)), entry)
	}
	if largest := slices.Max(r.Radii); largest > r.Radius {
		note("that is the radius of %q; the other keys have up to %g", r.Net.Neurons[slices.Index(r.Radii, r.Radius)].Name, largest)
	}
	if fragile > 0 {
		note("20%% salt-and-pepper noise may give \"unknown\" for %d of the keys", fragile)
	} else if rule.noiseReach() > 0 {
		note("recall also survives 20%% salt-and-pepper noise")
	}
	if repeats > 0 {
		note("pairs that repeat an earlier one, and are stored once: %d", repeats)
	}
}
