package dsl_test

import (
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/lsnnc/lsnnc/ir"
)

func floats(t *testing.T, text string) (values []float64) {
	for field := range strings.FieldsSeq(text) {
		value, err := strconv.ParseFloat(field, 64)
		require.NoError(t, err)
		values = append(values, value)
	}
	return values
}

func TestFormat1KeepsItsAnswers(t *testing.T) {
	answers := samples(t, "format1/*.answers")
	for path, text := range samples(t, "format1/*.lnn") {
		net := parse(t, text)
		requireRoundTrip(t, net)
		for _, line := range strings.Split(strings.TrimSpace(answers[strings.TrimSuffix(path, "lnn")+"answers"]), "\n")[1:] {
			fields := strings.Split(line, " | ")
			class, scores := net.Evaluate(floats(t, fields[0]))
			if fields[1] == "invalid" {
				assert.Equal(t, ir.Invalid, class, line)
				assert.True(t, math.IsNaN(scores[0]), line)
				continue
			}
			assert.Contains(t, []string{net.Classes()[class], strconv.Quote(net.Classes()[class])}, fields[1], line)
			assert.Equal(t, floats(t, fields[2]), scores, line)
		}
	}
}

func fixture(t *testing.T, name string) string {
	return samples(t, "format1/"+name)[filepath.Join("testdata", "format1", name)]
}

func TestFormat1KeepsItsReadouts(t *testing.T) {
	net := parse(t, fixture(t, "table.lnn"))
	assert.Equal(t, ir.Input{Name: "weight", Spread: 12.5, StandIn: new(70.0)}, net.Inputs[0])
	assert.Equal(t, []string{"DE", "United States", "missing"}, net.Inputs[1].Categories)
	assert.Equal(t, &ir.Table{
		Label: ir.Column{Name: "risk"}, Ignored: []ir.Column{{Name: "id", Index: 1}},
		Missing: []string{"n/a", "none"}, Headerless: true, FoldCase: true,
	}, net.Table)
	assert.Equal(t, &ir.Softmax{Scale: 0.5, Offsets: []float64{0, -1.25}}, net.Softmax)
	assert.Equal(t, &ir.Interval{Lo: -1, Hi: 0}, net.Membership)

	net = parse(t, fixture(t, "memory.lnn"))
	assert.Equal(t, &ir.Memory{
		Outputs: []string{"value[0]", "value[1]", "alpha"}, Arrays: []ir.Array{{Name: "value", Len: 2}},
		KeyImage: &ir.Image{Width: 2, Height: 2, Channels: 1}, ValueImage: &ir.Image{Width: 1, Height: 1, Channels: 3},
	}, net.Memory)
	assert.Equal(t, []float64{4, 5, 6.5}, net.Neurons[1].Recall)
}

func TestEncodingsChangeNothing(t *testing.T) {
	text := fixture(t, "table.lnn")
	windows := strings.ReplaceAll(text, "\n", "\r\n")
	variants := []string{windows, "\uFEFF" + text, strings.ReplaceAll(text, "\n", "\r"), strings.ReplaceAll(text, " =", "\u00a0=")}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(windows)
		require.NoError(t, err)
		variants = append(variants, encoded)
	}
	for _, variant := range variants {
		assert.Equal(t, parse(t, text), parse(t, variant))
		assert.Equal(t, format(t, text), format(t, variant))
	}
}

func TestPlacesAndSharing(t *testing.T) {
	net := parse(t, `lnn 1
input é, y
let u = é - y
neuron a {
  dendrite { E2 >= 0; é + y <= 1 }
  inhibitory dendrite { é + y >= 0; E2 <= 1; y + é <= 1 }
}`)
	var places []ir.Pos
	for _, def := range net.Defs {
		places = append(places, def.Pos)
	}
	at := func(line, column int32) ir.Pos { return ir.Pos{Line: line, Column: column} }
	assert.Equal(t, []ir.Pos{at(2, 7), at(2, 10), at(3, 1), at(5, 14), at(5, 23), at(6, 46)}, places)
	second := net.Neurons[0].Blocks[1]
	assert.Equal(t, at(6, 3), second.Pos)
	assert.Equal(t, ir.Synapse{Source: 3, Pos: at(6, 37), Interval: ir.AtMost(3, 1).Interval}, second.Synapses[1])
}

func TestSpellingsOfOneSum(t *testing.T) {
	want := ir.Linear{Terms: []ir.Term{{Coefficient: -1, Source: 0}, {Coefficient: -0.5, Source: 1}}, Constant: 3}
	for _, sum := range []string{"-x - 0.5*y + 3", "-1*x-.5*y+3.", "- x + -5e-1 * \"y\" - -3", "-x - # why\n\n 0.5*\ny +\n3"} {
		net := parse(t, "lnn 1; input x, y; neuron a { dendrite { "+sum+" >= 0 } }")
		assert.Equal(t, want, net.Defs[2].Expr, sum)
	}
}

func TestScorecard(t *testing.T) {
	net := parse(t, `lnn 1
input age, income missing 41000
input education in (School, Bachelors, Masters, PhD) missing other
neuron decline sum { base 0 }
neuron approve sum {
  base -120
  dendrite adds 95 { education in (Masters, PhD); age >= 30 }
  dendrite young adds -60 { age < 25; education not in (PhD) }
  dendrite adds 210 { income > 90000 }
  dendrite adds -35 { income is missing }
  dendrite adds -15 { income <= 20000 or missing; age in [25, 40] }
}`)
	for _, c := range []struct{ age, income, education, want float64 }{
		{30, 90000, 3, -25}, {30, 90000.01, 4, 185}, {24.9, 0, math.NaN(), -180}, {25, math.NaN(), 1, -170}, {24, 50000, 4, -120},
	} {
		_, scores := net.Evaluate([]float64{c.age, c.income, c.education})
		require.Equal(t, []float64{0, c.want}, scores, c)
	}
}

func TestNewWordsAreStillNames(t *testing.T) {
	net := parse(t, `lnn 1
input base, is, not, or missing 1, range[2], missing
neuron sum { dendrite adds { base - 1 >= 0; is >= 0; not in [0, 1]; or > 1 or missing } }
neuron adds sum { dendrite adds adds -1 { missing > 0 }; dendrite sum { range[1] < 2 } }`)
	require.Equal(t, []string{"sum", "adds"}, net.Classes())
	require.Equal(t, []ir.Join{ir.Min, ir.Sum}, []ir.Join{net.Neurons[0].Join, net.Neurons[1].Join})
	require.Equal(t, int32(-1), net.Neurons[1].Blocks[0].Weight)
}

func TestClassesOfRulesComeLast(t *testing.T) {
	const rules = "rule tier2 a { x > 2 }; rule tier1 b { x > 1 }; rule unpaid c { x > 0 }; rule tier2 { x > -1 }; otherwise paid\n"
	for statement, want := range map[string][]string{
		"":                      {"paid", "tier2", "tier1", "unpaid"},
		"classes unpaid, tier1": {"paid", "unpaid", "tier1", "tier2"},
		"outcomes pain":         {"paid", "pain", "tier2", "tier1", "unpaid"},
	} {
		net := parse(t, "lnn 1; input x\n"+rules+statement)
		require.Equal(t, want, net.Classes())
		requireRoundTrip(t, net)
	}
}
