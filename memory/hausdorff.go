package memory

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// Two sets of strokes A and X are within Hausdorff distance r if each pixel of A has one of X
// within r, and no pixel of X is further than r from A. The first is a minimum of maxima of pixels
// and the second a minimum, so one dendrite says both. Each synapse also gives up a little for
// each step of distance, so that the nearest key wins where two fire.

const (
	maxHausdorffRadius   = 64
	maxHausdorffSynapses = 10_000_000

	// maxCover is the share of the picture that a default radius may let strokes lie in. Beyond
	// it, any busy picture would be near the key.
	maxCover = 0.8
)

// storeDrawings gives each neuron of net the Hausdorff ball around the strokes of its key.
func storeDrawings(net *ir.Net, keys [][]float64, options Options) (*Result, error) {
	if net.Memory.KeyImage == nil {
		return nil, errors.New("the Hausdorff metric is for pictures, and these keys are rows of a table")
	}
	if r := options.Radius; r != nil && (*r > maxHausdorffRadius || *r != math.Trunc(*r)) {
		return nil, fmt.Errorf("a Hausdorff radius is a whole number of pixels up to %d, not %g", maxHausdorffRadius, *r)
	}
	drawings := make([]*drawing, len(keys))
	for j, key := range keys {
		var err error
		if drawings[j], err = newDrawing(key, *net.Memory.KeyImage, options.Metric); err != nil {
			return nil, fmt.Errorf("the picture %q %w", net.Neurons[j].Name, err)
		}
	}
	result, closest, synapses := &Result{Net: net}, math.MaxInt, 0
	for j, d := range drawings {
		nearest := math.MaxUint8
		for k, other := range drawings {
			if k == j {
				continue
			}
			if nearest = d.hausdorff(other, nearest); nearest == 0 {
				return nil, fmt.Errorf("the keys %q and %q have the same strokes", net.Neurons[j].Name, net.Neurons[k].Name)
			}
		}
		radius := min(d.defaultRadius(), (nearest-1)/2)
		if options.Radius != nil {
			radius = int(*options.Radius)
		}
		if synapses += len(d.distances) + len(d.strokes)*len(d.ball(radius)); synapses > maxHausdorffSynapses {
			return nil, fmt.Errorf("these strokes at radius %d need over %d million synapses: store fewer or smaller pictures, or take a smaller radius", radius, maxHausdorffSynapses/1_000_000)
		}
		result.Radii, closest = append(result.Radii, float64(radius)), min(closest, nearest)
	}
	for j, d := range drawings {
		net.Neurons[j].Blocks = []ir.Block{d.dendrite(int(result.Radii[j]))}
	}
	result.Radius = slices.Min(result.Radii)
	if 2*int(result.Radius) >= closest {
		result.notef("Hausdorff radius %g: some keys are only %d apart, so the nearest key is recalled", result.Radius, closest)
	} else {
		result.notef("Hausdorff radius %g in %s: recall is exact while no stroke has moved by more pixels than that", result.Radius, options.Metric)
	}
	result.noteLargestRadius()
	return result, nil
}

// defaultRadius allows a move of about a sixteenth of the picture along both axes at once.
func (d *drawing) defaultRadius() int {
	side := min(d.shape.Width, d.shape.Height)
	radius := min(max(side/16, 2), 4, side/6)
	if d.norm == ir.D1 {
		radius *= 2
	}
	for ; radius > 0; radius-- {
		covered := 0
		for _, distance := range d.distances {
			if int(distance) <= radius {
				covered++
			}
		}
		if float64(covered) <= maxCover*float64(len(d.distances)) {
			break
		}
	}
	return radius
}

// dendrite fires for the pictures whose strokes are within radius of the drawing's. A picture of the
// same two tones scores half their contrast, less a unit for each pixel of Hausdorff distance.
func (d *drawing) dendrite(radius int) ir.Block {
	half := math.Abs(d.stroke-d.ground) / 2
	unit := min(1, math.Ldexp(1, math.Ilogb(half/float64(4*radius+1))))
	toward, middle := math.Copysign(1, d.stroke-d.ground), (d.stroke+d.ground)/2
	// beyond is the synapse that passes a pixel on one side of a bound.
	beyond := func(pixel int, side, bound float64) ir.Synapse {
		input := ir.Ref(pixel*d.shape.Channels + d.channel)
		if side > 0 {
			return ir.AtLeast(input, bound)
		}
		return ir.AtMost(input, bound)
	}
	var dendrite ir.Block
	for pixel, distance := range d.distances {
		if int(distance) > radius {
			dendrite.Synapses = append(dendrite.Synapses, beyond(pixel, -toward, middle))
		} else if distance > 0 {
			dendrite.Synapses = append(dendrite.Synapses, beyond(pixel, -toward, d.stroke+toward*(half-float64(unit*float64(distance)))))
		}
	}
	ball := d.ball(radius)
	for _, pixel := range d.strokes {
		branch := ir.Block{Join: ir.Max}
		for _, step := range ball {
			if near, inside := d.moved(pixel, step); inside {
				branch.Synapses = append(branch.Synapses, beyond(near, toward, middle+toward*float64(unit*float64(d.length(step)))))
			}
		}
		dendrite.Blocks = append(dendrite.Blocks, branch)
	}
	return dendrite
}
