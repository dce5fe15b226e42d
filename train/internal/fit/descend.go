package fit

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/lsnnc/lsnnc/train/internal/fit/lanes"
)

// A recipe says how large a model is and how it is trained.
type recipe struct {
	dim     int
	density float64 // a class of n rows gets density·√n boxes
	noise   float32 // added to the rows, in standard deviations
	gain    float32 // the first size of the weights
	steps   int
}

func train(ctx context.Context, data *view, rows []int32, r recipe, seed uint64) (*model, error) {
	rng := rand.New(rand.NewPCG(seed, 1))
	m := start(data, rows, r, rng)
	grad, mean, square := m.zeroed(), m.zeroed(), m.zeroed()
	p, zGrad := newPass(m), make([]float32, lanes.Rows*r.dim)
	noise, amount := make([]float32, 4096+data.width), make([]float32, data.width)
	for i := range noise {
		noise[i] = (rng.Float32() - rng.Float32()) * 2.45
	}
	for j := range data.columns {
		amount[j] = r.noise
	}
	var labels [lanes.Rows]int32
	var top lanes.Block
	for step := range r.steps {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for i := range labels {
			row := rows[rng.IntN(len(rows))]
			labels[i] = data.labels[row]
			lanes.MulAdd(p.u[i*data.width:][:data.width], data.row(row), noise[rng.IntN(4096):], amount)
		}
		done := float32(step) / float32(r.steps)
		p.project(m)
		p.score(m, 1+float32(4*done))
		lanes.Soften(&top, p.classes, 1)
		for i, label := range labels {
			p.classes[label][i]--
		}
		clear(zGrad)
		for c := range p.classes {
			lanes.Pull(grad.class(c), m.class(c), zGrad, p.z, p.boxes[m.first[c]:m.first[c+1]], &p.classes[c], 0.002)
		}
		lanes.Product(grad.weights, p.u, zGrad, data.width, lanes.Rows, r.dim, 1, data.width)
		adam := lanes.AdamStep{Rate: 0.02 * min(1-done, 20*done), Keep: 1, Floor: -math.MaxFloat32, Mean: 0.1, Square: 0.01, Epsilon: 1e-3}
		lanes.Adam(m.weights, grad.weights, mean.weights, square.weights, &adam)
		lanes.Adam(m.boxes.Centre, grad.boxes.Centre, mean.boxes.Centre, square.boxes.Centre, &adam)
		lanes.Adam(m.boxes.Radius, grad.boxes.Radius, mean.boxes.Radius, square.boxes.Radius, &adam)
		adam.Floor = 0
		lanes.Adam(m.boxes.Half, grad.boxes.Half, mean.boxes.Half, square.boxes.Half, &adam)
	}
	return m, nil
}
