package lint_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/internal/netgen"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/lint"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// check takes each comment in the text to be part of a warning on its line, and allows no others.
func check(t *testing.T, text string) {
	t.Helper()
	text = "lnn 1\ninput x, y, colour in (red, \"sky blue\")\n" + text
	net, err := dsl.Parse("net.lnn", []byte(text))
	require.NoError(t, err)
	warnings := lint.Check(net)
	for i, line := range strings.Split(text, "\n") {
		for _, want := range strings.Split(line, " # ")[1:] {
			require.NotEmpty(t, warnings, "no warning: %s", want)
			assert.EqualValues(t, i+1, warnings[0].Pos.Line, want)
			assert.Contains(t, warnings[0].Message, want)
			warnings = warnings[1:]
		}
	}
	assert.Empty(t, warnings)
}

func TestWarnings(t *testing.T) {
	for name, text := range map[string]string{
		"lone neuron": `neuron a { dendrite { x >= 0 } } # "a" is the only neuron`,
		"empty dendrites": `
			neuron a any {
			  dendrite { x >= 1; y >= 1; x + y <= 2 }
			  dendrite { x >= 1; y >= 1; x + y <= 1.5 } # dendrite 2 of neuron "a" can never fire
			  dendrite far { d1((x, y), (0, 0)) <= 1; x >= 2 } # dendrite "far" of
			  dendrite { colour[red] >= 1; colour["sky blue"] >= 1 } # never fire
			  dendrite { curve(x, (0, 0), (1, 5)) >= 6 } # never fire
			  dendrite { x in [1, 2]; inhibitory branch { x in [0, 3] } } # never fire
			}
			otherwise b`,
		"empty only by rounding": `
			neuron a { dendrite { x >= 0.1; y >= 0.7; x + y <= 0.7999999999999999 } }
			otherwise b`,
		"hole with no inside": `
			neuron a {
			  dendrite { x in [0, 4] }
			  inhibitory dendrite { x >= 2; x <= 1 } # can never inhibit
			}
			otherwise b`,
		"a union without any": `
			neuron a { dendrite { x in [0, 1] }; dendrite { x in [2, 3] } } # neuron "a" can never fire
			neuron b { dendrite { x >= 5 } }`,
		"outdone": `
			neuron a { dendrite { x in [0, 4] } }
			neuron b { dendrite { x in [1, 4] } } # "b" can never win # "a" and "b" overlap: both fire at x = 1.3, y = 0, colour = other`,
		"tie goes to the first": `
			neuron a { dendrite { x in [1, 4] } }
			neuron b { dendrite { x in [0, 4] } } # overlap`,
		"wins where nothing fires": `
			neuron a { dendrite { x >= 5 } }
			neuron b { dendrite { x >= 1; x <= 0 } } # can never fire`,
		"neighbours": `
			neuron a { dendrite { x <= 0 } }
			neuron b { dendrite { x >= 0 } }`,
		"overlap in a category": `
			neuron a { dendrite { colour["sky blue"] >= 1; x <= 9; y in [3, 3] } }
			neuron b { dendrite { x >= 5 } } # y = 3, colour = "sky blue"`,
		"thin overlap": `
			neuron a { dendrite { x <= 1000.001 } }
			neuron b { dendrite { x >= 1000 } } # x = 1000.000`,
		"rules": `
			rule a { x >= 0 }
			rule c { x >= 1 } # this rule can never apply
			neuron a { dendrite { x <= -1 } }
			neuron b { dendrite { x >= 1 } } # "b" can never win
			otherwise c`,
		"inhibited indicator": `
			rule a { y > 9; inhibitory branch { colour[red] >= 1 } } # in its place, write colour in (red)
			neuron a {
			  dendrite { inhibitory branch any { colour["sky blue"] <= 0; x >= 1 } } # write colour not in ("sky blue")
			  inhibitory dendrite { colour[red] in [1, 1] } # excludes no row
			  dendrite { inhibitory branch { colour[red] >= 0.5; colour in (red) } }
			  dendrite { inhibitory branch { y in [2, 2] } } # can never inhibit
			}
			otherwise b`,
		"hole in a union": `
			neuron a any {
			  dendrite { x in [0, 4] }
			  inhibitory dendrite hole { x in [1, 2] } # "hole" makes the "any" neuron "a" fire everywhere outside it
			}
			otherwise b`,
		"sums": `
			neuron a sum { base 5 }
			neuron b sum { # "b" can never win
			  dendrite adds 3 { colour in (red); x > 1 }
			  dendrite adds 1 { colour in (red); colour not in (red, other) } # can never fire
			}`,
		"overlap by design": `
			probabilities { scale 1 }
			neuron a { dendrite { x <= 1 } }
			neuron b { dendrite { d1((x, y), (5, 5)) <= -1 } }`,
	} {
		t.Run(name, func(t *testing.T) { check(t, text) })
	}
}

