// Package fit is the default training method: gradient descent on a lattice net.
package fit

import (
	"context"
	"math"

	"github.com/lsnnc/lsnnc/train/internal/problem"
)

// Options are the choices that the data cannot make. The zero value is a good default.
type Options struct {
	Seed         uint64
	Reject       string             // if not empty, the answer for rows unlike the training rows
	MaxBytes     int                // if not zero, a budget for the compiled net's tables
	ClassWeights []float64          // if not nil, how much a mistake on each class costs
	Progress     func(done float64) // if not nil, told the share of the work done; calls never overlap
}

// Train adds a neuron for each class to p.Net, and what turns their scores into probabilities.
func Train(ctx context.Context, p *problem.Problem, opts Options) error {
	data := newView(p, 0)
	rows := make([]int32, p.Len())
	for i := range rows {
		rows[i] = int32(i)
	}
	dim := min(data.width, 32)
	r := recipe{dim: dim, density: 0.7, noise: 0.1, gain: float32(4 / math.Sqrt(float64(dim))), steps: min(max(1500, 40*len(rows)/64), 50000)}
	m, err := train(ctx, data, rows, r, opts.Seed)
	if err != nil {
		return err
	}
	emit(p, m, rows)
	return nil
}
