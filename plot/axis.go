package plot

import (
	"math"
	"strconv"

	"github.com/lsnnc/lsnnc/ir"
)

// An axis lays one input along a side of the plane. A categorical input gets a band for each
// category. A net of one input leaves its second axis without any.
type axis struct {
	input int
	ir.Input
	span ir.Interval
}

const noInput = -1

// banded reports whether a value covers a stretch of the axis, over which its rows are scattered.
func (a axis) banded() bool { return a.input == noInput || a.Categorical() }

// set puts into a row the value at a share of the way along the axis.
func (a axis) set(row []float64, share float64) {
	a.put(row, a.span.Lo+float64(share*(a.span.Hi-a.span.Lo)))
}

func (a axis) put(row []float64, value float64) {
	if a.input == noInput {
		return
	}
	if a.Categorical() {
		value = min(math.Round(value), float64(len(a.Categories))) // the far edge is still the last band
	}
	row[a.input] = value
}

// share is how far along the axis a value lies.
func (a axis) share(value float64) float64 { return (value - a.span.Lo) / (a.span.Hi - a.span.Lo) }

// locate places a row. Scatter, from -1 to 1, moves it within its band.
func (a axis) locate(row []float64, scatter float64) (share float64, ok bool) {
	value := 0.0
	if a.input != noInput {
		value = row[a.input]
	}
	if a.banded() {
		value += 0.35 * scatter
	}
	share = a.share(value)
	return share, share >= 0 && share <= 1
}

type tick struct {
	share float64
	label string
}

func (a axis) ticks() (ticks []tick) {
	const maxCategories = 16
	switch {
	case a.input == noInput:
		return nil
	case a.Categorical():
		for code := 0; code <= len(a.Categories); code += 1 + len(a.Categories)/maxCategories {
			ticks = append(ticks, tick{a.share(float64(code)), valueName(a.Input, float64(code))})
		}
		return ticks
	}
	// The step is 1, 2 or 5 times a power of ten, and gives four to ten ticks.
	rough := (a.span.Hi - a.span.Lo) / 9
	power := int(math.Floor(math.Log10(rough)))
	step := math.Pow10(power)
	for _, factor := range []float64{2, 5, 10} {
		if step < rough {
			step = factor * math.Pow10(power)
			power += int(factor) / 10
		}
	}
	size := max(math.Abs(a.span.Lo), math.Abs(a.span.Hi))
	for i, first := 0.0, math.Ceil(a.span.Lo/step); i <= 10 && (first+i)*step <= a.span.Hi; i++ {
		value := (first + i) * step
		label := strconv.FormatFloat(value, 'f', max(0, -power), 64)
		if size >= 1e7 || size < 1e-3 {
			label = strconv.FormatFloat(value, 'g', 2+int(math.Log10(size))-power, 64)
		}
		ticks = append(ticks, tick{a.share(value), minus(label)})
	}
	return ticks
}

func valueName(in ir.Input, value float64) string {
	if in.Categorical() {
		return shown(in.Category(in.Code(value)))
	}
	return number(value)
}
