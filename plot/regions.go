package plot

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

// Options shape a picture of regions. The zero value chooses everything.
type Options struct {
	Title string

	// X and Y name the inputs on the axes. One that is empty becomes the input that tells most.
	X, Y           string
	XRange, YRange *ir.Interval

	// At holds other inputs, by name, at a number or a category. The rest are held at typical values.
	At map[string]string

	Rows   []float64 // data to draw on top, one row after another
	Labels []string  // each row's true class; without them, rows are drawn by the net's answer
}

// The plane's size in points.
const planeWidth, planeHeight = 480, 380

// A chart is a picture of regions that is being drawn.
type chart struct {
	*Picture
	*view
	net    *ir.Net
	corner point // of the plane, at its top left

	regionNames []regionName
}

// Regions draws the net's answers over a plane of two inputs. Where the net has more, the plane is
// a slice through them, and the picture says where.
func Regions(definition *ir.Net, options Options) (*Picture, error) {
	net, err := runtime.New(definition)
	if err != nil {
		return nil, err
	}
	n := len(definition.Inputs)
	if len(options.Rows)%n != 0 || options.Labels != nil && len(options.Labels) != len(options.Rows)/n {
		return nil, errors.New("the rows must have a value for each input, and a label each if any has one")
	}
	data := readSamples(net, options)
	v, err := newView(net, data.rows(), options)
	if err != nil {
		return nil, err
	}
	c := &chart{Picture: &Picture{}, view: v, net: definition, corner: point{0, margin}}
	if options.Title != "" {
		c.corner.y += 26
	}
	c.axes()
	c.text(titlePen, options.Title, point{c.corner.x, margin + 7}, left, planeWidth)
	seen := c.regions(net)
	var notes []string
	if len(seen) == 1 && seen[len(definition.Neurons)] && n > 2 {
		notes = append(notes, "This slice misses every neuron: hold the other inputs elsewhere to see one.")
	}
	notes = append(notes, c.samples(data, seen)...)
	for _, name := range c.regionNames {
		c.badge(labelPen, labelPen.fit(shown(definition.Neurons[name.class].Name), name.room), name.at, style{fill: paper})
	}
	c.shape(rectangle(c.at(0, 0), c.at(1, 1)), style{stroke: faintInk, width: 0.8})
	c.legend(seen, data)
	c.caption(append(c.heldNote(), notes...), c.at(0, 0).plus(0, 56))
	return c.Picture, nil
}

// at is the point at these shares of the axes.
func (c *chart) at(x, y float64) point { return c.corner.plus(x*planeWidth, (1-y)*planeHeight) }

// axes draws the ticks and names, and sets the plane's left edge.
func (c *chart) axes() {
	const mostRoom = 110
	look, tickPen := style{stroke: faintInk, width: 0.8}, captionPen
	room := 0.0
	for _, t := range c.y.ticks() {
		room = max(room, min(tickPen.width(t.label), mostRoom))
	}
	c.corner.x = math.Ceil(margin + 28 + room)
	for _, t := range c.y.ticks() {
		c.shape(line(c.at(0, t.share), c.at(0, t.share).plus(-4, 0)), look)
		c.text(tickPen, t.label, c.at(0, t.share).plus(-7, 0), right, mostRoom)
	}
	ticks, every := c.x.ticks(), 1
	for _, t := range ticks {
		if !c.x.banded() {
			every = max(every, 1+int(tickPen.width(t.label+"  ")*float64(len(ticks)+1)/planeWidth))
		}
	}
	for i, t := range ticks {
		c.shape(line(c.at(t.share, 0), c.at(t.share, 0).plus(0, 4)), look)
		if i%every == 0 {
			c.text(tickPen, t.label, c.at(t.share, 0).plus(0, 13), centre, float64(every*planeWidth/len(ticks)-3))
		}
	}
	if c.x.input != noInput {
		c.text(labelPen, shown(c.x.Name), c.at(0.5, 0).plus(0, 32), centre, planeWidth)
	}
	if c.y.input != noInput {
		c.upright(labelPen, shown(c.y.Name), point{margin + 6, c.at(0, 0.5).y}, planeHeight)
	}
}

// regions fills the plane, and returns the classes that it holds. Rejected space is hatched.
func (c *chart) regions(net *runtime.Net) (seen map[int]bool) {
	g := survey(net, c.view, int(surveyWork/float64(cost(c.net))))
	cellWidth, cellHeight := planeWidth/float64(g.columns), planeHeight/float64(g.rows)
	place := func(k cell) point { return c.corner.plus(float64(k.x)*cellWidth, float64(k.y)*cellHeight) }
	outlines := g.outlines()
	rejected := int32(len(c.net.Neurons))
	if outlines[rejected] != nil {
		c.hatch(c.corner, planeWidth, planeHeight)
	}
	seen = map[int]bool{}
	var borders shape
	for _, class := range slices.Sorted(maps.Keys(outlines)) {
		if seen[int(class)] = true; class == rejected {
			continue
		}
		var region shape
		for _, loop := range outlines[class] {
			run := make([]point, len(loop))
			for i, k := range loop {
				run[i] = place(k)
			}
			region = append(region, run)
		}
		c.shape(region, style{fill: tint(colourOf(c.net, int(class)), regionTint)})
		borders = append(borders, region...)
	}
	c.shape(borders, style{stroke: faintInk, width: 0.6})

	// Beyond a few classes, colours alone are too hard to match with the legend.
	if len(c.net.Neurons) > len(palette) {
		hearts := g.hearts()
		for _, class := range slices.Sorted(maps.Keys(hearts)) {
			if room := 2 * float64(hearts[class].depth) * cellWidth; class != rejected && room >= min(60, 8+labelPen.width(c.net.Neurons[class].Name)) {
				c.regionNames = append(c.regionNames, regionName{int(class), place(hearts[class].cell), room})
			}
		}
	}
	return seen
}

const regionTint = 0.24

// A regionName is written on top of the data.
type regionName struct {
	class int
	at    point
	room  float64
}

func (c *chart) heldNote() []string {
	var others []int
	for i := range c.net.Inputs {
		if i != c.x.input && i != c.y.input {
			others = append(others, i)
		}
	}
	note := ""
	for few := min(len(others), 8); few > 0; few-- {
		note = "Regions are for " + listed(len(others), few, func(k int) string {
			in := c.net.Inputs[others[k]]
			return fmt.Sprintf("%s = %s", captionPen.fit(shown(in.Name), 150), valueName(in, c.held[others[k]]))
		})
		if captionPen.width(note) <= c.width-c.corner.x-margin {
			break
		}
	}
	if note == "" {
		return nil
	}
	return []string{note}
}
