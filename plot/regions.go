package plot

import (
	"errors"
	"fmt"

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

	offered int // to [Options.Sample]
}

// The size of the plane in points, alone and as one of several panels.
var planeSize, panelSize = point{480, 380}, point{260, 220}

// A chart is a picture of regions that is being drawn.
type chart struct {
	*Picture
	net    *ir.Net
	panels []*panel
	third  axis // the input in which the panels differ, if there are several

	topRight, bottomLeft point // of all the panels
}

// Regions draws the net's answers over a plane of two inputs. A net of three gets a panel for each
// of several values of the third. Where it has more, the plane is one slice, and the picture says where.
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
	c := &chart{Picture: &Picture{}, net: definition, third: v.third}
	views := []*view{v}
	if v.third.input != noInput {
		views = v.slices(net, data.rows(), v.third)
	}
	c.arrange(views, options.Title)
	seen := map[int]bool{}
	for _, p := range c.panels {
		p.regions(net, int(maxRasterWork/float64(cost(definition))/float64(len(views))), seen)
	}
	var notes []string
	if len(seen) == 1 && seen[definition.OtherwiseClass()] && n > 2 {
		notes = append(notes, "This slice misses every neuron: hold the other inputs elsewhere to see one.")
	}
	notes = append(notes, c.samples(data, seen)...)
	for _, p := range c.panels {
		p.finish()
	}
	c.legend(seen, data)
	c.caption(append(c.heldNote(), notes...), c.bottomLeft.plus(0, 56))
	return c.Picture, nil
}

// arrange lays out a panel for each view, with its axes, in one or two rows.
func (c *chart) arrange(views []*view, title string) {
	size, columns, at := planeSize, len(views), point{0, margin}
	if title != "" {
		at.y += 26
	}
	if c.third.input != noInput {
		at.y += 16
	}
	if len(views) > 1 {
		size = panelSize
	}
	if len(views) > 3 {
		columns = (len(views) + 1) / 2
	}
	for i, v := range views {
		if i > 0 && i%columns == 0 {
			at = point{0, at.y + size.y + 70}
		}
		p := &panel{Picture: c.Picture, view: v, net: c.net, corner: at, size: size}
		p.axes()
		if c.third.input != noInput {
			heading := labelPen.fit(shown(c.third.Name), size.x/2) + " = " + valueName(c.third.Input, v.held[c.third.input])
			c.text(labelPen, heading, p.at(0.5, 1).plus(0, -10), centre, size.x)
		}
		c.panels, at.x = append(c.panels, p), p.at(1, 1).x
	}
	first := c.panels[0].corner
	c.topRight, c.bottomLeft = c.panels[columns-1].at(1, 1), point{first.x, at.y + size.y}
	c.text(titlePen, title, point{first.x, margin + 7}, left, c.topRight.x-first.x)
}

func (c *chart) heldNote() []string {
	var others []int
	v := c.panels[0].view
	for i := range c.net.Inputs {
		if i != v.x.input && i != v.y.input && i != c.third.input {
			others = append(others, i)
		}
	}
	note := ""
	for few := min(len(others), 8); few > 0; few-- {
		note = "Regions are for " + listed(len(others), few, func(k int) string {
			in := c.net.Inputs[others[k]]
			return fmt.Sprintf("%s = %s", captionPen.fit(shown(in.Name), 150), valueName(in, v.held[others[k]]))
		})
		if captionPen.width(note) <= c.width-c.bottomLeft.x-margin {
			break
		}
	}
	if note == "" {
		return nil
	}
	return []string{note}
}
