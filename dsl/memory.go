package dsl

import (
	"github.com/lsnnc/lsnnc/dsl/internal/source"
	"github.com/lsnnc/lsnnc/dsl/internal/syntax"
	"github.com/lsnnc/lsnnc/ir"
)

// recalled is a neuron's recall statement.
type recalled struct {
	at     source.Span // the neuron's name, until the statement is seen
	given  bool
	values []float64
}

func (c *checker) declareOutputs(outputs *syntax.Items[syntax.Reference]) {
	if c.net.Memory == nil {
		c.net.Memory = &ir.Memory{}
	}
	memory := c.net.Memory
	add := func(name string, at source.Span) {
		if earlier, ok := c.outputs[name]; ok {
			c.redeclared("the output "+source.Cite(name), at, earlier)
		}
		c.outputs[name], memory.Outputs = at, append(memory.Outputs, name)
	}
	for r := range outputs.All() {
		name, at := mentionOf(&r.Name).name, r.Name.At
		switch length := c.arrayLength(r); {
		case !c.hasRoom(len(memory.Outputs)+max(1, length), "outputs", at):
		case length == 0:
			add(name, at)
		default:
			memory.Arrays = append(memory.Arrays, ir.Array{Name: name, First: len(memory.Outputs), Len: length})
			for i := range length {
				add(ir.ElementName(name, i), at)
			}
		}
	}
}

var imageStatements = [2]string{"image input", "image output"}

func (c *checker) image(at source.Span, im *syntax.Image) {
	shape := &ir.Image{
		Width:    c.whole(&im.Width, 1, ir.MaxInputs, "the width"),
		Height:   c.whole(&im.Height, 1, ir.MaxInputs, "the height"),
		Channels: 1,
	}
	if im.Channels != nil {
		shape.Channels = c.whole(im.Channels, 1, 4, "the number of channels")
	}
	side := 0
	if im.Output {
		side = 1
	}
	if c.once(imageStatements[side], at) {
		c.images[side] = shape
	}
}

func (c *checker) recall(keyword source.Span, list *syntax.List[syntax.Number], owner *syntax.Head) {
	var values []float64
	if c.net.Memory != nil && owner.Keyword == syntax.Neuron {
		values = make([]float64, 0, min(len(c.net.Memory.Outputs), list.At.End-list.At.Start))
	}
	for n := range list.All() {
		values = append(values, c.moderate(n, "a recalled value"))
	}
	if owner.Keyword != syntax.Neuron {
		c.Errorf(keyword, "recall stands directly inside a neuron")
		return
	}
	r := &c.recalls[len(c.recalls)-1]
	if r.given {
		c.redeclared("recall", keyword, r.at)
	}
	*r = recalled{keyword, true, values}
}

func (c *checker) finishMemory() {
	memory, outputs := c.net.Memory, 0
	if memory != nil {
		memory.KeyImage, memory.ValueImage, outputs = c.images[0], c.images[1], len(memory.Outputs)
	}
	const noOutputs = `this belongs to a memory, which declares its outputs, as in "output a, b"`
	for side, values := range [2]int{len(c.net.Inputs), outputs} {
		switch im, at := c.images[side], c.seen[imageStatements[side]]; {
		case im == nil:
		case memory == nil:
			c.Errorf(at, noOutputs)
		case int64(im.Width)*int64(im.Height)*int64(im.Channels) != int64(values):
			c.Errorf(at, "width × height × channels must be %d, the number of %ss", values, imageStatements[side][len("image "):])
		}
	}
	for i, r := range c.recalls {
		switch {
		case memory == nil && r.given:
			c.Errorf(r.at, noOutputs)
		case memory != nil && !r.given:
			c.Errorf(r.at, "each neuron of a memory needs a recall (…), with one value for each output")
		case len(r.values) != outputs:
			c.Errorf(r.at, "this recalls %s, but the memory has %s", count(len(r.values), "value", "values"), count(outputs, "output", "outputs"))
		}
		c.net.Neurons[i].Recall = r.values
	}
}
