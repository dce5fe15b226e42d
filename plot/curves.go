package plot

import (
	"errors"
	"fmt"
	"strconv"
)

// ClassCurves show how one class is told from the rest. Each point is an x and a y, from 0 to 1.
type ClassCurves struct {
	Name            string
	AUC             float64
	ROC             [][2]float64 // false-positive rate and recall, by rising recall
	PrecisionRecall [][2]float64 // recall and precision, likewise
	Calibration     [][2]float64 // probability and frequency; empty for a net without probabilities
	Decision        [3]float64   // the net's own false-positive rate, recall and precision; NaN if unknown
}

const (
	curveSide  = 210
	curveInset = 46 // left of a panel, for its ticks and label
	curveTop   = margin + 22
)

// Curves draws ROC, precision–recall and calibration curves side by side, for the first few classes.
func Curves(classes []ClassCurves) (*Picture, error) {
	if len(classes) == 0 {
		return nil, errors.New("there is no curve to draw: that takes a class with a neuron, rows that have it, and rows that do not")
	}
	p := &Picture{}
	roc := p.curvePanel("ROC", "false-positive rate", "recall", true)
	precision := p.curvePanel("Precision–recall", "recall", "precision", false)
	var calibration func([2]float64) point
	if len(classes[0].Calibration) > 0 {
		calibration = p.curvePanel("Calibration", "probability", "frequency", true)
	}
	legend := point{margin + curveInset, curveTop + curveSide + 50}
	for i, class := range classes[:min(len(classes), len(palette))] {
		stroke, dot := style{stroke: palette[i], width: 1.5}, style{fill: palette[i], stroke: paper, width: 0.7}
		p.polyline(roc, append([][2]float64{{0, 0}}, class.ROC...), stroke)
		p.polyline(precision, stairs(class.PrecisionRecall), stroke)
		p.polyline(calibration, class.Calibration, stroke)
		for _, bin := range class.Calibration {
			p.circle(calibration(bin), 2.2, dot)
		}
		if d := class.Decision; d[2] >= 0 {
			p.circle(roc([2]float64{d[0], d[1]}), 4, dot)
			p.circle(precision([2]float64{d[1], d[2]}), 4, dot)
		}
		p.shape(line(legend, legend.plus(18, 0)), stroke)
		p.text(labelPen, fmt.Sprintf("%s, AUC %.4f", labelPen.fit(shown(class.Name), 300), class.AUC), legend.plus(24, 0), left, 400)
		legend.y += 16
	}
	notes := []string{"A large dot marks the net's own decision."}
	if len(classes) > len(palette) {
		notes = append(notes, "Classes that are not drawn: "+strconv.Itoa(len(classes)-len(palette))+".")
	}
	p.caption(notes, legend.plus(0, 4))
	return p, nil
}

// curvePanel widens the picture by a unit square, and returns where a point of it lies.
func (p *Picture) curvePanel(title, x, y string, diagonal bool) func([2]float64) point {
	corner := point{max(p.width, margin) + curveInset, curveTop}
	p.width = corner.x + curveSide + margin
	at := func(xy [2]float64) point { return corner.plus(curveSide*xy[0], curveSide*(1-xy[1])) }
	for tenths := 0; tenths <= 10; tenths += 2 {
		v := float64(tenths) / 10
		foot, side := at([2]float64{v, 0}), at([2]float64{0, v})
		p.shape(shape{{foot, foot.plus(0, -curveSide)}, {side, side.plus(curveSide, 0)}}, style{stroke: tint(pencil, 0.5), width: 0.5})
		p.text(captionPen, number(v), foot.plus(0, 10), centre, curveInset)
		p.text(captionPen, number(v), side.plus(-5, 0), right, curveInset)
	}
	if diagonal {
		p.polyline(at, [][2]float64{{0, 0}, {1, 1}}, style{stroke: faintInk, width: 0.7, dashed: true})
	}
	p.text(titlePen, title, corner.plus(curveSide/2, -16), centre, curveSide)
	p.text(labelPen, x, corner.plus(curveSide/2, curveSide+26), centre, curveSide)
	p.upright(labelPen, y, corner.plus(-32, curveSide/2), curveSide)
	return at
}

func (p *Picture) polyline(at func([2]float64) point, points [][2]float64, look style) {
	var run []point
	for _, xy := range points {
		run = append(run, at(xy))
	}
	if len(run) > 1 {
		p.shape(line(run...), look)
	}
}

// stairs holds each precision over the recall that it gains, as average precision does. A straight
// line between two points would promise more than any decision gives.
func stairs(points [][2]float64) (steps [][2]float64) {
	recall := 0.0
	for _, xy := range points {
		steps, recall = append(steps, [2]float64{recall, xy[1]}, xy), xy[0]
	}
	return steps
}
