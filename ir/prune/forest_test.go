package prune_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/lint"
	"github.com/lsnnc/lsnnc/ir/prune"
)

// forest returns a sum as large as an imported forest, one of whose inputs has all the categories it may.
func forest() *ir.Net {
	random, inputs := rand.New(rand.NewPCG(1, 1)), make([]ir.Input, 30)
	for i := range inputs {
		inputs[i] = ir.Input{Name: fmt.Sprint("x", i), StandIn: new(0.0)}
	}
	for code := range ir.MaxCategories {
		inputs[0].Categories = append(inputs[0].Categories, fmt.Sprint(code))
	}
	net := ir.New(inputs)
	builder, sum := ir.NewBuilder(net), ir.Block{Name: "yes", Join: ir.Sum}
	for len(sum.Blocks) < 127_000 {
		var conditions []ir.Condition
		for _, i := range random.Perm(len(inputs))[:7] {
			c := ir.Condition{Source: ir.Ref(i), Interval: ir.Unbounded(), Missing: random.IntN(2) == 0}
			if c.Hi = float64(random.IntN(255)); i == 0 {
				c.Codes, c.Except = []int{random.IntN(30_000), 30_000 + random.IntN(30_000)}, random.IntN(2) == 0
			}
			conditions = append(conditions, c)
		}
		dendrite, _ := builder.Conjunction(conditions)
		dendrite.Adds, dendrite.Weight = true, random.Int32N(2000)-1000
		sum.Blocks = append(sum.Blocks, dendrite)
	}
	net.Neurons, net.Softmax = []ir.Neuron{{Block: ir.Block{Name: "no", Join: ir.Sum}}, {Block: sum}}, &ir.Softmax{Scale: 1}
	return net
}

func BenchmarkForest(b *testing.B) {
	net := forest()
	measure := func(name string, do func()) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				do()
			}
		})
	}
	measure("exact", func() { prune.Exact(net) })
	measure("answers", func() { run(b, net, prune.Options{}) })
	measure("lint", func() { lint.Check(net) })
}
