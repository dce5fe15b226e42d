package prune_test

import (
	"regexp"
	"testing"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/prune"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func parse(t testing.TB, text string) *ir.Net {
	t.Helper()
	net, err := dsl.Parse("net.lnn", []byte("lnn 1\ninput x, y, colour in (red, blue)\n"+text))
	require.NoError(t, err)
	return net
}

// In a case, «text» must go, and «old→new» must change.
var edit = regexp.MustCompile(`«([^»→]*)→?([^»]*)»`)

func runCases(t *testing.T, cases map[string]string, pruner func(*ir.Net) *ir.Net) {
	for name, text := range cases {
		t.Run(name, func(t *testing.T) {
			want := parse(t, edit.ReplaceAllString(text, "$2"))
			got := pruner(parse(t, edit.ReplaceAllString(text, "$1")))
			assert.Equal(t, string(dsl.Print(want)), string(dsl.Print(got)))
		})
	}
}

func TestExactOnWrittenNets(t *testing.T) {
	runCases(t, map[string]string{
		"tightest ends":   `neuron a { dendrite { «x in [0, 2]→x <= 2»; x >= 1«; x <= 2» } }`,
		"widest of any":   `neuron a { dendrite any { «x in [1, 2];» x in [0, 2]; x in [1, 3]«; y >= 1»; y >= 0 } }`,
		"unequal slopes":  `neuron a { dendrite { x >= 0 slope 2; x >= 1 } }`,
		"sums as written": `neuron a { dendrite { x + y >= 1«; x + y >= 0»; y + x >= 0; x >= 1; y >= 1 } }`,
		"unused lets":     "«let u = x + y\nlet v = (u, x)\n»let w = x - y\nneuron a { dendrite { w >= 0 } }",
		"box in a box":    `neuron a any { «dendrite { x in [1, 2]; y in [1, 2] };» dendrite { x in [0, 3] } }`,
		"hole in a hole":  `neuron a { inhibitory dendrite { x in [0, 3] }«; inhibitory dendrite { x in [1, 2] }» }`,
		"nested balls": `neuron a any {
			dendrite { d1((x, y), ([0, 2], 0)) <= 5 }
			«dendrite { d1((x, y), (1, 0)) <= 5 }»
			dendrite { d1((x, y), (3, 0)) <= 1 }
		}`,
	}, prune.Exact)
}

func TestAnswersOnWrittenNets(t *testing.T) {
	runCases(t, map[string]string{
		"touching face":         "neuron a { dendrite { x >= 1; y >= 1«; x + y >= 2» } }\notherwise b",
		"cut corner":            "neuron a { dendrite { x >= 1; y >= 1; x + y >= 2.000001 } }\notherwise b",
		"corner cut by a float": "neuron a { dendrite { x >= 1; y >= 1; x + y >= 2.0000000000000004 } }\notherwise b",
		"faint tilt":            "neuron a { dendrite { x + y >= 1; x + 1.0000000000000002*y >= 0 } }\notherwise b",
		"any numbers":           "neuron a { dendrite { 0.31*x + 0.77*y >= 1; 0.93*x - 0.129*y >= 1«; 0.7*x + 0.1*y >= 0.2» } }\notherwise b",
		"empty dendrite": `neuron a any { «dendrite { x >= 1; y >= 1; x + y <= 1 };» dendrite { x <= 0 } }
			otherwise b`,
		"covered by two": `neuron a any { dendrite { x in [0, 2] }; dendrite { x in [2, 4] }«; dendrite { x in [1, 3] }» }
			otherwise b`,
		"open holes leave a wall": `neuron a {
				inhibitory dendrite { x in [0, 2] }; inhibitory dendrite { x in [2, 4] }; inhibitory dendrite { x in [1, 3] }
			}
			otherwise b`,
		"hole outside": `neuron a { dendrite { x in [0, 1] }«; inhibitory dendrite { x in [1, 2] }» }
			otherwise b`,
		"outdone by a rival": `neuron a { dendrite { x in [0, 9] } }
			neuron b any { «dendrite { x in [4, 5] };» dendrite { x >= 20 } }
			otherwise c`,
		"scores decide the gaps": `neuron a { dendrite { x >= 1; y >= 1; x + y >= 2 } }
			neuron b { dendrite { x + 0.5*y <= -9 } }`,
		"probabilities read every score": `probabilities { scale 1 }
			neuron a any { dendrite { x in [0, 2] }; dendrite { x in [2, 4] }; dendrite { x in [1, 3] } }
			otherwise b`,
		"no otherwise keeps firing": `neuron a { dendrite { x >= 1; y >= 1«; x + y >= 0» } }`,
		"ball in a ball": `neuron a any { dendrite { d1((x, y), (0, 0)) <= 5 }«; dendrite { dinf((x, y), (1, 1)) <= 1 }» }
			otherwise b`,
		"equal dendrites": `neuron a sum { base 0 }
			neuron b sum {
				«dendrite adds 2 { x > 1; colour in (red) }»
				dendrite named adds «3→5» { colour not in (blue, other); x > 1 }
				«dendrite adds 4 { y < 0 }; dendrite adds -4 { y < 0 }; dendrite adds 0 { y > 5 }»
			}`,
		"implied tests": `neuron a sum { base 0 }
			neuron b sum {
				dendrite adds 2 { «x > 1; colour in (red, blue);» x > 2; colour in (red) }
				dendrite adds 3 { x >= 1; y >= 1«; x + y >= 0» }
			}`,
		"never and always": `neuron a sum { base 0 }
			neuron b sum {
				base «1→8»
				«dendrite adds 2 { x > 1; x <= 1 }; dendrite adds 3 { x >= 1; y >= 1; x + y <= 0 }»
				«dendrite adds 7 { colour in (red, blue, other) }»
			}`,
		"categories": "neuron a { dendrite { colour[red] >= 1«; colour[blue] <= 0» } }\notherwise b",
		"curves":     "neuron a { dendrite { curve(x, (0, 0), (2, 8)) >= 4«; x >= 0.5» } }\notherwise b",
		"bytes":      "let z = bytes(10*x)\nneuron a { dendrite { «z[0] in [20, 255]→z[0] >= 20»«; x >= 1» } }\notherwise b",
		"rules": `rule b { x >= 5«; x >= 4» }
			«rule a { x >= 6 }»
			neuron a { dendrite { «x in [0, 9]→x >= 0» } }
			neuron b { dendrite { x <= -5 } }
			otherwise c`,
	}, func(net *ir.Net) *ir.Net { return run(t, net, prune.Options{}) })
}

