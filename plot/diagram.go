package plot

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lsnnc/lsnnc/internal/plural"
	"github.com/lsnnc/lsnnc/ir"
)

// The measures of a diagram, in points.
const (
	columnWidth = 92
	levelWidth  = 54
	somaRadius  = 17
	nameRoom    = 170
)

// A diagram is a picture of a net's structure that is being drawn.
type diagram struct {
	*Picture
	*layout
	formulas formulas

	curved      bool    // axons curve to their sites, as there are few, and no second line for them to cross
	pitch       float64 // between lines
	left, right float64 // where the input layer starts and ends
	top         float64 // the centres of the input layer
	y           float64 // the next free line
}

// Diagram draws a net as the literature does: the input layer on top, and axons that end on the
// dendrites of each neuron, in a filled synapse if they excite and in a hollow one if they inhibit.
// Of a large net it draws the first few dendrites and the commonest sources, and counts the rest.
func Diagram(net *ir.Net, title string) (*Picture, error) {
	if err := net.Verify(); err != nil {
		return nil, err
	}
	d := &diagram{Picture: &Picture{}, layout: newLayout(net), formulas: formulas{net}, pitch: 28, y: margin + 7}
	if title != "" {
		d.y += 22
	}
	size := net.Size()
	summary := point{margin, d.y}
	d.top = d.y + 50
	d.y = d.top + 42
	if d.curved = d.complete && len(d.wired) == 1 && size.Synapses <= 12 && !slices.ContainsFunc(d.columns, func(c column) bool { return c.test }); d.curved {
		d.y, d.pitch = d.top+110, 64
	}
	d.left = margin + d.gutter()
	d.right = d.left + max(float64(len(d.columns))*columnWidth, 2*columnWidth)
	if d.showsPoints() {
		d.right += 2 * columnWidth
	}
	for _, root := range d.roots {
		d.arrange(root)
		d.y = max(d.y+8, root.y+2*somaRadius+8)
	}
	d.inputLayer()
	d.width = 520
	for _, root := range d.roots {
		d.branch(root)
		d.soma(root)
	}
	for _, l := range d.wired {
		d.synapses(l)
	}
	d.text(titlePen, title, point{margin, margin + 7}, left, d.width-2*margin)
	d.text(captionPen, d.summary(size), summary, left, d.width-2*margin)
	d.key()
	return d.Picture, nil
}

func (d *diagram) summary(size ir.Size) string {
	text := plural.Count(size.Inputs, "input") + ", "
	if size.Rules > 0 {
		text += plural.Count(size.Rules, "rule") + ", "
	}
	text += fmt.Sprintf("%s, %s, %s on %s", plural.Count(size.Neurons, "neuron"), plural.Count(size.Dendrites, "dendrite"),
		plural.Count(size.Synapses, "synapse"), plural.Count(size.Sites, "site"))
	if !d.complete {
		text += "; drawn in part"
	}
	return text
}

// gutter is the room on the left for counts of synapses that are not drawn.
func (d *diagram) gutter() (room float64) {
	for _, l := range d.wired {
		if l.unmarked > 0 {
			room = max(room, captionPen.width(unmarkedNote(l))+8)
		}
	}
	return math.Ceil(room)
}

func unmarkedNote(l *node) string { return fmt.Sprintf("%d more", l.unmarked) }

// arrange gives a node its height: that of its own synapses, or else the middle of its children's.
func (d *diagram) arrange(l *node) {
	first := d.y
	if len(l.Synapses) > 0 || len(l.Blocks) == 0 {
		d.y += d.pitch
	}
	for _, child := range l.children {
		d.arrange(child)
	}
	if len(l.omitted) > 0 {
		l.omittedY = d.y
		d.y += d.pitch
	}
	if l.y = (first + d.y - d.pitch) / 2; len(l.Synapses) > 0 {
		l.y = first
	}
}

// joint is where the members of a node on this level meet.
func (d *diagram) joint(level int, y float64) point {
	return point{d.right + 26 + float64(d.levels-1-level)*levelWidth, y}
}

