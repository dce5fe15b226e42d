package metric

import "github.com/lsnnc/lsnnc/train/internal/metric/lanes"

// hard is a sharpness at which the smooth maximum is the maximum.
const hard = 1 << 20

// A model is a net in floats. It maps a row u to z = u·weights, and a class scores as its best box
// does: the box's radius less its distance from z. Scores are base-2 logits.
type model struct {
	values    []float32 // all that is learned: the weights and the boxes lie in it
	width     int       // of u
	weights   []float32 // width × boxes.Dim
	boxes     lanes.Boxes
	first     []int   // class c has the boxes from first[c] up to first[c+1]
	threshold float32 // while the model learns to reject, the score of "none of these"
}

func newModel(width, dim int, first []int) *model {
	count := first[len(first)-1]
	m := &model{threshold: -1e20, width: width, first: first, values: make([]float32, (width+2*count)*dim+lanes.Pad(count))}
	rest := m.values
	take := func(n int) (part []float32) {
		part, rest = rest[:n], rest[n:]
		return part
	}
	m.weights = take(width * dim)
	m.boxes = lanes.Boxes{Dim: dim, Centre: take(count * dim), Half: take(count * dim), Radius: rest}
	return m
}

// zeroed returns a model of the same shape, to hold gradients and their running means.
func (m *model) zeroed() *model { return newModel(m.width, m.boxes.Dim, m.first) }

func (m *model) classes() int { return len(m.first) - 1 }

func (m *model) count() int { return m.first[m.classes()] }

func (m *model) class(c int) lanes.Boxes { return m.boxes.Slice(m.first[c], m.first[c+1]) }

// column returns the weights that read column j.
func (m *model) column(j int) []float32 { return m.weights[j*m.boxes.Dim:][:m.boxes.Dim] }

// logits returns each class's score for each of the rows.
func (m *model) logits(data *matrix, rows []int32) []float32 {
	logits, p := make([]float32, 0, len(rows)*m.classes()), newPass(m)
	p.each(data, rows, func(block []int32) {
		p.score(hard)
		for i := range block {
			for c := range p.classes {
				logits = append(logits, p.classes[c][i])
			}
		}
	})
	return logits
}
