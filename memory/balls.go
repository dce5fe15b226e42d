package memory

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// storeBalls gives each neuron of net the ball around its key.
func storeBalls(net *ir.Net, rows [][]float64, rule radiusRule, options Options) (*Result, error) {
	// Pixels are bytes already, and saying so lets d1 run on the byte kernel.
	vector := net.Define(unused("z", ir.InputNames(net.Inputs)), ir.Vector{Entries: net.Entries(ir.AllInputs), Bytes: rule.pictures})
	for j, key := range rows {
		net.Neurons[j].Blocks = []ir.Block{centre(net, ir.Metric{Norm: rule.metric, Vector: vector, Point: point(key)})}
	}
	around, err := neighbourhoods(net, rows, rule)
	if err != nil {
		return nil, err
	}
	result := &Result{Net: net}
	contrast := contrastBuilder{net, rule, map[[rgbAlpha]float64]ir.Ref{}}
	closest, fragile := math.Inf(1), 0
	for j, key := range rows {
		shape := rule.measure(key)
		radius := rule.radius(shape, around[j].nearest)
		if options.Radius != nil {
			radius = *options.Radius
		}
		ball(net, j).Hi = radius
		if radius < rule.noiseReach() && (options.Radius != nil || !contrast.add(j, shape, around[j].rivals)) {
			fragile++
		}
		result.Radii, closest = append(result.Radii, radius), min(closest, around[j].nearest)
	}
	result.Radius = slices.Min(result.Radii)
	result.describe(rule, closest, fragile)
	return result, nil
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

// describe writes the notes, given the distance between the closest two keys, and the number of keys
// that salt-and-pepper noise may defeat.
func (r *Result) describe(rule radiusRule, closest float64, fragile int) {
	entry := "column"
	if rule.pictures {
		entry = "pixel value"
	}
	switch {
	case 2*r.Radius >= closest:
		r.notef("radius %g: some keys are only %g apart, so the nearest key is recalled, and noise of %g or more may give another's value", r.Radius, closest, closest/2)
	case rule.metric == ir.DInf:
		r.notef("radius %g in dinf: recall is exact while no %s is off by more than that", r.Radius, entry)
	default:
		r.notef("radius %g in d1: recall is exact while the differences add up to no more than that, or %g for each %s", r.Radius, roundDown(r.Radius/float64(rule.length)), entry)
	}
	r.noteLargestRadius()
	if fragile > 0 {
		r.notef("20%% salt-and-pepper noise may give \"unknown\" for %d of the keys", fragile)
	} else if rule.noiseReach() > 0 {
		r.notef("recall also survives 20%% salt-and-pepper noise")
	}
}
