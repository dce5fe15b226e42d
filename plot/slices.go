package plot

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

// maxPanels is how many slices a net of three inputs gets at most.
const maxPanels = 6

// slices returns a view for each of a few values of the third input.
func (v *view) slices(net *runtime.Net, rows [][]float64, third axis) (views []*view) {
	for _, value := range v.levels(net, rows, third) {
		slice := *v
		slice.held = slices.Clone(v.held)
		slice.held[third.input] = value
		views = append(views, &slice)
	}
	return views
}

// levels chooses those values: all that occur if they are few, and else some that are evenly spread.
func (v *view) levels(net *runtime.Net, rows [][]float64, third axis) []float64 {
	var values []float64
	for _, row := range rows {
		values = append(values, row[third.input])
	}
	if len(rows) == 0 && third.Categorical() {
		for code := range len(third.Categories) + 1 {
			values = append(values, float64(code))
		}
	} else if len(rows) == 0 {
		values = v.vertexLevels(net, third)
	}
	slices.Sort(values)
	switch distinct := slices.Compact(slices.Clone(values)); {
	case len(distinct) > 0 && len(distinct) <= maxPanels:
		return distinct
	case third.Categorical():
		return commonest(values, maxPanels)
	case len(rows) == 0:
		width := third.span.Hi - third.span.Lo
		return []float64{third.span.Lo + 0.2*width, third.span.Lo + 0.4*width, third.span.Lo + 0.6*width, third.span.Lo + 0.8*width}
	}
	n := len(values)
	return slices.Compact([]float64{values[n/8], values[3*n/8], values[5*n/8], values[7*n/8]})
}

// vertexLevels returns the values of the third input at the corners of a small net's regions, and
// halfway between them. A slice there can have no area, and any other would miss the corner.
func (v *view) vertexLevels(net *runtime.Net, third axis) (levels []float64) {
	const maxPlanes = 30
	planes := faces(net.Definition(), v.held, [3]int{v.x.input, v.y.input, third.input}, maxPlanes)
	row := slices.Clone(v.held)
	for i := range planes {
		for j := range i {
			for k := range j {
				p := vertex(planes[i], planes[j], planes[k])
				v.x.put(row, p.X)
				v.y.put(row, p.Y)
				if third.put(row, p.Z+0); math.Abs(p.X+p.Y+p.Z) <= ir.MaxMagnitude && accepts(net, row) {
					levels = append(levels, p.Z+0)
				}
			}
		}
	}
	slices.Sort(levels)
	if levels = slices.Compact(levels); len(levels) < 2 {
		return nil
	}
	for i := range len(levels) - 1 {
		levels = append(levels, (levels[i]+levels[i+1])/2)
	}
	return levels
}

// nearest returns the panel whose slice is nearest to a row, or nil if none has its category.
func (c *chart) nearest(row []float64) *panel {
	if c.third.input == noInput {
		return c.panels[0]
	}
	distance := func(p *panel) float64 { return math.Abs(p.held[c.third.input] - row[c.third.input]) }
	best := c.panels[0]
	for _, p := range c.panels {
		if distance(p) < distance(best) {
			best = p
		}
	}
	if c.third.Categorical() && distance(best) > 0 {
		return nil
	}
	return best
}
