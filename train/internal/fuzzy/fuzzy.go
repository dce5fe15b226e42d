// Package fuzzy gives a net's synapses slopes, so that a class's membership is 1 on its own training
// rows and 0 on all others.
//
// A synapse is worth 0 at its face. The scores α and α-1 are memberships 1 and 0, so a neuron fires
// where its membership is at least 1-α.
package fuzzy

import (
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
)

// Slope is the least that reaches both memberships, for a face that is at these distances from the
// class's own rows and from the others. It is rounded up.
func Slope(own, foreign, alpha float64) float64 {
	var least float64
	if foreign > 0 {
		least = (1 - alpha) / foreign
	}
	if own > 0 {
		least = max(least, alpha/own)
	}
	least = min(least, steepest)
	return geometry.Shortest(1.002*least, 0.0019*least)
}

const steepest = 1e300

// Finish states the memberships in the net, and lowers any slope that could overflow on a valid row.
func Finish(net *ir.Net, alpha float64) {
	net.Membership = &ir.Interval{Lo: geometry.Shortest(alpha-1, 1e-15), Hi: alpha}
	ranges := net.Ranges()
	net.EachSynapse(func(s *ir.Synapse) {
		limit := steepest / max(1, ranges[s.Source].Hi-ranges[s.Source].Lo)
		s.LoSlope, s.HiSlope = min(s.LoSlope, limit), min(s.HiSlope, limit)
		if !s.HasLo() {
			s.LoSlope = 0
		}
		if !s.HasHi() {
			s.HiSlope = 0
		}
	})
}
