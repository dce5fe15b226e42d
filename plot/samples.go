package plot

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lsnnc/lsnnc/internal/plural"
	"github.com/lsnnc/lsnnc/internal/split"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

// maxSamples keeps a picture of a large table readable, and its file small.
const maxSamples = 3000

// Sample offers one more row, with its label if there are any, and keeps only as many as are drawn.
func (o *Options) Sample(row []float64, label ...string) {
	if o.offered++; o.offered <= maxSamples {
		o.Rows, o.Labels = append(o.Rows, row...), append(o.Labels, label...)
		return
	}
	if r, taken := split.Reservoir(o.offered, maxSamples); taken {
		copy(o.Rows[r*len(row):], row)
		if len(label) > 0 {
			o.Labels[r] = label[0]
		}
	}
}

// sampled returns options with no more rows than are drawn.
func (o Options) sampled(inputs int) Options {
	if o.offered > 0 {
		return o
	}
	rows, labels := o.Rows, o.Labels
	o.Rows, o.Labels = nil, nil
	for r := range len(rows) / inputs {
		o.Sample(rows[r*inputs:][:inputs], labels[min(r, len(labels)):min(r+1, len(labels))]...)
	}
	return o
}

// foreignLabel is the class of a row whose label the net lacks, if it has no otherwise class.
const foreignLabel = math.MaxInt32

// A sample is a row of data that is drawn.
type sample struct {
	row   []float64 // with stand-ins for its gaps
	class int       // its label; for one that the net lacks, the otherwise class or foreignLabel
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
	options = options.sampled(len(inputs))
	data := &samples{total: options.offered, taken: len(options.Rows) / len(inputs), labelled: options.Labels != nil}
	numberOf := map[string]int{}
	for class, name := range net.Classes() {
		numberOf[name] = class
	}
	foreign := net.Definition().OtherwiseClass()
	if foreign == ir.Invalid {
		foreign = foreignLabel
	}
	for r := range data.taken {
		s := sample{row: slices.Clone(options.Rows[r*len(inputs):][:len(inputs)])}
		if s.class = net.Classify(s.row); s.class == ir.Invalid {
			continue
		}
		for i, in := range inputs {
			if net.Definition().IsMissing(i, s.row[i]) {
				s.row[i] = *in.StandIn
			}
		}
		if data.labelled {
			label, known := numberOf[options.Labels[r]]
			if !known {
				label = foreign
			}
			s.class, s.wrong = label, label != s.class
		}
		data.valid = append(data.valid, s)
	}
	// No class should lie on top of the others just because the file is sorted. Mistakes do.
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(data.valid), func(i, j int) { data.valid[i], data.valid[j] = data.valid[j], data.valid[i] })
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
		p := c.nearest(s.row)
		if p == nil {
			outside++
			continue
		}
		x, okX := p.x.locate(s.row, 2*random.Float64()-1)
		y, okY := p.y.locate(s.row, 2*random.Float64()-1)
		if !okX || !okY {
			outside++
			continue
		}
		if s.wrong {
			c.circle(p.at(x, y), 1.4*radius+1.3, ringStyle)
			data.anyWrong = true
		}
		c.marker(c.net, s.class, p.at(x, y), radius)
		seen[s.class] = true
	}

	if c.third.input != noInput {
		if slices.ContainsFunc(data.valid, c.betweenPanels) {
			notes = append(notes, "Each row is in the nearest panel, so its answer may differ from the region under it.")
		}
	} else if len(data.valid) > 0 && len(c.net.Inputs) > 2 {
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

func (c *chart) betweenPanels(s sample) bool {
	p := c.nearest(s.row)
	return p != nil && p.held[c.third.input] != s.row[c.third.input]
}

// legend lists the classes that the picture shows, and sets its width.
func (c *chart) legend(seen map[int]bool, data *samples) {
	const pitch, swatch, maxRoom = 20, 15, 170
	perColumn := int(c.bottomLeft.y-c.topRight.y) / pitch
	at, widest, entries := c.topRight.plus(16, swatch/2.0), 0.0, 0
	entry := func(text string, icon func(centre point)) {
		if entries++; entries > perColumn && entries%perColumn == 1 {
			at, widest = at.plus(swatch+18+widest, float64(-perColumn*pitch)), 0
		}
		icon(at.plus(swatch/2.0, 0))
		c.text(labelPen, text, at.plus(swatch+6, 0), left, maxRoom)
		widest = max(widest, labelPen.reserve(text, maxRoom))
		c.width = math.Ceil(at.x + swatch + 6 + widest + margin)
		at.y += pitch
	}
	names := c.net.Classes()
	classes := slices.Sorted(maps.Keys(seen))
	shownClasses := classes[:min(len(classes), 2*perColumn-2)]
	for _, class := range shownClasses {
		name, rejected := "another label", class == c.net.OtherwiseClass()
		if class != foreignLabel {
			name = shown(names[class])
		}
		if rejected {
			name = labelPen.fit(name, maxRoom-65) + " (otherwise)"
		}
		entry(name, func(centre point) {
			corner := centre.plus(-swatch/2.0, -swatch/2.0)
			look := style{stroke: pencil, width: 0.6}
			if rejected {
				c.hatch(corner, swatch, swatch)
			} else if class != foreignLabel {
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
