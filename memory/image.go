package memory

import (
	"fmt"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
)

// The numbers of channels of a picture.
const (
	grey = 1 + iota
	greyAlpha
	rgb
	rgbAlpha
)

// FromImages takes pictures of one size as patterns, in the order of their names. They get colour
// and transparency only if one of them needs it.
func FromImages(pictures map[string]image.Image) (*Patterns, error) {
	p := &Patterns{names: slices.Sorted(maps.Keys(pictures)), image: &ir.Image{Channels: grey}}
	var coloured, transparent bool
	for i, name := range p.names {
		picture := pictures[name]
		if size := picture.Bounds().Size(); i == 0 {
			p.image.Width, p.image.Height = size.X, size.Y
		} else if size.X != p.image.Width || size.Y != p.image.Height {
			return nil, fmt.Errorf("picture %q is %d×%d, but %q is %d×%d", name, size.X, size.Y, p.names[0], p.image.Width, p.image.Height)
		}
		eachPixel(picture, func(c color.NRGBA, exact bool) {
			coloured, transparent = coloured || c.R != c.G || c.G != c.B, transparent || c.A != 0xff
			if !exact {
				p.deep = name
			}
		})
	}
	if coloured {
		p.image.Channels = rgb
	}
	if transparent {
		p.image.Channels++
	}
	if err := checkSize(len(p.names), p.image.Width*p.image.Height*p.image.Channels); err != nil {
		return nil, err
	}
	for _, name := range p.names {
		p.rows = append(p.rows, pixels(pictures[name], p.image.Channels))
	}
	return p, nil
}

// eachPixel visits the pixels row by row, and says whether 8 bits hold each exactly.
func eachPixel(picture image.Image, visit func(c color.NRGBA, exact bool)) {
	bounds := picture.Bounds()
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			at := picture.At(x, y)
			switch c := at.(type) {
			case color.Gray:
				visit(color.NRGBA{c.Y, c.Y, c.Y, 0xff}, true)
			case color.Gray16, color.RGBA64, color.NRGBA64:
				d := color.NRGBA64Model.Convert(at).(color.NRGBA64)
				visit(color.NRGBA{uint8(d.R >> 8), uint8(d.G >> 8), uint8(d.B >> 8), uint8(d.A >> 8)}, d.R%257|d.G%257|d.B%257|d.A%257 == 0)
			default:
				visit(color.NRGBAModel.Convert(at).(color.NRGBA), true)
			}
		}
	}
}

// pixels lists a picture's values. Without a channel for transparency, it lies on white.
func pixels(picture image.Image, channels int) []float64 {
	values := make([]float64, 0, picture.Bounds().Dx()*picture.Bounds().Dy()*channels)
	hasAlpha := channels == greyAlpha || channels == rgbAlpha
	eachPixel(picture, func(c color.NRGBA, _ bool) {
		if !hasAlpha {
			onWhite := func(v uint8) uint8 { return uint8(255 - ((255-int(v))*int(c.A)+127)/255) }
			c.R, c.G, c.B = onWhite(c.R), onWhite(c.G), onWhite(c.B)
		}
		if channels < rgb {
			if c.R != c.G || c.G != c.B {
				c.R = color.GrayModel.Convert(color.RGBA{c.R, c.G, c.B, 0xff}).(color.Gray).Y
			}
			values = append(values, float64(c.R))
		} else {
			values = append(values, float64(c.R), float64(c.G), float64(c.B))
		}
		if hasAlpha {
			values = append(values, float64(c.A))
		}
	})
	return values
}

// Pixels returns a picture as a row for a memory whose keys have this shape.
func Pixels(picture image.Image, shape *ir.Image) ([]float64, error) {
	if size := picture.Bounds().Size(); size.X != shape.Width || size.Y != shape.Height {
		return nil, fmt.Errorf("the picture is %d×%d, but the memory's keys are %d×%d", size.X, size.Y, shape.Width, shape.Height)
	}
	return pixels(picture, shape.Channels), nil
}

// Picture returns the picture that a recalled pattern of this shape stands for.
func Picture(pattern []float64, shape *ir.Image) image.Image {
	values := make([]uint8, len(pattern))
	for i, value := range pattern {
		values[i] = uint8(math.RoundToEven(min(max(value, 0), 255)))
	}
	bounds := image.Rect(0, 0, shape.Width, shape.Height)
	if shape.Channels == grey {
		return &image.Gray{Pix: values, Stride: shape.Width, Rect: bounds}
	}
	picture := &image.NRGBA{Stride: 4 * shape.Width, Rect: bounds}
	for v := range slices.Chunk(values, shape.Channels) {
		switch shape.Channels {
		case greyAlpha:
			picture.Pix = append(picture.Pix, v[0], v[0], v[0], v[1])
		case rgb:
			picture.Pix = append(picture.Pix, v[0], v[1], v[2], 0xff)
		case rgbAlpha:
			picture.Pix = append(picture.Pix, v...)
		}
	}
	return picture
}
