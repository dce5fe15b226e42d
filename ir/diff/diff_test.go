package diff_test

import (
	"testing"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/internal/netgen"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/diff"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func parse(t *testing.T, text string) *ir.Net {
	net, err := dsl.Parse("net.lnn", []byte("lnn 1\ninput x, y\n"+text))
	require.NoError(t, err)
	return net
}

func TestParts(t *testing.T) {
	old := parse(t, `let d = x - y
		rule a low { x < 0 }
		rule b high { x > 9 }
		rule b odd { d > 3 }
		neuron a any { dendrite { x <= 1 }; dendrite { x <= 1 } }
		neuron b sum { base 1; dendrite adds 2 { y > 1 }; dendrite adds -70 { y > 2 } }`)
	new := parse(t, `let d = x - 2*y
		rule b high { x > 9 }
		rule a low { x < 0 }
		rule a odd { d > 3 }
		neuron a any { dendrite { x <= 1 } }
		neuron b sum { base 4; dendrite adds 2 { y > 1 }; dendrite adds 9 { y > 3 } }`)
	assert.Equal(t, []diff.Change{
		{Section: "net", Old: "let d = x - y", New: "let d = x - 2*y"},
		{Section: "rules", Old: "rule b odd { d > 3 }", New: "rule a odd { d > 3 }"},
		{Section: "rules", Old: "in the order low, high, odd", New: "in the order high, low, odd"},
		{Section: "neuron a", Old: "dendrite { x <= 1 }"},
		{Section: "neuron b", Old: "dendrite adds -70 { y > 2 }", Points: 70},
		{Section: "neuron b", New: "dendrite adds 9 { y > 3 }", Points: 9},
		{Section: "neuron b", Old: "base 1", New: "base 4", Points: 3},
	}, diff.Parts(old, new))
}

func TestANetDiffersFromOthersAndNotFromItself(t *testing.T) {
	for seed := range uint64(40) {
		for _, build := range []func(uint64) *ir.Net{netgen.Net, netgen.SumNet} {
			assert.Empty(t, diff.Parts(build(seed), build(seed)), "seed %d", seed)
			assert.Empty(t, diff.Interface(build(seed), build(seed)), "seed %d", seed)
			assert.NotEmpty(t, diff.Parts(build(seed), build(seed+1)), "seed %d", seed)
		}
	}
}
