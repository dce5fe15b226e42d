package metric

import (
	"slices"

	"github.com/lsnnc/lsnnc/train/internal/metric/lanes"
)

// A pass holds one block of rows on its way through a model.
type pass struct {
	m       *model
	u, z    []float32
	entries []lanes.Block // z, transposed
	boxes   []lanes.Block // each box's scores
	classes []lanes.Block
	answers []lanes.Block // the classes, and then the threshold
	top     lanes.Block
}

func newPass(m *model) *pass {
	answers := make([]lanes.Block, m.classes()+1)
	return &pass{
		m:       m,
		u:       make([]float32, lanes.Rows*m.width),
		z:       make([]float32, lanes.Rows*m.boxes.Dim),
		entries: make([]lanes.Block, m.boxes.Dim),
		boxes:   make([]lanes.Block, m.count()),
		classes: answers[:m.classes()],
		answers: answers,
	}
}

func (p *pass) class(c int) []lanes.Block { return p.boxes[p.m.first[c]:p.m.first[c+1]] }

// project fills z and entries from u.
func (p *pass) project() {
	lanes.Product(p.z, p.u, p.m.weights, lanes.Rows, p.m.width, p.m.boxes.Dim, p.m.width, 1)
	lanes.Transpose(p.entries, p.z)
}

// each projects the rows a block at a time.
func (p *pass) each(data *matrix, rows []int32, visit func(block []int32)) {
	for block := range slices.Chunk(rows, lanes.Rows) {
		for i, row := range block {
			copy(p.u[i*data.width:], data.row(row))
		}
		p.project()
		visit(block)
	}
}

// score fills classes from entries. A class's score is a smooth maximum, and its boxes are left with
// their shares of it.
func (p *pass) score(sharpness float32) {
	for c := range p.classes {
		lanes.Score(p.class(c), p.entries, p.m.class(c))
		lanes.Soften(&p.classes[c], p.class(c), sharpness)
	}
}

// weigh replaces the scores of the answers by their probabilities, with each row's own handicapped.
func (p *pass) weigh(labels []int32) {
	for i := range lanes.Rows {
		p.answers[len(p.classes)][i] = p.m.threshold
	}
	for i, label := range labels {
		p.answers[label][i] -= margin
	}
	lanes.Soften(&p.top, p.answers, 1)
}

// winner is the first block with the highest score for row i.
func winner(scores []lanes.Block, i int) int {
	best, top := 0, scores[0][i]
	for k := range scores {
		if s := scores[k][i]; s > top {
			best, top = k, s
		}
	}
	return best
}
