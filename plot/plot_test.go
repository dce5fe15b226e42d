package plot_test

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/png"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/internal/netgen"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/plot"
)

func parse(t testing.TB, text string) *ir.Net {
	net, err := dsl.Parse("net.lnn", []byte("lnn 1\n"+text))
	require.NoError(t, err)
	return net
}

// texts requires a picture's SVG to be well formed, of harmless elements and finite numbers, and
// returns its texts.
func texts(t *testing.T, picture *plot.Picture) (all []string) {
	var svg bytes.Buffer
	require.NoError(t, picture.WriteSVG(&svg))
	require.False(t, bytes.Contains(svg.Bytes(), []byte("NaN")) || bytes.Contains(svg.Bytes(), []byte("Inf")))
	for decoder := xml.NewDecoder(&svg); ; {
		token, err := decoder.Token()
		if err == io.EOF {
			return all
		}
		require.NoError(t, err)
		switch token := token.(type) {
		case xml.StartElement:
			require.True(t, slices.Contains([]string{"svg", "g", "path", "text"}, token.Name.Local))
		case xml.CharData:
			if text := strings.TrimSpace(string(token)); text != "" {
				all = append(all, text)
			}
		}
	}
}

func regions(t *testing.T, net *ir.Net, options plot.Options) *plot.Picture {
	picture, err := plot.Regions(net, options)
	require.NoError(t, err)
	return picture
}

func diagram(t *testing.T, net *ir.Net, title string) *plot.Picture {
	picture, err := plot.Diagram(net, title)
	require.NoError(t, err)
	return picture
}

func TestNamesStayText(t *testing.T) {
	for name, want := range map[string]string{
		`<b>&"'</b>`: `<b>&"'</b>`, "]]><!--": "]]><!--", "&amp;%s": "&amp;%s", "名前": "名前",
		"a\nb\x00\xff\uffff": "a b\uFFFD\uFFFD\uFFFD",
	} {
		net := parse(t, strings.ReplaceAll("input @, y\nneuron @ { dendrite @ { @ >= 1; y >= 1 } }", "@", strconv.Quote(name)))
		times := func(picture *plot.Picture) int {
			return len(slices.DeleteFunc(texts(t, picture), func(text string) bool { return text != want }))
		}
		assert.Equal(t, 3, times(regions(t, net, plot.Options{Title: name})), "title, axis and legend")
		assert.Equal(t, 4, times(diagram(t, net, name)), "title, input, dendrite and neuron")
	}
}

func TestPNGShowsWhereACharacterIsMissing(t *testing.T) {
	drawn := func(title string) []byte {
		var file bytes.Buffer
		require.NoError(t, diagram(t, parse(t, slice), title).WritePNG(&file))
		return file.Bytes()
	}
	assert.True(t, bytes.Equal(drawn("□□"), drawn("名前")))
	assert.False(t, bytes.Equal(drawn("□□"), drawn(" ")))
}

// colouredBox bounds the pixels of the plane that have the first class's blue tint.
func colouredBox(t *testing.T, picture *plot.Picture) (box image.Rectangle, area int) {
	var file bytes.Buffer
	require.NoError(t, picture.WritePNG(&file))
	im, err := png.Decode(&file)
	require.NoError(t, err)
	for y := range im.Bounds().Dy() {
		for x := range 1095 { // left of the legend
			if r, _, b, _ := im.At(x, y).RGBA(); b > r+0x2000 {
				box, area = box.Union(image.Rect(x, y, x+1, y+1)), area+1
			}
		}
	}
	return box, area
}

func TestRegionsLieWhereTheNetSays(t *testing.T) {
	net := parse(t, `input x, y
neuron frame { dendrite { x in [0, 2]; y in [2, 4] }; inhibitory dendrite { d1((x, y), (1, 3)) <= 0.5 } }
otherwise none`)
	span := &ir.Interval{Lo: 0, Hi: 4}
	box, area := colouredBox(t, regions(t, net, plot.Options{XRange: span, YRange: span}))
	assert.InDelta(t, 480, box.Dx(), 4, "half the plane")
	assert.InDelta(t, 380, box.Dy(), 4, "half the plane")
	assert.Less(t, box.Min.X+box.Min.Y, 200, "at the top left")
	assert.InEpsilon(t, 480*380*3.5/4, area, 0.02, "less the hole")
}

