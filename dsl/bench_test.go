package dsl_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/ir"
)

// A dendriteMaker adds the sources of one dendrite to a net over 32 inputs, and returns its synapses.
type dendriteMaker func(net *ir.Net, z ir.Ref, random *rand.Rand) []ir.Synapse

func repeat[T any](n int, one func(i int) T) []T {
	all := make([]T, n)
	for i := range all {
		all[i] = one(i)
	}
	return all
}

// The numbers are short, which makes the most work for each byte.
var largeNets = []struct {
	name     string
	dendrite dendriteMaker
}{
	{"boxes", func(_ *ir.Net, _ ir.Ref, random *rand.Rand) []ir.Synapse {
		return repeat(32, func(i int) ir.Synapse {
			return ir.Within(ir.Ref(i), -float64(random.IntN(99)), float64(random.IntN(99))/10)
		})
	}},
	{"stumps", func(_ *ir.Net, _ ir.Ref, random *rand.Rand) []ir.Synapse {
		return repeat(3, func(i int) ir.Synapse { return ir.AtLeast(ir.Ref(i), float64(random.IntN(10))) })
	}},
	{"E", func(net *ir.Net, _ ir.Ref, random *rand.Rand) []ir.Synapse {
		return repeat(32, func(int) ir.Synapse {
			return ir.AtMost(net.Define("", ir.Signed{Index: 1 + random.Uint64N(1<<31), Vector: ir.AllInputs}), float64(random.IntN(999)))
		})
	}},
	{"d1", func(net *ir.Net, z ir.Ref, random *rand.Rand) []ir.Synapse {
		point := repeat(32, func(int) ir.Interval {
			lo := float64(random.IntN(100))
			return ir.Interval{Lo: lo, Hi: lo + float64(random.IntN(4)/3)}
		})
		return []ir.Synapse{ir.AtMost(net.Define("", ir.Metric{Vector: z, Point: point}), 52)}
	}},
	{"sums", func(net *ir.Net, _ ir.Ref, random *rand.Rand) []ir.Synapse {
		terms := repeat(32, func(i int) ir.Term {
			return ir.Term{Coefficient: math.Round(random.NormFloat64()*100) / 100, Source: ir.Ref(i)}
		})
		return []ir.Synapse{ir.AtMost(net.Define("", ir.Linear{Terms: terms}), 1)}
	}},
	{"signs", func(net *ir.Net, _ ir.Ref, random *rand.Rand) []ir.Synapse {
		terms := repeat(32, func(i int) ir.Term { return ir.Term{Coefficient: float64(2*random.IntN(2) - 1), Source: ir.Ref(i)} })
		return []ir.Synapse{ir.AtMost(net.Define("", ir.Linear{Terms: terms}), 1)}
	}},
}

// netOfSize returns a net whose text has about 20 MB.
func netOfSize(dendrite dendriteMaker) *ir.Net {
	const size, sample = 20e6, 1000
	build := func(dendrites int) *ir.Net {
		random := rand.New(rand.NewPCG(1, 2))
		net := ir.New(repeat(32, func(i int) ir.Input { return ir.Input{Name: fmt.Sprint("x", i+1)} }))
		z := net.Define("z", ir.Vector{Entries: net.Entries(ir.AllInputs), Bytes: true})
		blocks := repeat(dendrites, func(int) ir.Block { return ir.Block{Synapses: dendrite(net, z, random)} })
		net.Neurons = []ir.Neuron{{Block: ir.Block{Name: "a", Join: ir.Max, Blocks: blocks}}}
		return net
	}
	return build(size / (len(dsl.Print(build(sample))) / sample))
}

func benchmarkLargeNets(b *testing.B, run func(net *ir.Net, text []byte) error) {
	for _, kind := range largeNets {
		b.Run(kind.name, func(b *testing.B) {
			net := netOfSize(kind.dendrite)
			text := dsl.Print(net)
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				if err := run(net, text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkParse(b *testing.B) {
	benchmarkLargeNets(b, func(_ *ir.Net, text []byte) error {
		_, err := dsl.Parse("net.lnn", text)
		return err
	})
}

func BenchmarkPrint(b *testing.B) {
	benchmarkLargeNets(b, func(net *ir.Net, _ []byte) error {
		dsl.Print(net)
		return nil
	})
}