func TestWarningsAreBounded(t *testing.T) {
	net := ir.New([]ir.Input{{Name: "x"}})
	for j := range 500 {
		dendrite := ir.Block{Synapses: []ir.Synapse{ir.AtLeast(0, 0)}}
		net.Neurons = append(net.Neurons, ir.Neuron{Block: ir.Block{Name: fmt.Sprint(j), Blocks: []ir.Block{dendrite}}})
	}
	warnings := lint.Check(net)
	require.Len(t, warnings, 21)
	assert.Equal(t, "further warnings are not shown", warnings[20].Message)
}

func TestNoRowContradictsAWarning(t *testing.T) {
	kinds := map[string]int{}
	for seed := range uint64(500) {
		net := netgen.GridNet(seed)
		rows := netgen.GridRows(net)
		if seed%5 == 0 {
			net = netgen.SumNet(seed / 5)
			rows = netgen.Rows(seed, net, 100)
		}
		blocks := map[ir.Pos]*ir.Block{}
		for _, root := range net.Roots() {
			root.Walk(func(b *ir.Block) { b.Pos = ir.Pos{Line: int32(1 + len(blocks))}; blocks[b.Pos] = b })
		}
		for _, warning := range lint.Check(net) {
			_, kind, _ := strings.Cut(warning.Message, "can never ")
			kind, _, _ = strings.Cut(kind, ":")
			kinds[kind]++
			block := blocks[warning.Pos]
			contradicts := func(row []float64) bool {
				sources, valid := net.Sources(row)
				if !valid {
					return false
				}
				switch kind {
				case "fire":
					return block.Value(sources) >= 0
				case "inhibit":
					return block.Value(sources) < 0
				case "apply":
					first := slices.IndexFunc(net.Rules, func(r ir.Rule) bool { return r.Value(sources) >= 0 })
					return first >= 0 && net.Rules[first].Pos == warning.Pos
				}
				class, _ := net.Evaluate(row)
				return net.Classes()[class] == block.Name
			}
			require.False(t, kind != "" && slices.ContainsFunc(rows, contradicts), "seed %d: %s", seed, warning)
		}
	}
	for _, kind := range []string{"fire", "inhibit", "apply", "win"} {
		assert.Greater(t, kinds[kind], 10, kind)
	}
}

func BenchmarkCheck(b *testing.B) {
	var nets []*ir.Net
	for seed := range uint64(20) {
		nets = append(nets, netgen.Net(seed))
	}
	for b.Loop() {
		for _, net := range nets {
			lint.Check(net)
		}
	}
}

func ExampleCheck() {
	net, _ := dsl.Parse("sizes.lnn", []byte(`lnn 1
input height
neuron short { dendrite { height <= 170 } }
neuron tall { dendrite { height >= 160 } }
`))
	for _, warning := range lint.Check(net) {
		fmt.Printf("line %d: %s\n", warning.Pos.Line, warning.Message)
	}
	// Output: line 4: neurons "short" and "tall" overlap: both fire at height = 160.2
}
