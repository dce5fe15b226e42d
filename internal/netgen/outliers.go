package netgen

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// Outliers returns nets over bytes that lie at the limits of the byte kernel or just past them.
func Outliers(seed uint64) []*ir.Net {
	shapes := []byteShape{
		{inputs: 256, curved: true, dim: 3, classes: 2, most: 2},
		{inputs: 257, curved: true, dim: 3, classes: 2, most: 2},
		{inputs: 600, dim: 2, classes: 2, most: 2},
		{inputs: 70, classes: 3, most: 9},
		{inputs: 300, classes: 2, most: 2},
		{inputs: 3, dim: 64, classes: 3, most: 9},
		{inputs: 3, dim: 65, classes: 3, most: 9},
		{inputs: 2, dim: 2, classes: 255, most: 1},
		{inputs: 2, dim: 2, classes: 256, most: 2},
	}
	var nets []*ir.Net
	build := func(shape byteShape, bend func(*ir.Net)) {
		g := &generator{Rand: rand.New(rand.NewPCG(seed, uint64(len(nets))))}
		g.byteNet(shape)
		bend(g.net)
		g.finish()
		nets = append(nets, g.net)
	}
	for _, shape := range shapes {
		build(shape, func(*ir.Net) {})
	}
	build(byteShape{inputs: 20, classes: 9, most: 6}, func(net *ir.Net) { // keys that leave no room for the class
		net.Neurons[1].Blocks[0].Synapses[0].Hi = -(1 << 29)
	})
	for _, bend := range bends {
		build(byteShape{inputs: 5, dim: 9, classes: 3, most: 6}, func(net *ir.Net) {
			s := &net.Neurons[0].Blocks[0].Synapses[0]
			metric := net.Defs[s.Source].Expr.(ir.Metric)
			metric.Point = slices.Clone(metric.Point)
			bend(net, s, &metric)
			net.Defs[s.Source].Expr = metric
		})
	}
	return nets
}

// Each bend changes one thing about a net, through its first synapse and the distance under that.
var bends = []func(*ir.Net, *ir.Synapse, *ir.Metric){
	func(_ *ir.Net, s *ir.Synapse, _ *ir.Metric) { s.Hi += 0.5 },
	func(_ *ir.Net, s *ir.Synapse, _ *ir.Metric) { s.Hi = -(1<<28 - 255*9 - 1) }, // the least key that fits
	func(_ *ir.Net, s *ir.Synapse, _ *ir.Metric) { s.Hi = 1 << 29 },
	func(_ *ir.Net, s *ir.Synapse, _ *ir.Metric) { s.Lo = 0 },
	func(_ *ir.Net, _ *ir.Synapse, m *ir.Metric) { m.Norm = ir.DInf },
	func(_ *ir.Net, _ *ir.Synapse, m *ir.Metric) { m.Point[0] = ir.Interval{Lo: 256, Hi: 256} },
	func(_ *ir.Net, _ *ir.Synapse, m *ir.Metric) { m.Point[0].Lo, m.Point[1].Hi = math.Inf(-1), 300.5 },
	func(_ *ir.Net, _ *ir.Synapse, m *ir.Metric) { m.Point[0].Lo -= 0.5 },
	func(net *ir.Net, _ *ir.Synapse, m *ir.Metric) {
		for i, entry := range net.Entries(m.Vector) {
			net.Defs[entry].Expr.(ir.Linear).Terms[0].Coefficient *= [3]float64{1e200, 1e9, 1e-320}[i%3]
		}
	},
}
