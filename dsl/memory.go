package dsl

import "github.com/lsnnc/lsnnc/ir"

// recalled is a neuron's recall statement.
type recalled struct {
	at     token // the neuron's name, until the statement is seen
	given  bool
	values []float64
}

func (c *checker) declareOutputs(items token) {
	if c.net.Memory == nil {
		c.net.Memory = &ir.Memory{}
	}
	memory := c.net.Memory
	add := func(name string, at token) {
		if earlier, ok := c.outputs[name]; ok {
			c.redeclared("the output "+cite(name), at, earlier)
		}
		c.outputs[name], memory.Outputs = at, append(memory.Outputs, name)
	}
	var ph phrase
	for s := within(c.text, items); c.nextItem(&s, &ph); {
		r := c.references.parse(c.parser, &ph)
		if r == nil {
			continue
		}
		name, at := c.nameOf(&ph, &r.Name)
		switch length := c.arrayLength(&ph, r); {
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

func (c *checker) image(ph *phrase, im *image) {
	shape := &ir.Image{
		Width:    c.whole(ph.at(im.Width), 1, ir.MaxInputs, "the width"),
		Height:   c.whole(ph.at(im.Height), 1, ir.MaxInputs, "the height"),
		Channels: 1,
	}
	if im.Channels != nil {
		shape.Channels = c.whole(ph.at(im.Channels), 1, 4, "the number of channels")
	}
	side := 0
	if im.Output {
		side = 1
	}
	if c.once(imageStatements[side], ph.whole()) {
		c.images[side] = shape
	}
}

func (c *checker) recall(keyword, list, owner token) {
	var values []float64
	if c.net.Memory != nil && owner.kind == wordNeuron {
		values = make([]float64, 0, min(len(c.net.Memory.Outputs), list.end-list.start))
	}
	var item phrase
	for s := within(c.text, list); c.nextItem(&s, &item); {
		if n := c.numbers.parse(c.parser, &item); n != nil {
			values = append(values, c.moderate(&item, n, "a recalled value"))
		}
	}
	if owner.kind != wordNeuron {
		c.errorf(keyword, "recall stands directly inside a neuron")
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
			c.errorf(at, noOutputs)
		case int64(im.Width)*int64(im.Height)*int64(im.Channels) != int64(values):
			c.errorf(at, "width × height × channels must be %d, the number of %ss", values, imageStatements[side][len("image "):])
		}
	}
	for i, r := range c.recalls {
		switch {
		case memory == nil && r.given:
			c.errorf(r.at, noOutputs)
		case memory != nil && !r.given:
			c.errorf(r.at, "each neuron of a memory needs a recall (…), with one value for each output")
		case len(r.values) != outputs:
			c.errorf(r.at, "this recalls %s, but the memory has %s", count(len(r.values), "value", "values"), count(outputs, "output", "outputs"))
		}
		c.net.Neurons[i].Recall = r.values
	}
}
