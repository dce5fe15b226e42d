// Package merge builds each class as a union of boxes, by merging small cubes around its rows, less
// holes where those save boxes. No point fires two neurons, as Theorem 3.1 of the paper promises.
package merge

import (
	"context"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/fuzzy"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
	"github.com/lsnnc/lsnnc/train/internal/parallel"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

type merger struct {
	*problem.Problem
	problem.Settings
	axes     []*geometry.Axis
	rows     *geometry.Tree
	clusters []cluster      // those with most rows first
	cores    *geometry.Tree // of the clusters

	// reach is the room around a core when nothing blocks it: the median distance from a row to
	// the nearest other class.
	reach float64
}

// Train adds the neurons to the problem's net. If that has an otherwise class, it notes Theorem
// 3.1's ε: no point further than that from a class's cores fires its neuron.
func Train(ctx context.Context, p *problem.Problem, s problem.Settings) error {
	m := &merger{Problem: p, Settings: s, axes: geometry.FeatureAxes(len(p.Features)), rows: geometry.NewTree(p.Entries())}
	if err := m.merge(ctx); err != nil {
		return err
	}
	regionsOf := m.boxes
	if s.D1 {
		regionsOf = m.balls
	}
	all, err := parallel.Map(ctx, len(m.clusters), func(i int) regions { return regionsOf(&m.clusters[i]) })
	if err != nil {
		return err
	}
	m.addNeurons(all)
	if s.Fuzzy {
		fuzzy.Finish(p.Net, s.LeastAlpha())
	}
	if p.Net.Otherwise != nil {
		m.noteEpsilon()
	}
	return nil
}

func (m *merger) alpha(class int32) float64 {
	switch {
	case int(class) >= m.Neurons:
		return 0
	case m.D1:
		return m.Alphas[class].E
	}
	return m.Alphas[class].N
}

// merge finds the clusters and the reach.
func (m *merger) merge(ctx context.Context) error {
	clusters, err := m.cubes(ctx)
	if err != nil {
		return err
	}
	if clusters, err = m.joinNear(ctx, clusters); err != nil {
		return err
	}
	byRows := func(a, b cluster) int { return b.rows - a.rows }
	slices.SortStableFunc(clusters, byRows)
	if m.clusters, err = joinAcrossHoles(ctx, clusters, m.Neurons); err != nil {
		return err
	}
	slices.SortStableFunc(m.clusters, byRows)
	cores, dendrites := make([]geometry.Entry, len(m.clusters)), 0
	for i, c := range m.clusters {
		cores[i] = geometry.Entry{Box: c.core, Class: c.class, ID: int32(i)}
		if dendrites += len(c.holeOf); int(c.class) < m.Neurons {
			dendrites++
		}
	}
	if dendrites > m.MaxSynapses/len(m.Features) {
		return problem.ErrTooLarge
	}
	m.cores = geometry.NewTree(cores)
	return nil
}

// addNeurons writes a class without holes as a maximum of dendrites. With holes it is a minimum:
// one dendrite for the union, and an inhibitory one for each hole.
func (m *merger) addNeurons(all []regions) {
	unions, holes := make([][]ir.Block, m.Neurons), make([][]ir.Block, m.Neurons)
	for i, c := range m.clusters {
		if int(c.class) < m.Neurons {
			unions[c.class] = append(unions[c.class], all[i].own.Block(false, m.Source))
		}
		for k, class := range c.holeOf {
			holes[class] = append(holes[class], all[i].holes[k].Block(true, m.Source))
		}
	}
	for class, union := range unions {
		neuron := ir.Block{Join: ir.Max, Blocks: union}
		if len(holes[class]) > 0 {
			if len(union) == 1 {
				neuron = union[0]
			}
			neuron = ir.Block{Blocks: append([]ir.Block{neuron}, holes[class]...)}
		}
		neuron.Name = m.Classes[class]
		m.Net.Neurons = append(m.Net.Neurons, ir.Neuron{Block: neuron})
	}
}

func (m *merger) noteEpsilon() {
	var alpha float64
	for class := range m.Neurons {
		alpha = max(alpha, m.alpha(int32(class)))
	}
	how := "along some input"
	if m.D1 {
		how = "in d1"
	}
	if m.Standardised {
		how += " and in standard deviations"
	}
	m.Notef("ε = %.12g: a point further than that from every core, %s, gets the answer %q", alpha*m.reach, how, *m.Net.Otherwise)
}