const slice = `input noise, a, kind in (p, q), b missing 0
neuron yes { dendrite { a + b >= 1; noise >= -1000; kind[q] <= 0.5 } }
otherwise no`

func TestRegionsChooseAndNameTheirPlane(t *testing.T) {
	options := plot.Options{
		Rows:   []float64{7, 0, 1, 0, 8, 2, 1, 0, 9, 0, 1, 2, 9, 0, 1, math.NaN(), math.NaN(), 0, 1, 0},
		Labels: []string{"no", "yes", "no", "maybe", "no"},
	}
	assert.Subset(t, texts(t, regions(t, parse(t, slice), options)), []string{
		"a", "b", "yes", "no (otherwise)", "misclassified",
		"Regions are for noise = 8, kind = p", // the nearest accepted row, as the medians are rejected
		"Not drawn, as invalid: 1 row.",
	})
	options = plot.Options{X: "KIND", Y: "a", At: map[string]string{"noise": "3", "b": "-2.5"}}
	assert.Subset(t, texts(t, regions(t, parse(t, slice), options)), []string{"kind", "other", "p", "q", "Regions are for noise = 3, b = −2.5"})
}

func TestALabelWithNoNeuronIsWrongOnlyWhereANeuronAnswers(t *testing.T) {
	net := parse(t, "input x\nneuron a { dendrite { x >= 0 } }\notherwise other")
	assert.Contains(t, texts(t, regions(t, net, plot.Options{Rows: []float64{1}, Labels: []string{"b"}})), "misclassified")
	assert.NotContains(t, texts(t, regions(t, net, plot.Options{Rows: []float64{-1}, Labels: []string{"b"}})), "misclassified")
	net.Otherwise = nil
	assert.Subset(t, texts(t, regions(t, net, plot.Options{Rows: []float64{-1}, Labels: []string{"b"}})), []string{"another label", "misclassified"})
}

func TestRegionsWithoutDataShowTheClassesOfANetThatRejectsMuch(t *testing.T) {
	net := parse(t, `input a, b, c, d
neuron low { dendrite { a in [0, 9]; b in [0, 9]; c in [0, 1]; d in [0, 1] } }
neuron mid { dendrite { a in [0, 9]; b in [0, 9]; c in [19, 20]; d in [19, 20] } }
neuron top { dendrite { a in [0, 9]; b in [0, 9]; c in [39, 40]; d in [39, 40] } }
otherwise none`)
	assert.Subset(t, texts(t, regions(t, net, plot.Options{})), []string{"c", "d", "low", "mid", "top"})
}

func TestRegionsFindANetWithoutData(t *testing.T) {
	for _, dendrite := range []string{
		"x in [1e9, 2e9]; y in [-3e-200, -1e-200]",
		"x + y in [5000, 5002]; x - y in [99, 101]",
		"d1(bytes(40*x + 8*y - 9000, 37.5*y - 6*x + 500), (100, 100)) <= 30",
		"curve(x, (700, 0), (720, 1)) >= 0.5; 2*y + 50 in [0, 1]",
	} {
		net := parse(t, "input x, y\nneuron a { dendrite { "+dendrite+" } }\notherwise none")
		_, area := colouredBox(t, regions(t, net, plot.Options{}))
		assert.InDelta(t, 0.4, float64(area)/(960*760), 0.35, dendrite)
	}
}

const parity = "input x1, x2, x3\nneuron odd { dendrite { E1 >= 1; E2 <= 1; E3 <= 1; E4 >= -1 } }\notherwise even"

func TestThreeInputsGetPanels(t *testing.T) {
	assert.Subset(t, texts(t, regions(t, parse(t, parity), plot.Options{})), []string{"x3 = 0", "x3 = 0.5", "x3 = 1"})
	corners := []float64{0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 1, 0, 0, 1, 0, 1, 1, 1, 0, 1, 1, 1}
	all := texts(t, regions(t, parse(t, parity), plot.Options{Rows: corners}))
	assert.Subset(t, all, []string{"x3 = 0", "x3 = 1", "odd"})
	assert.NotContains(t, strings.Join(all, ""), "Not drawn")
}

