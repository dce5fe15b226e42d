package plot

import (
	"maps"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

// A panel is one plane of a chart, with its axes.
type panel struct {
	*Picture
	*view
	net          *ir.Net
	corner, size point // the corner is at the top left

	regionNames []regionName
}

// at is the point at these shares of the axes.
func (p *panel) at(x, y float64) point { return p.corner.plus(x*p.size.x, (1-y)*p.size.y) }

// axes draws the ticks and names, and makes room for them at the plane's left edge.
func (p *panel) axes() {
	const maxRoom = 110
	look, tickPen := style{stroke: faintInk, width: 0.8}, captionPen
	room := 0.0
	for _, t := range p.y.ticks() {
		room = max(room, min(tickPen.width(t.label), maxRoom))
	}
	uprightAt := p.corner.x + margin + 6
	p.corner.x += math.Ceil(margin + 28 + room)
	for _, t := range p.y.ticks() {
		p.shape(line(p.at(0, t.share), p.at(0, t.share).plus(-4, 0)), look)
		p.text(tickPen, t.label, p.at(0, t.share).plus(-7, 0), right, maxRoom)
	}
	ticks, every := p.x.ticks(), 1
	for _, t := range ticks {
		if !p.x.banded() {
			every = max(every, 1+int(tickPen.width(t.label+"  ")*float64(len(ticks)+1)/p.size.x))
		}
	}
	for i, t := range ticks {
		p.shape(line(p.at(t.share, 0), p.at(t.share, 0).plus(0, 4)), look)
		if i%every == 0 {
			p.text(tickPen, t.label, p.at(t.share, 0).plus(0, 13), centre, float64(every)*p.size.x/float64(len(ticks))-3)
		}
	}
	if p.x.input != noInput {
		p.text(labelPen, shown(p.x.Name), p.at(0.5, 0).plus(0, 32), centre, p.size.x)
	}
	if p.y.input != noInput {
		p.upright(labelPen, shown(p.y.Name), point{uprightAt, p.at(0, 0.5).y}, p.size.y)
	}
}

// regions fills the plane, and adds the classes that it holds to seen. Rejected space is hatched.
func (p *panel) regions(net *runtime.Net, affordable int, seen map[int]bool) {
	g := rasterise(net, p.view, affordable)
	cellWidth, cellHeight := p.size.x/float64(g.columns), p.size.y/float64(g.rows)
	place := func(k cell) point { return p.corner.plus(float64(k.x)*cellWidth, float64(k.y)*cellHeight) }
	outlines := g.outlines()
	rejected := int32(p.net.OtherwiseClass())
	if p.net.Otherwise != nil && outlines[rejected] != nil {
		p.hatch(p.corner, p.size.x, p.size.y)
	}
	var borders shape
	for _, class := range slices.Sorted(maps.Keys(outlines)) {
		if class == ir.Invalid {
			continue
		}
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
		p.shape(region, style{fill: tint(colourOf(p.net, int(class)), regionTint)})
		borders = append(borders, region...)
	}
	p.shape(borders, style{stroke: faintInk, width: 0.6})
	segments := degenerateRegions(net, p.view, g, affordable)
	p.degenerate(segments)
	for _, s := range segments {
		seen[s.class] = true
	}

	// Beyond a few classes, colours alone are too hard to match with the legend.
	if names := p.net.Classes(); len(names) > len(palette) {
		labelPoints := g.labelPoints()
		for _, class := range slices.Sorted(maps.Keys(labelPoints)) {
			if room := 2 * float64(labelPoints[class].depth) * cellWidth; class != rejected && class != ir.Invalid && room >= min(60, 8+labelPen.width(names[class])) {
				p.regionNames = append(p.regionNames, regionName{names[class], place(labelPoints[class].cell), room})
			}
		}
	}
}

const regionTint = 0.24

// A regionName is written on top of the data.
type regionName struct {
	class string
	at    point
	room  float64
}

// finish draws what lies on top of the data.
func (p *panel) finish() {
	for _, name := range p.regionNames {
		p.badge(labelPen, labelPen.fit(shown(name.class), name.room), name.at, style{fill: paper})
	}
	p.shape(rectangle(p.at(0, 0), p.at(1, 1)), style{stroke: faintInk, width: 0.8})
}
