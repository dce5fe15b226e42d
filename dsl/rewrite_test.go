package dsl_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/internal/netgen"
	"github.com/lsnnc/lsnnc/ir"
)

// deleteParts removes the blocks and synapses that doomed picks, but leaves no block empty.
func deleteParts(net *ir.Net, doomed func(ir.Pos) bool) {
	net.Rules = slices.DeleteFunc(net.Rules, func(r ir.Rule) bool {
		return r.Class < len(net.Classes())-len(net.RuleClasses) && len(net.Neurons) > 0 && doomed(r.Pos)
	})
	for _, root := range net.Roots() {
		root.Walk(func(b *ir.Block) {
			left := len(b.Synapses) + len(b.Blocks)
			goes := func(pos ir.Pos) bool {
				if left == 1 || !doomed(pos) {
					return false
				}
				left--
				return true
			}
			b.Synapses = slices.DeleteFunc(b.Synapses, func(s ir.Synapse) bool { return goes(s.Pos) })
			b.Blocks = slices.DeleteFunc(b.Blocks, func(b ir.Block) bool { return goes(b.Pos) })
		})
	}
	net.DropUnusedDefs()
}

func TestRewriteKeepsWhatSurvives(t *testing.T) {
	const before = `lnn 1
input x, y

# Rotated.
let gone1 = x - y
let u = x + y   # the diagonal

# About nothing else.
let gone2 = 2*x

rule a { gone1 >= 9 } # never

neuron a {
  # The first.
  dendrite gone {
    x >= 0
  }

  # The second.
  dendrite "kept one" { gone1 >= 1; u in [0.50, 2] slope 2, 3; gone2 >= 2 } # stays
  dendrite {
    # Both bounds.
    gone2 <= 1  # goes
    y in [0, 1] # stays too
    excite x weight 1.0; gone1 <= 3

    # Last.
    gone1 <= 4
  }
}
`
	const after = `lnn 1
input x, y

# Rotated.
let u = x + y   # the diagonal

neuron a {
  # The second.
  dendrite "kept one" { u <= 2 slope 3 } # stays
  dendrite {
    # Both bounds.
    y in [0, 1] # stays too
    excite x weight 1.0
  }
}
`
	net := parse(t, before)
	lines := strings.Split(before, "\n")
	deleteParts(net, func(pos ir.Pos) bool {
		rest := lines[pos.Line-1][pos.Column-1:]
		return strings.HasPrefix(rest, "gone") || strings.HasPrefix(rest, "dendrite gone") || strings.HasPrefix(rest, "rule")
	})
	net.Neurons[0].Blocks[0].Synapses[0].Lo = math.Inf(-1)
	text, err := dsl.Rewrite("net.lnn", []byte(before), net)
	require.NoError(t, err)
	assert.Equal(t, after, string(text))
}

func TestRewriteMatchesRandomDeletions(t *testing.T) {
	for seed := range uint64(48) {
		random := rand.New(rand.NewPCG(seed, 0))
		made := netgen.Net(seed)
		if seed%2 == 1 {
			made = netgen.SumNet(seed / 2)
		}
		src := dsl.Print(made, dsl.Legend(made)...)
		net := parse(t, string(src))
		same, err := dsl.Rewrite("net.lnn", src, net)
		require.NoError(t, err)
		require.Equal(t, string(src), string(same))

		deleteParts(net, func(ir.Pos) bool { return random.IntN(3) == 0 })
		net.EachSynapse(func(s *ir.Synapse) {
			if s.HasLo() && random.IntN(3) == 0 {
				s.Hi = math.Inf(1)
			}
		})
		for j := range net.Neurons {
			if sum := &net.Neurons[j]; sum.Join == ir.Sum {
				sum.Weight, sum.Blocks = random.Int32N(3)-1, sum.Blocks[random.IntN(len(sum.Blocks)+1):]
				for i := range sum.Blocks {
					sum.Blocks[i].Weight /= 1 + random.Int32N(2)
				}
			}
		}
		text, err := dsl.Rewrite("net.lnn", src, net)
		require.NoError(t, err)
		requireSameAnswers(t, net, parse(t, string(text)))
		require.Equal(t, string(text), format(t, string(text)))
	}
}

func TestRewriteRefusesAnotherNet(t *testing.T) {
	_, err := dsl.Rewrite("net.lnn", dsl.Print(netgen.Net(1)), netgen.Net(2))
	assert.ErrorContains(t, err, "not this file's net")
}

func TestRewriteWritesWhatChanged(t *testing.T) {
	const before = `lnn 1

# Trained today. Far rows are unknown. Enjoy.
# Far rows are unknown.
# E1 = x + y

input x missing 0, y

probabilities { scale 2 }

neuron a sum {  # no base
  dendrite adds 1 { x in [0, 1] or missing; x > 2 or missing; x < 3 or missing }  # merged
  dendrite adds 2 { E1 > 0 }
}

neuron b sum { base 5; dendrite adds 3 { E2 > 0 } }
`
	const after = `lnn 1

# Trained today. Enjoy.

# E2 = x - y

input x missing 0, y

probabilities {
  scale 3
}

rule b far { y > 9 }

neuron a sum {  # no base
  base -4
  dendrite adds 7 { x >= 0 or missing; x > 2; x is missing }  # merged
  dendrite adds 8 { y <= 1 }
}

neuron b sum { base 6; dendrite adds 3 { E2 > 0 } }
`
	net := parse(t, before)
	a := &net.Neurons[0]
	a.Weight, a.Blocks[0].Weight, net.Neurons[1].Weight, net.Softmax.Scale = -4, 7, 6, 3
	a.Blocks[1] = ir.Block{Adds: true, Weight: 8, Synapses: []ir.Synapse{ir.AtMost(1, 1)}}
	halves := a.Blocks[0].Blocks
	halves[0].Synapses[0].Hi = math.Inf(1)
	halves[1].Synapses, halves[2].Synapses = halves[1].Synapses[:1], halves[2].Synapses[1:]
	net.Rules = []ir.Rule{{Class: 1, Block: ir.Block{Name: "far", Synapses: []ir.Synapse{ir.AtLeast(1, ir.Above(9))}}}}
	text, err := dsl.Rewrite("net.lnn", []byte(before), net, "are unknown")
	require.NoError(t, err)
	assert.Equal(t, after, string(text))
}