func TestRegionsWithoutAreaAreDrawn(t *testing.T) {
	span := &ir.Interval{Lo: -1, Hi: 3}
	options := plot.Options{X: "x1", Y: "x2", XRange: span, YRange: span, At: map[string]string{"x3": "0"}}
	box, _ := colouredBox(t, regions(t, parse(t, parity), options))
	assert.InDelta(t, 960/4, box.Dx(), 12, "the segment from (0, 1) to (1, 0)")
	options.At = nil
	for _, dendrite := range []string{"x1 in [0.3, 0.3]; x2 in [2, 2]", "d1((x1, x2), (0.1, 0.7)) <= 0"} {
		box, _ = colouredBox(t, regions(t, parse(t, "input x1, x2\nneuron a { dendrite { "+dendrite+" } }\notherwise b"), options))
		assert.InDelta(t, 10, box.Dx(), 3, dendrite)
	}
}

func TestALongTableIsSampledEvenly(t *testing.T) {
	var options plot.Options
	for r := range 30_000 {
		options.Sample([]float64{float64(r)}, strconv.Itoa(r))
	}
	require.Len(t, options.Rows, 3000)
	var mean float64
	for r, value := range options.Rows {
		require.Equal(t, strconv.Itoa(int(value)), options.Labels[r])
		mean += value / 3000
	}
	assert.InDelta(t, 15_000, mean, 600)
	net := parse(t, "input x\nneuron a { dendrite { x >= 0 } }")
	assert.Contains(t, texts(t, regions(t, net, options)), "A sample of 3000 of the 30000 rows.")
}

func TestBadOptions(t *testing.T) {
	for want, options := range map[string]plot.Options{
		`no input "c"; it has "noise", "a"`: {X: "c"},
		"different inputs":                  {X: "a", Y: "a"},
		"both on an axis and held":          {X: "a", At: map[string]string{"a": "1"}},
		`no category "r"`:                   {At: map[string]string{"kind": "r"}},
		`takes a number`:                    {At: map[string]string{"a": "NaN"}},
		"every input is held":               {At: map[string]string{"noise": "1", "a": "1", "kind": "other", "b": "1"}},
		"from low to high":                  {X: "a", XRange: &ir.Interval{Lo: 1, Hi: 1}},
		"numeric input takes a range":       {X: "kind", XRange: &ir.Interval{Lo: 0, Hi: 1}},
		"a value for each input":            {Rows: []float64{1}},
	} {
		_, err := plot.Regions(parse(t, slice), options)
		assert.ErrorContains(t, err, want)
	}
}

func TestDiagramSharesSites(t *testing.T) {
	net := parse(t, "input x1, x2, x3\nneuron odd { dendrite { E1 >= 1; E2 <= 1; E3 <= 1; E4 >= -1 } }")
	all := texts(t, diagram(t, net, ""))
	assert.Subset(t, all, []string{"odd", "E3 = x1 − x2 + x3", "3 inputs, 1 neuron, 1 dendrite, 4 synapses on 3 sites"})
	assert.Equal(t, []string{"≥ 1", "≤ 1", "≥ −1"}, slices.DeleteFunc(all, func(text string) bool {
		return !strings.HasPrefix(text, "≥") && !strings.HasPrefix(text, "≤")
	}))
}

func TestDiagramSummarisesALargeNet(t *testing.T) {
	net := parse(t, "input x\nneuron a any {\n"+strings.Repeat("dendrite { x in [0, 1] }\n", 5000)+"}")
	all := texts(t, diagram(t, net, ""))
	assert.Contains(t, all, "4992 more dendrites, 9984 synapses")
	assert.Less(t, len(all), 50)
}

func TestEveryKindOfNetIsDrawn(t *testing.T) {
	for seed := range uint64(60) {
		net := netgen.Net(seed)
		assert.NotEmpty(t, texts(t, diagram(t, net, "")))
		if seed < 8 {
			assert.NotEmpty(t, texts(t, diagram(t, netgen.SumNet(seed), "")))
		}
		if seed < 12 {
			options := plot.Options{}
			if seed%3 == 0 {
				options.Rows = slices.Concat(netgen.Rows(seed, net, 50)...)
			}
			assert.NotEmpty(t, texts(t, regions(t, net, options)))
		}
	}
}

func TestTheEdgeOfTheLastCategoryIsNotOther(t *testing.T) {
	net := parse(t, `input c in (A, B), y
		neuron rare { dendrite { c in (other); y in [0, 1] } }
		otherwise usual`)
	box, _ := colouredBox(t, regions(t, net, plot.Options{X: "c", Y: "y"}))
	assert.Less(t, box.Max.X, 540)
}
