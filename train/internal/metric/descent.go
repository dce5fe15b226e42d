package metric

import (
	"context"
	"math/rand/v2"

	"github.com/lsnnc/lsnnc/train/internal/metric/lanes"
	"github.com/lsnnc/lsnnc/train/internal/parallel"
)

// stageEnds cut a run into stages, in percent. Idle boxes are dropped between them.
var stageEnds = []int{50, 65, 80, 100}

// descend returns a model that has learned from about so many blocks of a fold's training rows. It
// minimises the cross-entropy of the classes' scores.
func (t *trainer) descend(ctx context.Context, r config, data *matrix, f fold, blocks int, rng *rand.Rand) (*model, error) {
	rows := f.training
	m, err := initialise(ctx, data, rows, r, rng)
	if blocks == 0 || len(data.columns) == 0 || err != nil {
		return m, err
	}
	if r.negatives > 0 {
		m.threshold = m.scoreDistribution(data, first(4*lanes.Rows, rows)).median
	}
	c := newWorkerPool(data, f.typical, r, blocks, rng)
	step, steps := 0, blocks/c.blocksPerStep
	for stage, end := range stageEnds {
		if stage > 0 {
			m = pruned(m, data, f)
		}
		c.setModel(m)
		o := newOptimiser(m, r, float32(c.blocksPerStep*lanes.Rows)/float32(len(rows)))
		for ; step < steps*end/100; step++ {
			// At first many of a class's boxes share each row. In the end, as in the net, nearly only the best counts.
			done := float32(step) / float32(steps)
			grad, err := c.gradient(ctx, 0.5+float32(2*done))
			if err != nil {
				return nil, err
			}
			o.step(grad, done)
			c.stepThreshold(m)
			t.progress.add(c.blocksPerStep)
		}
	}
	return m, nil
}

// A workerPool shares the blocks of each step. Its size depends on the length of the run and not on the
// cores, and it adds its workers' gradients in a fixed order, so the cores change nothing.
type workerPool struct {
	workers       []*worker
	blocksPerStep int
}

func newWorkerPool(data *matrix, rows []int32, r config, blocks int, rng *rand.Rand) *workerPool {
	const enoughSteps, maxBlocksPerStep, maxWorkers = 2000, 32, 8
	c := &workerPool{blocksPerStep: 1}
	for c.blocksPerStep < maxBlocksPerStep && blocks/c.blocksPerStep > enoughSteps {
		c.blocksPerStep *= 2
	}
	// With fewer than two blocks each, waking the workers costs more than it saves.
	size := min(max(c.blocksPerStep/2, 1), maxWorkers)
	for i := range size {
		own := rows[i*len(rows)/size : (i+1)*len(rows)/size]
		c.workers = append(c.workers, &worker{sampler: newSampler(data, own, r, newRand(rng.Uint64(), i))})
	}
	return c
}

func (c *workerPool) setModel(m *model) {
	for _, w := range c.workers {
		w.pass, w.grad = newPass(m), m.zeroed()
		w.zGrad, w.weightGrad = make([]float32, len(w.z)), make([]float32, len(m.weights))
	}
}

// gradient returns the gradient of the next step's rows. The caller must clear it.
func (c *workerPool) gradient(ctx context.Context, sharpness float32) (*model, error) {
	grads, err := parallel.Map(ctx, len(c.workers), func(i int) *model {
		for range c.blocksPerStep / len(c.workers) {
			c.workers[i].learn(sharpness)
		}
		return c.workers[i].grad
	})
	if err != nil {
		return nil, err
	}
	for _, grad := range grads[1:] {
		lanes.Drain(grads[0].values, grad.values)
	}
	return grads[0], nil
}

// stepThreshold takes a plain step of gradient descent on the threshold, which has to keep up with all the radii.
func (c *workerPool) stepThreshold(m *model) {
	for _, w := range c.workers {
		m.threshold -= w.thresholdGrad / float32(c.blocksPerStep*lanes.Rows/4)
		w.thresholdGrad = 0
	}
}

// A worker adds up the gradients of blocks of rows.
type worker struct {
	*pass
	sampler           *sampler
	grad              *model
	zGrad, weightGrad []float32
	labels            [lanes.Rows]int32
	thresholdGrad     float32
}

// learn adds the gradient of one block.
func (w *worker) learn(sharpness float32) {
	m, r := w.m, &w.sampler.config
	w.sampler.sample(w.u, &w.labels)
	w.project()
	w.score(sharpness)

	// The slope of the loss by a class's score is its probability, less 1 for the row's own class.
	w.weigh(w.labels[:])
	for i, label := range w.labels {
		w.answers[label][i] -= 1 + r.attraction
	}
	if r.negatives > 0 {
		for _, slope := range &w.answers[len(w.classes)] {
			w.thresholdGrad += slope
		}
	}

	clear(w.zGrad)
	for c := range w.classes {
		// Most pairs of a row and a box weigh next to nothing, and are skipped. The limit falls with the
		// number of boxes, or slope that is spread thinly over many would be lost whole.
		least := min(0.002, 0.01/float32(len(w.class(c))))
		lanes.Pull(w.grad.class(c), m.class(c), w.zGrad, w.z, w.class(c), &w.classes[c], least)
	}
	if !r.tree {
		lanes.Product(w.weightGrad, w.u, w.zGrad, m.width, lanes.Rows, m.boxes.Dim, 1, m.width)
		lanes.Drain(w.grad.weights, w.weightGrad)
	}
}
