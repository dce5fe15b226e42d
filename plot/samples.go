package plot

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lsnnc/lsnnc/internal/plural"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

// mostSamples keeps a picture of a large table readable, and its file small.
const mostSamples = 3000

// A sample is a row of data that is drawn.
type sample struct {
	row   []float64 // with stand-ins for its gaps
	class int       // its label; for one that the net lacks, the otherwise class or the place where that would be
	wrong bool      // the net, seeing all its inputs, answers otherwise
}

type samples struct {
	valid        []sample
	total, taken int
	labelled     bool
	anyWrong     bool // among those drawn
}

func readSamples(net *runtime.Net, options Options) *samples {
	inputs := net.Definition().Inputs
	data := &samples{total: len(options.Rows) / len(inputs), labelled: options.Labels != nil}
	numberOf := map[string]int{}
	for class, name := range net.Classes() {
		numberOf[name] = class
	}
	random := rand.New(rand.NewPCG(1, 1))
	for r := range data.total {
		// Selection sampling, which unlike every k-th row is blind to any period in the file.
		if random.IntN(data.total-r) >= mostSamples-data.taken {
			continue
		}
		data.taken++
		s := sample{row: slices.Clone(options.Rows[r*len(inputs):][:len(inputs)])}
		if s.class = net.Classify(s.row); s.class == ir.Invalid {
			continue
		}
		for i, in := range inputs {
			if math.IsNaN(s.row[i]) {
				s.row[i] = *in.StandIn
			}
		}
		if data.labelled {
			label, known := numberOf[options.Labels[r]]
			if !known {
				label = net.NumNeurons()
			}
			s.class, s.wrong = label, label != s.class
		}
		data.valid = append(data.valid, s)
	}
	// No class should lie on top of the others just because the file is sorted. Mistakes do.
	random.Shuffle(len(data.valid), func(i, j int) { data.valid[i], data.valid[j] = data.valid[j], data.valid[i] })
	right := slices.DeleteFunc(slices.Clone(data.valid), func(s sample) bool { return s.wrong })
	data.valid = append(right, slices.DeleteFunc(data.valid, func(s sample) bool { return !s.wrong })...)
	return data
}

func (data *samples) rows() (rows [][]float64) {
	for _, s := range data.valid {
		rows = append(rows, s.row)
	}
	return rows
}

var ringStyle = style{fill: paper, stroke: ink, width: 0.8}

// samples draws the data, adds its classes to seen, and returns notes on what it left out.
func (c *chart) samples(data *samples, seen map[int]bool) (notes []string) {
	radius := min(3.4, max(1.7, 60/math.Sqrt(float64(len(data.valid)))))
	random := rand.New(rand.NewPCG(2, 2))
	outside := 0
	for _, s := range data.valid {
		x, okX := c.x.locate(s.row, 2*random.Float64()-1)
		y, okY := c.y.locate(s.row, 2*random.Float64()-1)
		if !okX || !okY {
			outside++
			continue
		}
		if s.wrong {
			c.circle(c.at(x, y), 1.4*radius+1.3, ringStyle)
			data.anyWrong = true
		}
		c.marker(c.net, s.class, c.at(x, y), radius)
		seen[s.class] = true
	}

	if len(data.valid) > 0 && len(c.net.Inputs) > 2 {
		notes = append(notes, "Each row has its own values of those inputs, so its answer may differ from the region under it.")
	}
	if len(data.valid) > 0 && !data.labelled {
		notes = append(notes, "The rows have no labels, and are drawn by the net's answer.")
	}
	if data.taken < data.total {
		notes = append(notes, fmt.Sprintf("A sample of %d of the %d rows.", data.taken, data.total))
	}
	if outside > 0 {
		notes = append(notes, "Not drawn, as beyond the axes: "+plural.Count(outside, "row")+".")
	}
	if invalid := data.taken - len(data.valid); invalid > 0 {
		notes = append(notes, "Not drawn, as invalid: "+plural.Count(invalid, "row")+".")
	}
	return notes
}

// legend lists the classes that the picture shows, and sets its width.
func (c *chart) legend(seen map[int]bool, data *samples) {
	const pitch, swatch, mostRoom, perColumn = 20, 15, 170, planeHeight / 20
	at, widest, entries := c.at(1, 1).plus(16, swatch/2.0), 0.0, 0
	entry := func(text string, icon func(centre point)) {
		if entries++; entries > perColumn && entries%perColumn == 1 {
			at, widest = at.plus(swatch+18+widest, -perColumn*pitch), 0
		}
		icon(at.plus(swatch/2.0, 0))
		c.text(labelPen, text, at.plus(swatch+6, 0), left, mostRoom)
		widest = max(widest, labelPen.reserve(text, mostRoom))
		c.width = math.Ceil(at.x + swatch + 6 + widest + margin)
		at.y += pitch
	}
	names := append(c.net.Classes(), "another label")
	classes := slices.Sorted(maps.Keys(seen))
	shownClasses := classes[:min(len(classes), 2*perColumn-2)]
	for _, class := range shownClasses {
		name, rejected := shown(names[class]), c.net.Otherwise != nil && class == len(c.net.Neurons)
		if rejected {
			name = labelPen.fit(name, mostRoom-65) + " (otherwise)"
		}
		entry(name, func(centre point) {
			corner := centre.plus(-swatch/2.0, -swatch/2.0)
			look := style{stroke: pencil, width: 0.6}
			if rejected {
				c.hatch(corner, swatch, swatch)
			} else if class < len(c.net.Neurons) {
				look.fill = tint(colourOf(c.net, class), regionTint)
			}
			c.shape(rectangle(corner, corner.plus(swatch, swatch)), look)
			if len(data.valid) > 0 {
				c.marker(c.net, class, centre, 3.4)
			}
		})
	}
	if more := len(classes) - len(shownClasses); more > 0 {
		entry(fmt.Sprintf("… %d more", more), func(point) {})
	}
	if data.anyWrong {
		entry("misclassified", func(centre point) { c.circle(centre, 6, ringStyle) })
	}
}
