package memory

import (
	"math"
	"slices"
	"strconv"

	"github.com/lsnnc/lsnnc/ir"
)

// Salt-and-pepper noise takes a faint picture further from itself than other pictures lie, so no ball
// can both recall it and refuse them. But a pixel that turns black or white at random is, on average,
// as far from one value as from any other. The noise therefore cancels in a difference of distances:
// with a share p of the pixels hit,
//
//	d1(x, other) - d1(x, key) ≈ (1-p) · d1(key, other).
//
// A key whose ball is too small gets a second dendrite, which asks that x be within reach of such noise,
// and clearly nearer to the key than to a blank picture and to each rival. So no x fires two neurons.

// clearly is the share of d1(key, other) that the difference must reach. 20% noise leaves 0.8.
const clearly = 0.6

// A contrastBuilder adds those dendrites to a memory of pictures in d1.
type contrastBuilder struct {
	net    *ir.Net
	rule   radiusRule
	blanks map[[rgbAlpha]float64]ir.Ref // the distance to the blank picture of each colour
}

// add gives a neuron the second dendrite, and reports whether it could. It cannot for a blank key,
// or for one with too many rivals.
func (c *contrastBuilder) add(neuron int, shape keyShape, rivals []rival) bool {
	if c.rule.isBlank(shape) || len(rivals) > maxRivals {
		return false
	}
	own := c.toKey(neuron)
	synapses := []ir.Synapse{ir.AtMost(own, c.rule.noiseReach())}
	nearerThan := func(other ir.Ref, distance float64) {
		difference := c.net.Define("", ir.Linear{Terms: []ir.Term{{Coefficient: 1, Source: other}, {Coefficient: -1, Source: own}}})
		synapses = append(synapses, ir.AtLeast(difference, math.Ceil(clearly*distance)))
	}
	nearerThan(c.toBlank(shape.background, own), shape.flat*float64(c.rule.length))
	for _, r := range rivals {
		nearerThan(c.toKey(r.neuron), r.distance)
	}
	n := &c.net.Neurons[neuron]
	n.Join, n.Blocks = ir.Max, append(n.Blocks, ir.Block{Name: "contrast", Synapses: synapses})
	return true
}

// toKey returns the distance to a neuron's key, and names it so that a sum can use it.
func (c *contrastBuilder) toKey(neuron int) ir.Ref {
	distance := ball(c.net, neuron).Source
	c.net.Defs[distance].Name = "key" + strconv.Itoa(neuron+1)
	return distance
}

// toBlank returns the distance to a picture of one colour, over the same vector as toKey.
func (c *contrastBuilder) toBlank(colour [rgbAlpha]float64, toKey ir.Ref) ir.Ref {
	if _, ok := c.blanks[colour]; !ok {
		metric := c.net.Defs[toKey].Expr.(ir.Metric)
		metric.Point = point(slices.Repeat(colour[:c.rule.channels], c.rule.length/c.rule.channels))
		c.blanks[colour] = c.net.Define("blank"+strconv.Itoa(len(c.blanks)+1), metric)
	}
	return c.blanks[colour]
}
