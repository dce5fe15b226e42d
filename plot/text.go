package plot

import (
	"image/color"
	"math"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/text/width"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

var typeface = sync.OnceValue(func() *opentype.Font {
	parsed, err := opentype.Parse(liberationsansregular.TTF)
	if err != nil {
		panic(err) // the font is part of the program
	}
	return parsed
})

// An anchor is the share of a text's width that lies before its position.
type anchor float64

const (
	left   anchor = 0
	centre anchor = 0.5
	right  anchor = 1
)

// A pen writes text.
type pen struct {
	size   float64
	colour color.Color
}

var (
	titlePen   = pen{14, ink}
	labelPen   = pen{11, ink}
	captionPen = pen{9.5, faintInk}
	smallPen   = pen{8.5, ink}
)

func (n pen) face() font.Face {
	return font.Face{Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: vg.Length(n.size)}, Face: typeface()}
}

// width allows a full square for each East Asian character, which a viewer takes from another font.
func (n pen) width(text string) float64 {
	face, wide := n.face(), 0.0
	narrow := strings.Map(func(r rune) rune {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			wide++
			return -1
		}
		return r
	}, text)
	return face.Width(narrow).Points() + wide*n.size
}

// fit makes any text safe to show, and cuts it to a width.
func (n pen) fit(text string, room float64) string {
	const longest = 300
	var runes []rune
	for _, r := range text {
		if unicode.IsSpace(r) {
			r = ' '
		} else if !unicode.IsPrint(r) {
			r = unicode.ReplacementChar
		}
		if runes = append(runes, r); len(runes) == longest {
			break
		}
	}
	if n.width(string(runes)) <= room {
		return string(runes)
	}
	for len(runes) > 0 && n.width(string(runes)+"…") > room {
		runes = runes[:len(runes)-1]
	}
	return string(runes) + "…"
}

// reserve is the width to keep free for a text, which a viewer may set in a wider font.
func (n pen) reserve(text string, room float64) float64 { return 1.15 * n.width(n.fit(text, room)) }

// text writes a line of at most the given width, centred on at.y.
func (p *Picture) text(n pen, text string, at point, align anchor, room float64) {
	if text = n.fit(text, room); text == "" {
		return
	}
	start := at.plus(-float64(align)*n.width(text), 0.35*n.size)
	p.steps = append(p.steps, func(c vg.Canvas) {
		c.SetColor(n.colour)
		c.FillString(n.face(), p.place(start), text)
	})
}

// badge writes a short text in a box.
func (p *Picture) badge(n pen, text string, at point, look style) {
	half := point{n.width(text)/2 + 4, n.size/2 + 2.5}
	p.shape(rectangle(at.plus(-half.x, -half.y), at.plus(half.x, half.y)), look)
	p.text(n, text, at, centre, 2*half.x)
}

// upright writes a line that reads upwards, centred on a point.
func (p *Picture) upright(n pen, text string, at point, room float64) {
	text = n.fit(text, room)
	p.steps = append(p.steps, func(c vg.Canvas) {
		c.Push()
		c.Translate(p.place(at.plus(0.35*n.size, n.width(text)/2)))
		c.Rotate(math.Pi / 2)
		c.SetColor(n.colour)
		c.FillString(n.face(), vg.Point{}, text)
		c.Pop()
	})
}

// caption writes lines of small print from a point downwards, and makes the picture end below them.
func (p *Picture) caption(lines []string, at point) {
	for _, text := range lines {
		p.text(captionPen, text, at, left, p.width-at.x-margin)
		at.y += 14
	}
	p.height = math.Ceil(at.y + margin - 10)
}

// margin is the empty space around a picture.
const margin = 16

// number writes a value to a few digits.
func number(x float64) string {
	if size := math.Abs(x); size >= 1000 && size < 1e7 {
		return minus(strconv.FormatFloat(x, 'f', 0, 64))
	}
	return minus(strconv.FormatFloat(x+0, 'g', 4, 64))
}

func minus(text string) string {
	text = strings.NewReplacer("+Inf", "∞", "Inf", "∞", "e+0", "e", "e+", "e", "e-0", "e-").Replace(text)
	return strings.ReplaceAll(text, "-", "−")
}

// shown is a name as a picture gives it, where an empty one would not be seen.
func shown(name string) string {
	if strings.TrimSpace(name) == "" {
		return strconv.Quote(name)
	}
	return name
}

// listed joins the first few of n items, and counts the rest.
func listed(n, few int, item func(i int) string) string {
	var parts []string
	for i := range min(n, few) {
		parts = append(parts, item(i))
	}
	if n > few {
		parts = append(parts, "… "+strconv.Itoa(n-few)+" more")
	}
	return strings.Join(parts, ", ")
}
