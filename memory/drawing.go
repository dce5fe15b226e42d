package memory

import (
	"errors"
	"image"
	"math"

	"github.com/lsnnc/lsnnc/ir"
)

// A drawing is a picture of two tones. Its strokes are the pixels of the rarer.
type drawing struct {
	shape          ir.Image
	norm           ir.Norm
	channel        int     // in which the tones differ most
	stroke, ground float64 // the tones in that channel
	strokes        []int   // pixels
	distances      []uint8 // from each pixel to the nearest stroke, up to 255
}

// newDrawing splits the tones halfway, so that soft edges do no harm. Its error continues a
// sentence about the picture.
func newDrawing(values []float64, shape ir.Image, norm ir.Norm) (*drawing, error) {
	d := &drawing{shape: shape, norm: norm, distances: make([]uint8, len(values)/shape.Channels)}
	for channel := range shape.Channels {
		lo, hi := math.Inf(1), math.Inf(-1)
		for i := channel; i < len(values); i += shape.Channels {
			lo, hi = min(lo, values[i]), max(hi, values[i])
		}
		if hi-lo > d.stroke-d.ground {
			d.channel, d.stroke, d.ground = channel, hi, lo
		}
	}
	if d.stroke == d.ground {
		return nil, errors.New("is blank, so it has no strokes")
	}
	var light, dark []int
	halftones, middle := 0, (d.stroke+d.ground)/2
	for pixel := range d.distances {
		value := values[pixel*shape.Channels+d.channel]
		if value > middle {
			light = append(light, pixel)
		} else if value < middle {
			dark = append(dark, pixel)
		}
		if math.Abs(value-middle) < (d.stroke-d.ground)/4 {
			halftones++
		}
	}
	if halftones > len(d.distances)/4 {
		return nil, errors.New("has more than two tones, so its strokes cannot be told from its ground")
	}
	if d.strokes = light; len(dark) <= len(light) {
		d.strokes, d.stroke, d.ground = dark, d.ground, d.stroke
	}
	d.transform()
	return d, nil
}

// transform is the distance transform, by breadth-first search from the strokes.
func (d *drawing) transform() {
	for pixel := range d.distances {
		d.distances[pixel] = math.MaxUint8
	}
	queue, steps := append([]int(nil), d.strokes...), d.ball(1)
	for _, pixel := range queue {
		d.distances[pixel] = 0
	}
	for i := 0; i < len(queue); i++ {
		for _, step := range steps {
			if next, inside := d.moved(queue[i], step); inside && int(d.distances[queue[i]])+1 < int(d.distances[next]) {
				d.distances[next], queue = d.distances[queue[i]]+1, append(queue, next)
			}
		}
	}
}

func (d *drawing) moved(pixel int, step image.Point) (to int, inside bool) {
	at := image.Pt(pixel%d.shape.Width, pixel/d.shape.Width).Add(step)
	return at.Y*d.shape.Width + at.X, at.In(image.Rect(0, 0, d.shape.Width, d.shape.Height))
}

func (d *drawing) length(step image.Point) int {
	x, y := max(step.X, -step.X), max(step.Y, -step.Y)
	if d.norm == ir.D1 {
		return x + y
	}
	return max(x, y)
}

// ball lists the steps of at most this length.
func (d *drawing) ball(radius int) (steps []image.Point) {
	for y := -radius; y <= radius; y++ {
		for x := -radius; x <= radius; x++ {
			if d.length(image.Pt(x, y)) <= radius {
				steps = append(steps, image.Pt(x, y))
			}
		}
	}
	return steps
}

// hausdorff returns the distance between two drawings' strokes, or limit if that is less. Light
// strokes are never near dark ones.
func (d *drawing) hausdorff(other *drawing, limit int) (distance int) {
	if (d.stroke > d.ground) != (other.stroke > other.ground) {
		return limit
	}
	for _, pair := range [2][2]*drawing{{d, other}, {other, d}} {
		for _, pixel := range pair[0].strokes {
			if distance = max(distance, int(pair[1].distances[pixel])); distance >= limit {
				return limit
			}
		}
	}
	return distance
}
