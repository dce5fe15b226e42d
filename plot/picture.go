// Package plot draws nets: [Regions] shows what a net answers over a plane of two inputs, and
// [Diagram] shows its neurons, dendrites and synapses. The same arguments give the same picture.
package plot

import (
	"bytes"
	"image/color"
	"image/png"
	"io"
	"math"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A Picture is a finished drawing.
type Picture struct {
	width, height float64
	steps         []func(vg.Canvas)
}

// WriteSVG writes the picture as SVG, in which names stay text.
func (p *Picture) WriteSVG(w io.Writer) error {
	canvas := vgsvg.New(vg.Length(p.width), vg.Length(p.height))
	p.draw(canvas)
	var svg bytes.Buffer
	if _, err := canvas.WriteTo(&svg); err != nil {
		return err
	}
	// Few viewers have the font, but Arial has the same widths. Text cannot hold a bare quote.
	const family = `style="font-family:Liberation Sans`
	_, err := w.Write(bytes.ReplaceAll(svg.Bytes(), []byte(family), []byte(family+",Arial,Helvetica,sans-serif")))
	return err
}

// WritePNG writes the picture as PNG, with two pixels to a point.
func (p *Picture) WritePNG(w io.Writer) error {
	canvas := vgimg.NewWith(vgimg.UseWH(vg.Length(p.width), vg.Length(p.height)), vgimg.UseDPI(144))
	p.draw(oneFont{canvas})
	return png.Encode(w, canvas.Image())
}

// oneFont is a canvas with no viewer to find other fonts. It draws a box for a character that its
// own lacks, where the name would else be blank.
type oneFont struct{ vg.Canvas }

func (c oneFont) FillString(face font.Face, at vg.Point, text string) {
	c.Canvas.FillString(face, at, strings.Map(func(r rune) rune {
		if glyph, _ := face.Face.GlyphIndex(nil, r); glyph == 0 {
			return '□'
		}
		return r
	}, text))
}

func (p *Picture) draw(c vg.Canvas) {
	c.SetColor(paper)
	c.Fill(p.path(rectangle(point{}, point{p.width, p.height})))
	for _, step := range p.steps {
		step(c)
	}
}

// A point is measured in points, from the top left corner.
type point struct{ x, y float64 }

func (a point) plus(dx, dy float64) point { return point{a.x + dx, a.y + dy} }

// A shape is one or more runs of straight lines. A run that ends where it began is closed.
type shape [][]point

func line(points ...point) shape { return shape{points} }

func rectangle(a, b point) shape { return line(a, point{b.x, a.y}, b, point{a.x, b.y}, a) }

// polygon is regular. Its first corner is turned from the top by a share of a full turn.
func polygon(centre point, radius float64, corners int, turn float64) shape {
	var run []point
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * (turn + float64(i)/float64(corners)))
		run = append(run, centre.plus(radius*sin, -radius*cos))
	}
	return shape{append(run, run[0])}
}

// place turns a point into the canvas's terms, once the picture's height is known.
func (p *Picture) place(a point) vg.Point {
	round := func(v float64) vg.Length { return vg.Length(math.Round(v*10) / 10) }
	return vg.Point{X: round(a.x), Y: round(p.height - a.y)}
}

func (p *Picture) path(s shape) (path vg.Path) {
	for _, run := range s {
		path.Move(p.place(run[0]))
		for _, a := range run[1 : len(run)-1] {
			path.Line(p.place(a))
		}
		if last := run[len(run)-1]; last == run[0] {
			path.Close()
		} else {
			path.Line(p.place(last))
		}
	}
	return path
}

// A style fills a figure, outlines it, or both.
type style struct {
	fill, stroke color.Color
	width        float64
	dashed       bool
}

func (p *Picture) paint(s style, path func() vg.Path) {
	p.steps = append(p.steps, func(c vg.Canvas) {
		path := path()
		if s.fill != nil {
			c.SetColor(s.fill)
			c.Fill(path)
		}
		if s.stroke == nil {
			return
		}
		c.SetColor(s.stroke)
		c.SetLineWidth(vg.Length(s.width))
		c.SetLineDash(nil, 0)
		if s.dashed {
			c.SetLineDash([]vg.Length{3, 3}, 0)
		}
		c.Stroke(path)
	})
}

func (p *Picture) shape(s shape, look style) {
	if len(s) > 0 {
		p.paint(look, func() vg.Path { return p.path(s) })
	}
}

func (p *Picture) circle(centre point, radius float64, look style) {
	p.paint(look, func() (path vg.Path) {
		path.Move(p.place(centre).Add(vg.Point{X: vg.Length(radius)}))
		path.Arc(p.place(centre), vg.Length(radius), 0, 2*math.Pi)
		path.Close()
		return path
	})
}

// curve is a cubic Bézier curve.
func (p *Picture) curve(from, control1, control2, to point, look style) {
	p.paint(look, func() (path vg.Path) {
		path.Move(p.place(from))
		path.CubeTo(p.place(control1), p.place(control2), p.place(to))
		return path
	})
}
