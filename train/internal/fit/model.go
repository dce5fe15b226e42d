package fit

import (
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/fit/lanes"
)

// A model is a net in floats. It maps a row u to z = u·weights, and a class scores as its best box
// does: the box's radius less its distance from z. Scores are base-2 logits.
type model struct {
	data    *view
	weights []float32 // data.width × boxes.Dim
	boxes   lanes.Boxes
	first   []int // class c has the boxes from first[c] up to first[c+1]
}

func newModel(data *view, dim int, first []int) *model {
	count := first[data.classes]
	return &model{
		data:    data,
		weights: make([]float32, data.width*dim),
		first:   first,
		boxes: lanes.Boxes{
			Dim:    dim,
			Centre: make([]float32, count*dim),
			Half:   make([]float32, count*dim),
			Radius: make([]float32, lanes.Pad(count)),
		},
	}
}

// zeroed returns a model of the same shape, to hold gradients and their running means.
func (m *model) zeroed() *model { return newModel(m.data, m.boxes.Dim, m.first) }

func (m *model) count() int { return m.first[m.data.classes] }

func (m *model) class(c int) lanes.Boxes { return m.boxes.Slice(m.first[c], m.first[c+1]) }

// A pass holds one block of rows on its way through a model.
type pass struct {
	u, z    []float32
	entries []lanes.Block // z, transposed
	boxes   []lanes.Block // each box's scores
	classes []lanes.Block
}

func newPass(m *model) *pass {
	return &pass{
		u:       make([]float32, lanes.Rows*m.data.width),
		z:       make([]float32, lanes.Rows*m.boxes.Dim),
		entries: make([]lanes.Block, m.boxes.Dim),
		boxes:   make([]lanes.Block, m.count()),
		classes: make([]lanes.Block, m.data.classes),
	}
}

// project fills z and entries from u.
func (p *pass) project(m *model) {
	lanes.Product(p.z, p.u, m.weights, lanes.Rows, m.data.width, m.boxes.Dim, m.data.width, 1)
	lanes.Transpose(p.entries, p.z)
}

// each projects the rows a block at a time.
func (p *pass) each(m *model, rows []int32, visit func(block []int32)) {
	for block := range slices.Chunk(rows, lanes.Rows) {
		for i, row := range block {
			copy(p.u[i*m.data.width:], m.data.row(row))
		}
		p.project(m)
		visit(block)
	}
}

// score fills boxes and classes from entries. A class's score is a smooth maximum, and its boxes are
// left with their shares of it.
func (p *pass) score(m *model, sharpness float32) {
	for c := range p.classes {
		boxes := p.boxes[m.first[c]:m.first[c+1]]
		lanes.Score(boxes, p.entries, m.class(c))
		lanes.Soften(&p.classes[c], boxes, sharpness)
	}
}
