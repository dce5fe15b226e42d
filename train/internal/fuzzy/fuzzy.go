// Package fuzzy builds a fuzzy lattice net: merged boxes as cores, with a membership that falls
// from 1 on a core to 0 at the nearest data of another class.
package fuzzy

import (
	"context"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
	"github.com/lsnnc/lsnnc/train/internal/merge"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

// Train adds the neurons to the problem's net, and notes ε as [merge.Train] does.
//
// A synapse is worth 0 at its face, which lies α of the way across its room. Its slope makes it
// worth α at the core and α-1 at the far side, so those scores are memberships 1 and 0, and a
// neuron fires where its membership is at least 1-α.
func Train(ctx context.Context, p *problem.Problem, s problem.Settings) error {
	p.Net.Membership = &ir.Interval{Lo: geometry.Shortest(s.Alpha-1, 1e-15), Hi: s.Alpha}
	ranges := p.Net.Ranges()
	return merge.Neurons(ctx, p, s, func(c *merge.Core, j int) ir.Synapse {
		lo, hi := c.Faces(j, s.Alpha)
		synapse := ir.Within(p.Features[j], lo, hi)
		// Any steeper, and the synapse could overflow on a valid row.
		steepest := 1e300 / (ranges[synapse.Source].Hi - ranges[synapse.Source].Lo)
		synapse.LoSlope = slope(c.Lo[j]-lo, c.Below[j], s.Alpha, steepest)
		synapse.HiSlope = slope(hi-c.Hi[j], c.Above[j], s.Alpha, steepest)
		return synapse
	})
}

// slope is 1/room for a face that has moved out from its core. It is rounded up, and allows for the
// face's own rounding, so that membership does reach 1 and 0.
func slope(moved, room, alpha, steepest float64) float64 {
	least := (1 - alpha) / (room - moved)
	if moved > 0 {
		least = max(least, alpha/moved)
	}
	least = min(least, steepest)
	return geometry.Shortest(1.002*least, 0.0019*least)
}
