// Package eliminate is the training algorithm S0–S7 of Ritter, Urcid and Valdiviezo-N., "Two
// Lattice Metrics Dendritic Computing for Pattern Recognition", extended to any number of inputs.
package eliminate

import (
	"context"
	"errors"
	"math"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/carve"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

// maxPublished is the most features for which all 2ⁿ⁻¹ E neurons are used.
const maxPublished = 10

// Train adds the neurons to the problem's net.
func Train(ctx context.Context, p *problem.Problem, s problem.Settings) error {
	net := newSources(p)
	if len(p.Features) <= maxPublished {
		// There is a smaller form to turn to, so this one gets only part of the limit: some 50 MB of text.
		trial := s
		trial.MaxSynapses /= 5
		if err := train(ctx, net, trial, net.allENeurons()); !errors.Is(err, problem.ErrTooLarge) {
			return err
		}
		s.Notef("with every E neuron the net would have millions of synapses, so E neurons are grown on demand")
		p.Net.Neurons = nil
	}
	return train(ctx, net, s, nil)
}

// train grows E neurons on demand if it is given none.
func train(ctx context.Context, net *sources, s problem.Settings, eNeurons []*geometry.Axis) error {
	nNeurons := geometry.FeatureAxes(len(net.Features))
	return carve.Neurons(net.Problem, s, func(c *carve.Class) ([]ir.Block, error) {
		t := trainer{Class: c, nNeurons: nNeurons, eNeurons: eNeurons}
		enclosure, err := t.enclose(ctx)
		if err != nil {
			return nil, err
		}
		holes, err := carve.Holes(ctx, c, enclosure, t.cut)
		if err != nil {
			return nil, err
		}
		var parts []geometry.Polytope
		for _, h := range holes {
			enclosure, parts = append(enclosure, complement(h.beyond)...), append(parts, h.polytopes()...)
		}
		err = c.SetSlopes(ctx, enclosure, parts)
		return net.dendrites(enclosure, holes), err
	})
}

// complement returns the near side of each face that has a half space beyond it.
func complement(beyond geometry.Polytope) (faces geometry.Polytope) {
	for _, space := range beyond {
		face := geometry.Unbounded(space.Axis)
		if space.HasLo() {
			face.Hi = space.Lo
		} else {
			face.Lo = space.Hi
		}
		faces = append(faces, face)
	}
	return faces
}

// A trainer grows one neuron.
type trainer struct {
	*carve.Class
	nNeurons []*geometry.Axis
	eNeurons []*geometry.Axis // none if they are grown on demand
	eMargin  float64          // the paper's δ for E neurons
}

// enclose is S2: the box and the star polytope around the class.
func (t *trainer) enclose(ctx context.Context) (geometry.Polytope, error) {
	nMargin, err := t.Margin(ctx, geometry.DInf, math.Inf(1))
	if err != nil {
		return nil, err
	}
	widest := math.Inf(1)
	if t.eNeurons == nil {
		// The paper's δ grows with n, but the spread of a signed sum only with √n. So wide a margin
		// would leave each face to remove just the one row for which it was made.
		widest = nMargin * math.Sqrt(float64(len(t.nNeurons))) / 4
	}
	if t.eMargin, err = t.Margin(ctx, geometry.D1, widest); err != nil {
		return nil, err
	}
	box, err := t.Enclose(ctx, t.nNeurons, nMargin)
	if err != nil {
		return nil, err
	}
	star, err := t.Enclose(ctx, t.eNeurons, t.eMargin)
	return append(box, star...), err
}

// cut is S6 and S7. The box always covers γ and spares the class. Sums are rounded, so the star
// polytope can fail at either when rows are a few floats apart, and the box then stands alone.
func (t *trainer) cut(gamma []float64, in *carve.Intruders) (h hole, size int) {
	if t.eNeurons != nil {
		if star := newStar(gamma, t.halfway(gamma, t.eNeurons, geometry.D1)); t.Spares(star) {
			h.star = star
		}
	} else {
		near := t.neighbours(gamma)
		if face, ok := t.separate(gamma, near, in); ok {
			return hole{beyond: face}, len(gamma)
		}
		h.ball = newBall(gamma, near[0].Distance/2)
	}
	h.box = t.halfway(gamma, t.nNeurons, geometry.DInf)
	return h, len(h.box) + max(len(t.eNeurons), len(gamma))
}
