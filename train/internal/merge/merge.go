// Package merge builds each class as a union of boxes, by merging small cubes around its rows. No
// point lies in the boxes of two classes, as Theorem 3.1 of the paper promises.
package merge

import (
	"context"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
	"github.com/lsnnc/lsnnc/train/internal/parallel"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

// Train adds the neurons to the problem's net. If that has an otherwise class, it notes Theorem
// 3.1's ε: no point further than that from a class's cores, in d∞, fires its neuron.
func Train(ctx context.Context, p *problem.Problem, s problem.Settings) error {
	return Neurons(ctx, p, s, func(c *Core, j int) ir.Synapse {
		lo, hi := c.Faces(j, s.Alpha)
		return ir.Within(p.Features[j], lo, hi)
	})
}

// Neurons is [Train] with the caller's synapse for each feature j of each core, which must fire
// only between [Core.Faces].
func Neurons(ctx context.Context, p *problem.Problem, s problem.Settings, synapse func(c *Core, j int) ir.Synapse) error {
	boxes, reach, err := mergeRows(ctx, p, s.Progress)
	if err != nil {
		return err
	}
	tree := geometry.NewTree(slices.Clone(boxes))
	boxes = slices.DeleteFunc(boxes, func(e geometry.Entry) bool { return int(e.Class) >= s.Neurons })
	if len(boxes) > s.MaxSynapses/len(p.Features) {
		return problem.ErrTooLarge
	}
	dendrites, err := parallel.Map(ctx, len(boxes), func(i int) ir.Block {
		core := measure(&boxes[i], tree, reach)
		return dendrite(p, &core, synapse)
	})
	for _, class := range p.Classes[:s.Neurons] {
		p.Net.Neurons = append(p.Net.Neurons, ir.Neuron{Block: ir.Block{Name: class, Join: ir.Max}})
	}
	for i, box := range boxes {
		neuron := &p.Net.Neurons[box.Class]
		neuron.Blocks = append(neuron.Blocks, dendrites[i])
	}
	if p.Net.Otherwise != nil {
		units := ""
		if p.Standardised {
			units = " and in standard deviations"
		}
		s.Notef("ε = %.12g: a point further than that from every core, along some input%s, gets the answer %q",
			s.Alpha*reach, units, *p.Net.Otherwise)
	}
	return err
}

// dendrite writes a box. Of a categorical input it says only which categories are outside, which
// is all there is to say about those that the net knows, and leaves a new one to the other inputs.
func dendrite(p *problem.Problem, c *Core, synapse func(c *Core, j int) ir.Synapse) ir.Block {
	var synapses []ir.Synapse
	for j := range p.Features {
		if !p.IsIndicator(j) {
			synapses = append(synapses, synapse(c, j))
		} else if c.Hi[j] == 0 {
			c.Above[j] = min(c.Above[j], 1)
			s := synapse(c, j)
			s.Lo, s.LoSlope = math.Inf(-1), 0
			synapses = append(synapses, s)
		}
	}
	if synapses == nil {
		synapses = append(synapses, synapse(c, 0)) // it holds every category, but may not be empty
	}
	return ir.Block{Synapses: synapses}
}

// mergeRows returns the cores, those with most rows first. The reach is the room that a face gets
// when nothing blocks it: the median distance from a row to the nearest other class.
func mergeRows(ctx context.Context, p *problem.Problem, progress func(float64)) (cores []geometry.Entry, reach float64, err error) {
	clusters, distances, err := cubes(ctx, p.Entries(), len(p.Classes))
	if err != nil {
		return nil, 0, err
	}
	slices.Sort(distances)
	reach = distances[len(distances)/2]

	// Nothing tells how many rounds there will be, but each takes about half as long as the last.
	for remaining := 0.6; ; remaining /= 2 {
		progress(0.9 - remaining)
		pairs, err := nearPairs(ctx, clusters, len(p.Classes))
		if err != nil {
			return nil, 0, err
		}
		before := len(clusters)
		if clusters, err = join(ctx, clusters, pairs); err != nil {
			return nil, 0, err
		}
		if len(clusters) == before {
			break
		}
	}
	slices.SortStableFunc(clusters, func(a, b cluster) int { return b.rows - a.rows })
	for _, c := range clusters {
		cores = append(cores, geometry.Entry{Box: c.core, Class: c.class})
	}
	return cores, geometry.Shortest(reach, reach/50), nil
}
