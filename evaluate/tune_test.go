package evaluate

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

// In each of these, b grows likelier with x.
var tunable = map[string]string{
	"sum": `neuron a sum { base 0 }
		neuron b sum { base -3; dendrite adds 2 { x > 2 }; dendrite adds 1 { x > 4 }; dendrite adds 1 { x > 6 }; dendrite adds 3 { x > 8 } }`,
	"bytes": `let z = bytes(10*x)
		neuron a any { dendrite { d1(z, (0)) <= 50 } }
		neuron b any { dendrite { d1(z, (100)) <= 50 } }
		neuron c any { dendrite { d1(z, (30)) <= 30 } }`,
	"slopes and a rule": `rule a { x in [9, 9.1] }
		neuron a { dendrite { x <= 5 } }
		neuron b { dendrite { x >= 5 slope 3 }; inhibitory dendrite { x >= 99 } }`,
	"an interval": `neuron a { dendrite { x <= 5 } }
		neuron b { dendrite { x in [9.9, 10.1] } }`,
	"a test": `neuron a { dendrite { x <= 5 } }
		neuron b any { dendrite named { x >= 5 }; dendrite { x is missing; x >= 99 } }`,
	"otherwise b": `neuron a { dendrite { x <= 3 } }
		neuron b { dendrite { x >= 7 } }
		otherwise b`,
	"otherwise": `neuron a { dendrite { x <= 3 } }
		neuron b { dendrite { x >= 4 } }
		otherwise unknown`,
}

func noisyRows() *dataset.Rows {
	random, rows := rand.New(rand.NewPCG(1, 1)), &dataset.Rows{}
	for line := range 400 {
		x, label := 10*random.Float64(), "a"
		if x+2*random.NormFloat64() > 5 {
			label = "b"
		}
		rows.Values, rows.Labels, rows.Lines = append(rows.Values, x), append(rows.Labels, label), append(rows.Lines, line)
	}
	return rows
}

// pointBy measures a decision for b.
func pointBy(rows *dataset.Rows, given func(row []float64) bool) CurvePoint {
	counts := map[[2]bool]float64{}
	for r, label := range rows.Labels {
		counts[[2]bool{label == "b", given(rows.Row(r))}]++
	}
	hits, falseAlarms := counts[[2]bool{true, true}], counts[[2]bool{false, true}]
	return CurvePoint{hits / (hits + falseAlarms), hits / (hits + counts[[2]bool{true, false}]), falseAlarms / (falseAlarms + counts[[2]bool{false, false}])}
}

func TestTuneFindsTheBestPointAndKeepsTheProbabilities(t *testing.T) {
	rows := noisyRows()
	answersB := func(net *ir.Net) func([]float64) bool {
		return func(row []float64) bool { class, _ := net.Evaluate(row); return class == 1 }
	}
	for name, neurons := range tunable {
		t.Run(name, func(t *testing.T) {
			source := "input x missing 0\nprobabilities { scale 0.1 }\n" + neurons
			net := parse(t, source)
			for _, target := range []Target{{"b", new(0.9), nil, nil}, {"b", nil, new(0.95), nil}, {"b", nil, nil, new(0.05)}} {
				tuning, err := Tune(net, rows, target)
				require.NoError(t, err)
				text, err := dsl.Rewrite("n.lnn", []byte("lnn 1\n"+source), tuning.Net)
				require.NoError(t, err)
				tuned, err := runtime.Parse("tuned.lnn", text)
				require.NoError(t, err)
				point := pointBy(rows, answersB(tuned.Definition()))
				assert.Equal(t, point, CurvePoint{tuning.After.Precision.Value, tuning.After.Recall.Value, tuning.After.FalsePositiveRate.Value})
				slack, gain := target.judge(point)
				assert.GreaterOrEqual(t, slack, 0.0)
				for shift := -20.0; shift <= 20; shift++ {
					otherSlack, otherGain := target.judge(pointBy(rows, answersB(shifted(net.Definition(), 1, shift))))
					assert.False(t, otherSlack >= 0 && otherGain > gain, "%v: a shift of %v does better", target, shift)
				}
				for r := range rows.Len() {
					if tuned.Label(tuned.Classify(rows.Row(r))) == "unknown" {
						require.Equal(t, "unknown", net.Label(net.Classify(rows.Row(r))))
					}
				}
				want, got := make([]float64, net.NumNeurons()), make([]float64, net.NumNeurons())
				for r := range 50 {
					net.Probabilities(rows.Row(r), want)
					tuned.Probabilities(rows.Row(r), got)
					require.InDeltaSlice(t, want, got, 1e-14)
				}
				if name == "sum" || name == "bytes" {
					assert.Equal(t, net.Definition().Size().Synapses, tuning.Net.Size().Synapses)
					assert.Equal(t, float64(int(tuning.Shift)), tuning.Shift)
				}
			}
		})
	}
}

func TestTuneRefusals(t *testing.T) {
	net := parse(t, "input x\nprobabilities { scale 1 }\n"+tunable["slopes and a rule"])
	for message, target := range map[string]Target{
		"cannot reach a recall of at least 1": {Class: "b", Recall: new(1.0)},
		"exactly one of":                      {Class: "b"},
		"such as 0.9":                         {Class: "b", Precision: new(90.0)},
		`no class "c"`:                        {Class: "c", Recall: new(0.5)},
	} {
		_, err := Tune(net, noisyRows(), target)
		assert.ErrorContains(t, err, message)
	}
}
