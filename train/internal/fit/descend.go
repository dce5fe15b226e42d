package fit

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/lsnnc/lsnnc/train/internal/fit/lanes"
	"github.com/lsnnc/lsnnc/train/internal/parallel"
)

// train returns a model that has learned from about so many blocks of the rows, which are in random order.
func (t *trainer) train(ctx context.Context, r recipe, rows []int32, blocks int, rng *rand.Rand) (*model, error) {
	m := start(t.data, rows, r, rng)
	if blocks == 0 {
		return m, nil
	}
	// A long run takes larger steps, shared among workers. Their number does not depend on the cores.
	const maxWorkers = 8
	perStep := 1
	for perStep < 32 && blocks/perStep > int(5000) {
		perStep *= 2
	}
	workers := make([]*worker, min(max(perStep/2, 1), maxWorkers))
	for i := range workers {
		own := rows[i*len(rows)/len(workers) : (i+1)*len(rows)/len(workers)]
		workers[i] = &worker{dealer: newDealer(t.data, own, r, newRand(rng.Uint64(), i))}
	}
	steps := blocks / perStep
	s0, s1 := float32(.5), float32(3)
	step := 0
	// Idle boxes go between the stages.
	for stage, end := range stages() {
		if stage > 0 {
			m = thinned(m, t.data, rows, r)
		}
		for _, w := range workers {
			w.takeUp(m)
		}
		o := newOptimiser(m, r, float32(perStep*lanes.Rows)/float32(len(rows)))
		for ; step < steps*end/100; step++ {
			done := float32(step) / float32(steps)
			_, err := parallel.Map(ctx, len(workers), func(i int) struct{} {
				for range perStep / len(workers) {
					workers[i].learn(s0 + float32((s1-s0)*done))
				}
				return struct{}{}
			})
			if err != nil {
				return nil, err
			}
			for _, w := range workers[1:] {
				lanes.Drain(workers[0].grad.values, w.grad.values)
			}
			o.step(workers[0].grad, done)
			t.meter.add(perStep)
		}
	}
	return m, nil
}

func stages() []int { return []int{40, 55, 70, 85, 100} }

// A worker adds up the gradients of blocks of rows.
type worker struct {
	*pass
	dealer            *dealer
	grad              *model
	zGrad, weightGrad []float32
	top               lanes.Block
}

func (w *worker) takeUp(m *model) {
	w.pass, w.grad = newPass(m), m.zeroed()
	w.zGrad, w.weightGrad = make([]float32, len(w.z)), make([]float32, len(m.weights))
}

// learn adds the gradient of one block.
func (w *worker) learn(sharpness float32) {
	const negligible = 0.002
	m := w.m
	w.dealer.deal(w.u)
	w.project()
	w.score(sharpness)
	w.blame()
	clear(w.zGrad)
	for c := range w.classes {
		lanes.Pull(w.grad.class(c), m.class(c), w.zGrad, w.z, w.class(c), &w.classes[c], negligible)
	}
	lanes.Product(w.weightGrad, w.u, w.zGrad, m.width, lanes.Rows, m.boxes.Dim, 1, m.width)
	lanes.Drain(w.grad.weights, w.weightGrad)
}

// blame replaces the classes' scores by the slopes of the loss.
func (w *worker) blame() {
	d := w.dealer
	var labels [lanes.Rows]int32
	for i := range labels {
		labels[i] = d.data.labels[d.row(i)]
		w.classes[labels[i]][i] -= d.margin
	}
	lanes.Soften(&w.top, w.classes, 1)
	var zero, weights lanes.Block
	for i, label := range labels {
		own := &w.classes[label][i]
		weights[i] = d.settle(i, 1-*own)
		*own -= 1 + d.attraction
	}
	for c := range w.classes {
		lanes.MulAdd(w.classes[c][:], zero[:], w.classes[c][:], weights[:])
	}
}

// An optimiser moves a model's values.
type optimiser struct {
	recipe
	m, mean, square                      *model
	steps                                int
	chance                               float32 // the move, as a share of the rate, that a gradient of pure chance keeps up
	norms                                []float32
	lr, lrw, lrh, lrr, conc, conc1, ramp float32
}

// newOptimiser takes the share of all rows that one step sees.
func newOptimiser(m *model, r recipe, share float32) *optimiser {
	return &optimiser{recipe: r, m: m, mean: m.zeroed(), square: m.zeroed(), chance: sqrt32(min(share, 1)), norms: make([]float32, m.width),
		lr: float32(.035), lrw: float32(.6), lrh: float32(3), lrr: float32(1), conc: float32(6), conc1: float32(6), ramp: float32(.7)}
}

// step uses up grad. The rate rises quickly and then falls to 0 as done goes to 1.
func (o *optimiser) step(grad *model, done float32) {
	const shrinkEvery = 8
	rate := o.lr * min(20*done, 1-done)
	move := func(part func(*model) []float32, rate, floor float32) {
		step := lanes.AdamStep{Rate: rate, Floor: floor, Mean: 0.1, Square: 0.01, Epsilon: 1e-3}
		lanes.Adam(part(o.m), part(grad), part(o.mean), part(o.square), &step)
	}
	move(func(m *model) []float32 { return m.weights }, rate*o.lrw, -math.MaxFloat32)
	move(func(m *model) []float32 { return m.boxes.Centre }, rate, -math.MaxFloat32)
	move(func(m *model) []float32 { return m.boxes.Radius }, rate*o.lrr, -math.MaxFloat32)
	if !o.points {
		move(func(m *model) []float32 { return m.boxes.Half }, rate*o.lrh, 0)
	}
	if o.steps++; o.steps%shrinkEvery == 0 {
		o.shrink(shrinkEvery * rate * o.lrw * o.chance * min(1, done/o.ramp))
	}
}

// shrink moves the weights toward zero, one by one and column by column. As Adam divides each
// gradient by its own noise, a weight survives only if its gradient is several times what chance
// would give. The pull fades for large weights, so that it selects columns without biasing them.
func (o *optimiser) shrink(pull float32) {
	var sum, squares float32
	for j := range o.norms {
		square := float32(1e-20)
		for _, w := range o.m.column(j) {
			square += float32(w * w)
		}
		o.norms[j] = sqrt32(square)
		sum, squares = sum+o.norms[j], squares+square
	}
	perTypical := sum / squares
	fade := func(size float32) float32 { return 1 + float32(size*size) }
	columnPull := pull * o.dropColumns * sqrt32(float32(o.m.boxes.Dim))
	for j, norm := range o.norms {
		keep, column := max(0, 1-columnPull/(norm*fade(o.conc*norm*perTypical))), o.m.column(j)
		for d, w := range column {
			by := pull * o.dropWeights / fade(o.conc1*w*perTypical)
			if w > by {
				w -= by
			} else if w < -by {
				w += by
			} else {
				w = 0
			}
			column[d] = w * keep
		}
	}
}