func TestFiringOnWrittenNets(t *testing.T) {
	runCases(t, map[string]string{
		"gaps do not count": `neuron a { dendrite { x >= 1; y >= 1«; x + y >= 2» } }
			neuron b { dendrite { x + 0.5*y <= -9 } }`,
		"rivals do not count": `neuron a { dendrite { x in [0, 9] } }
			neuron b any { dendrite { x in [4, 5] }; dendrite { x >= 20 } }`,
	}, func(net *ir.Net) *ir.Net { return run(t, net, prune.Options{Keep: prune.Firing}) })
}

func TestRowsOnWrittenNets(t *testing.T) {
	runCases(t, map[string]string{
		"unused faces":                  "neuron a { dendrite { «x in [-1, 1]→x <= 1»«; y in [-1, 1]» } }",
		"the bounding box stays":        "neuron a { dendrite { x in [-1, 1]; y in [-1, 1]«; x + y <= 1» }«; inhibitory dendrite { x <= -0.5 }» }\notherwise b",
		"without one, every face stays": "neuron a any { dendrite { x <= 1; x - y in [-1, 1] }«; dendrite { y >= 7 }» }\notherwise b",
		"points": `neuron a sum { base 0 }
			neuron b sum { base -5; dendrite adds 9 { x > 1 }«; dendrite adds 2 { x > 2 }; dendrite adds 7 { y > 1 }» }`,
		"rules stay": "rule b { y >= 99 }\nneuron a { dendrite { x <= 1 } }\notherwise b",
		"redundant dendrites": `probabilities { scale 1 }
			neuron a any { dendrite { d1((x, y), (0, 0)) <= 1 }«; dendrite { d1((x, y), (0, 9)) <= 1 }» }
			neuron b { dendrite { d1((x, y), (5, 0)) <= 1 } }`,
	}, func(net *ir.Net) *ir.Net { return run(t, net, prune.Options{Rows: []float64{0, 0, 0, 5, 0, 1}}) })
}

func TestOptionsThatMakeNoSense(t *testing.T) {
	net := parse(t, `neuron a { dendrite { x >= 0 } }`)
	for message, options := range map[string]prune.Options{
		"no pruning mode 7":         {Keep: 7},
		"do not make rows":          {Rows: []float64{1, 2}},
		"no valid row":              {Rows: []float64{1e200, 0, 0}},
		"no valid row to prune for": {Rows: []float64{}},
	} {
		_, err := prune.Run(net, options)
		assert.ErrorContains(t, err, message)
	}
}