// branch draws a node's lines, and those of the nodes below it.
func (d *diagram) branch(l *node) {
	fibre := style{stroke: ink, width: 1.5}
	joint := d.joint(l.level, l.y)
	join := func(y float64, look style) {
		from := d.joint(l.level+1, y)
		d.curve(from, from.plus(levelWidth*0.6, 0), joint.plus(-levelWidth*0.6, 0), joint, look)
	}
	if len(l.Synapses) > 0 {
		d.shape(line(point{d.left, l.y}, joint), fibre)
	}
	if len(l.omitted) > 0 {
		dashes := style{stroke: faintInk, width: 1, dashed: true}
		join(l.omittedY, dashes)
		end := d.joint(l.level+1, l.omittedY).plus(-4, 0)
		note := omittedNote(l)
		d.badge(captionPen, note, end.plus(-captionPen.width(note)/2, 0), style{fill: paper})
	}
	for _, child := range l.children {
		join(child.y, fibre)
		d.branch(child)
		at := d.joint(child.level, child.y)
		if l.level == 0 && !l.isRule {
			d.text(captionPen, child.Name, at.plus(0, -14), centre, 1.5*levelWidth)
		}
		text := operation(child)
		if child.Adds && text == "min" {
			text = ""
		}
		if child.Adds {
			text = strings.TrimSpace(text + " " + points(child.Weight))
		}
		if text != "" {
			look := style{fill: paper, stroke: ink, width: 0.8}
			if child.Inhibitory {
				look.fill = tint(faintInk, 0.25)
			}
			d.badge(smallPen, text, at, look)
		}
	}
}

func omittedNote(l *node) string {
	rest := ir.Net{Neurons: []ir.Neuron{{Block: ir.Block{Blocks: l.omitted}}}}
	noun := "more block"
	if l.level == 0 && !l.isRule {
		noun = "more dendrite"
	}
	return fmt.Sprintf("%s, %s", plural.Count(len(l.omitted), noun), plural.Count(rest.Size().Synapses, "synapse"))
}

// operation is what a node does with its members. One that only passes a value on has none.
func operation(l *node) (text string) {
	if l.Inhibitory {
		text = "−"
	}
	switch {
	case l.Join == ir.Sum:
		return text + "Σ"
	case len(l.Synapses)+len(l.Blocks) == 1:
		return text
	case l.IsMax():
		return text + "max"
	}
	return text + "min"
}

func points(weight int32) string { return minus(fmt.Sprintf("%+d", weight)) }

// soma draws the body of a neuron, or the square of a rule, with its class.
func (d *diagram) soma(root *node) {
	at, colour := d.joint(0, root.y), colourOf(d.net, root.class)
	look := style{fill: tint(colour, 0.3), stroke: colour, width: 1.5}
	name := shown(d.net.Classes()[root.class])
	if root.isRule {
		d.shape(polygon(at, 1.3*somaRadius, 4, 1.0/8), look)
		name = strings.TrimSpace("rule "+root.Name) + ": " + name
	} else {
		d.circle(at, somaRadius, look)
	}
	d.text(smallPen, operation(root), at, centre, 2*somaRadius)
	if root.Join == ir.Sum {
		d.text(smallPen, "base "+points(root.Weight), at.plus(0, somaRadius+8), centre, 2*levelWidth)
	}
	tip := at.plus(somaRadius+20, 0)
	d.shape(line(at.plus(somaRadius, 0), tip.plus(-4, 0)), style{stroke: ink, width: 1.2})
	d.shape(line(tip, tip.plus(-7, -3.5), tip.plus(-7, 3.5), tip), style{fill: ink})
	d.text(labelPen, name, tip.plus(6, 0), left, nameRoom)
	d.width = max(d.width, math.Ceil(tip.x+6+labelPen.reserve(name, nameRoom)+margin))
}

// key explains the synapses and the sources, and says what is missing.
func (d *diagram) key() {
	at := point{margin + siteRadius, d.y - d.pitch + 44}
	for _, entry := range []struct {
		excites bool
		text    string
	}{{true, "excites: source ≥ bound"}, {false, "inhibits: source ≤ bound"}} {
		d.site(at, entry.excites)
		d.text(captionPen, entry.text, at.plus(10, 0), left, nameRoom)
		at.x += 150
	}
	lines := d.definitions()
	if more := len(d.net.Roots()) - len(d.roots); more > 0 {
		lines = append(lines, fmt.Sprintf("Not drawn: %d more rules or neurons.", more))
	}
	if slices.ContainsFunc(d.roots, func(root *node) bool { return root.Join == ir.Sum }) {
		lines = append(lines, "Σ adds to its base the points of each dendrite whose synapses all pass.")
	}
	if d.net.Otherwise != nil {
		lines = append(lines, "When no neuron fires, the answer is "+shown(*d.net.Otherwise)+".")
	}
	d.caption(lines, point{margin, at.y + 18})
}
