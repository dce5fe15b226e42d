package plot

import (
	"image/color"
	"math"

	"github.com/lsnnc/lsnnc/ir"
)

var (
	paper    = color.RGBA{255, 255, 255, 255}
	ink      = color.RGBA{34, 38, 44, 255}
	faintInk = color.RGBA{98, 105, 115, 255}
	pencil   = color.RGBA{190, 195, 202, 255}
)

// palette starts with the colours of Okabe and Ito, which stay apart for colour-blind readers.
var palette = []color.RGBA{
	{0, 114, 178, 255}, {230, 159, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255},
	{213, 94, 0, 255}, {86, 180, 233, 255}, {120, 94, 240, 255}, {153, 153, 51, 255},
}

// colourOf is grey for the otherwise class, and for a label that the net does not have.
func colourOf(net *ir.Net, class int) color.RGBA {
	switch {
	case class == net.OtherwiseClass() || class == foreignLabel:
		return faintInk
	case class < len(palette):
		return palette[class]
	}
	// Steps of the golden ratio keep any run of hues well spread.
	wave := func(phase float64) uint8 {
		return uint8(128 + 95*math.Cos(2*math.Pi*(float64(class)*math.Phi+phase)))
	}
	return color.RGBA{wave(0), wave(1.0 / 3), wave(2.0 / 3), 255}
}

// tint mixes a share of a colour with white.
func tint(c color.RGBA, share float64) color.RGBA {
	mix := func(v uint8) uint8 { return 255 - uint8(share*float64(255-v)) }
	return color.RGBA{mix(c.R), mix(c.G), mix(c.B), 255}
}

// marker draws a row of data. Classes differ in shape as well as in colour.
func (p *Picture) marker(net *ir.Net, class int, at point, radius float64) {
	look := style{fill: colourOf(net, class), stroke: paper, width: radius / 6}
	switch class % 5 {
	case 0:
		p.circle(at, radius, look)
	case 1:
		p.shape(polygon(at, 1.3*radius, 4, 1.0/8), look)
	case 2:
		p.shape(polygon(at, 1.4*radius, 3, 0), look)
	case 3:
		p.shape(polygon(at, 1.3*radius, 4, 0), look)
	default:
		p.shape(polygon(at, 1.4*radius, 3, 0.5), look)
	}
}

// hatch shades a rectangle with diagonal lines.
func (p *Picture) hatch(corner point, width, height float64) {
	p.shape(rectangle(corner, corner.plus(width, height)), style{fill: tint(faintInk, 0.06)})
	var lines shape
	for d := 4.0; d < width+height; d += 7 {
		lines = append(lines, []point{corner.plus(min(d, width), max(0, d-width)), corner.plus(max(0, d-height), min(d, height))})
	}
	p.shape(lines, style{stroke: pencil, width: 0.6})
}
