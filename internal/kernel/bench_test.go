package kernel_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/internal/netgen"
	"github.com/lsnnc/lsnnc/ir"
)

// A shape is the size of a net over bytes. Its time depends on nothing else.
type shape struct{ inputs, knots, dim, dendrites, classes int }

func (s shape) net(random *rand.Rand) *ir.Net {
	net := ir.New(make([]ir.Input, s.inputs))
	features := net.Entries(ir.AllInputs)
	for i := 0; i < s.inputs && s.knots > 0; i++ {
		curve := ir.Curve{Source: ir.Ref(i)}
		for k := range s.knots {
			curve.Knots = append(curve.Knots, ir.Knot{X: float64(k-s.knots/2) / 2, Y: float64(k * k)})
		}
		features[i] = net.Define("", curve)
	}
	vector := ir.Vector{Bytes: true}
	for range s.dim {
		sum := ir.Linear{Constant: 128}
		for _, feature := range features {
			sum.Terms = append(sum.Terms, ir.Term{Coefficient: 5 * random.NormFloat64(), Source: feature})
		}
		vector.Entries = append(vector.Entries, net.Define("", sum))
	}
	z := net.Define("z", vector)
	net.Neurons = make([]ir.Neuron, s.classes)
	for k := range s.dendrites {
		point := make([]ir.Interval, s.dim)
		for j := range point {
			v := float64(random.IntN(256))
			point[j] = ir.Interval{Lo: v, Hi: v}
		}
		neuron := &net.Neurons[k%s.classes]
		neuron.Join = ir.Max
		neuron.Blocks = append(neuron.Blocks, ir.Block{Synapses: []ir.Synapse{ir.AtMost(net.Define("", ir.Metric{Vector: z, Point: point}), 100)}})
	}
	return net
}

// BenchmarkByteNet gives the time for a row, on each instruction set.
func BenchmarkByteNet(b *testing.B) {
	const rows = 1024
	for _, s := range []shape{{4, 0, 4, 6, 3}, {30, 0, 16, 4, 2}, {5, 0, 8, 300, 2}, {5, 0, 16, 90, 2}, {57, 8, 8, 32, 2}, {64, 0, 24, 100, 10}, {16, 0, 32, 320, 26}} {
		random := rand.New(rand.NewPCG(1, 1))
		net := lower.Lower(s.net(random)).Bytes
		values, classes, scores := make([]float64, rows*s.inputs), make([]int, rows), make([]float64, s.classes)
		for i := range values {
			values[i] = random.NormFloat64()
		}
		b.Run(fmt.Sprintf("in%d,knots%d,dim%d,dendrites%d", s.inputs, s.knots, s.dim, s.dendrites), func(b *testing.B) {
			kernel.EachLevel(b, func(b *testing.B) {
				b.Run("one", func(b *testing.B) {
					for i := range b.N {
						classes[0] = net.ClassifyDirect(values[i%rows*s.inputs:])
					}
				})
				b.Run("batch", func(b *testing.B) {
					for left := b.N; left > 0; left -= rows {
						net.ClassifyBatch(values, classes[:min(left, rows)], nil)
					}
				})
				b.Run("scores", func(b *testing.B) {
					for i := range b.N {
						net.ScoresDirect(values[i%rows*s.inputs:], scores)
					}
				})
			})
		})
	}
}

// BenchmarkSumNet gives the time for a row, on each instruction set.
func BenchmarkSumNet(b *testing.B) {
	for _, s := range []struct {
		inputs, dendrites int
		limit             int32
	}{{8, 30, 100}, {14, 300, 100}, {40, 1000, 100}, {14, 3000, 1 << 19}, {9, 127_000, 1 << 19}} {
		b.Run(fmt.Sprintf("in%d,dendrites%d", s.inputs, s.dendrites), func(b *testing.B) {
			p, random := lower.Lower(netgen.Forest(1, s.inputs, s.dendrites, s.limit)), rand.New(rand.NewPCG(1, 1))
			const rows = 10_000 // too many for the branch predictor to learn
			values, slots := make([]float64, rows*s.inputs), make([]float64, p.Slots)
			for i := range values {
				values[i] = 2 * random.NormFloat64()
			}
			kernel.EachLevel(b, func(b *testing.B) {
				for i := range b.N {
					p.Classify(values[i%rows*s.inputs:], slots)
				}
			})
		})
	}
}
