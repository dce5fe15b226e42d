package metric

import (
	"math"

	"github.com/lsnnc/lsnnc/train/internal/metric/lanes"
)

// An optimiser moves a model's values by Adam, and shrinks its weights.
type optimiser struct {
	config
	m, mean, square *model
	steps           int
	chance          float32 // the move, as a share of the rate, that a gradient of pure chance keeps up
	norms           []float32
}

// newOptimiser takes the share of all rows that one step sees.
func newOptimiser(m *model, r config, share float32) *optimiser {
	return &optimiser{config: r, m: m, mean: m.zeroed(), square: m.zeroed(), chance: sqrt32(min(share, 1)), norms: make([]float32, m.width)}
}

// step uses up grad. The rate rises quickly, and then falls to 0 as done goes to 1.
func (o *optimiser) step(grad *model, done float32) {
	const (
		halfRate    = 2.5 // how fast the boxes widen, beside how fast they move
		shrinkEvery = 8
		shrinkFully = 0.7 // until then the pull is weaker, so that columns can prove their worth
	)
	rate := o.rate * min(20*done, 1-done)
	move := func(part func(*model) []float32, factor, floor float32) {
		step := lanes.AdamStep{Rate: rate * factor, Floor: floor, Mean: 0.1, Square: 0.01, Epsilon: 1e-3}
		lanes.Adam(part(o.m), part(grad), part(o.mean), part(o.square), &step)
	}
	move(func(m *model) []float32 { return m.boxes.Centre }, 1, -math.MaxFloat32)
	move(func(m *model) []float32 { return m.boxes.Radius }, 1, -math.MaxFloat32)
	if !o.points {
		move(func(m *model) []float32 { return m.boxes.Half }, halfRate, 0)
	}
	if o.tree {
		return
	}
	move(func(m *model) []float32 { return m.weights }, o.weightRate, -math.MaxFloat32)
	if o.steps++; o.steps%shrinkEvery == 0 {
		o.shrink(shrinkEvery * o.weightRate * rate * o.chance * min(1, done/shrinkFully))
	}
}

// shrink moves the weights toward zero, one by one and column by column. As Adam divides each
// gradient by its own noise, a weight survives only if its gradient is some multiple of what chance
// would give. The pull fades for large weights, so that it selects columns without biasing them.
func (o *optimiser) shrink(pull float32) {
	var total, squares float32
	for j := range o.norms {
		square := float32(1e-20)
		for _, w := range o.m.column(j) {
			square += float32(w * w)
		}
		o.norms[j] = sqrt32(square)
		total, squares = total+o.norms[j], squares+square
	}
	// The pull is halved at a sixth of a typical column's norm.
	perHalving := 6 * total / squares
	fade := func(size float32) float32 { return 1 + float32(size*perHalving*size*perHalving) }
	columnPull := pull * o.dropColumns * sqrt32(float32(o.dim))
	for j, norm := range o.norms {
		keep, column := max(0, 1-columnPull/(norm*fade(norm))), o.m.column(j)
		for d, w := range column {
			left := math.Abs(float64(w)) - float64(pull*o.dropWeights/fade(w))
			column[d] = keep * float32(math.Copysign((left+math.Abs(left))/2, float64(w)))
		}
	}
}
