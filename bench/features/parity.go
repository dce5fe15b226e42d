package main

import (
	"cmp"
	"math"
	"math/rand/v2"
	"path/filepath"

	"github.com/lsnnc/lsnnc/bench/internal/lab"
	"github.com/lsnnc/lsnnc/bench/internal/stopwatch"
	"github.com/lsnnc/lsnnc/ir"
)

// Which way of writing Eq. 12 by hand is faster depends on the rows, so both run.
const (
	byBranches   = "by hand, branching"
	byArithmetic = "by hand, branch-free"
)

var byHand = stopwatch.Subjects{
	byBranches: func(values []float64, out []int) {
		rows := stopwatch.View[[3]float64](values)[:len(out)]
		for r := range out {
			out[r] = parityByBranches(&rows[r])
		}
	},
	byArithmetic: func(values []float64, out []int) {
		rows := stopwatch.View[[3]float64](values)[:len(out)]
		for r := range out {
			out[r] = parityByArithmetic(&rows[r])
		}
	},
}

const odd, even = 0, 1

func parityByBranches(x *[3]float64) int {
	if !valid(x) {
		return ir.Invalid
	}
	sum, difference := x[0]+x[1], x[0]-x[1]
	if sum+x[2] >= 1 && sum-x[2] <= 1 && difference+x[2] <= 1 && difference-x[2] >= -1 {
		return odd
	}
	return even
}

// parityByArithmetic gathers the synapses' sign bits. None is -0, as no bound is 0.
func parityByArithmetic(x *[3]float64) int {
	if !valid(x) {
		return ir.Invalid
	}
	sum, difference := x[0]+x[1], x[0]-x[1]
	bits := math.Float64bits
	return int((bits(sum+x[2]-1) | bits(1-(sum-x[2])) | bits(1-(difference+x[2])) | bits(difference-x[2]+1)) >> 63)
}

func valid(x *[3]float64) bool {
	const most = ir.MaxMagnitude
	return math.Abs(x[0]) <= most && math.Abs(x[1]) <= most && math.Abs(x[2]) <= most
}

// timeParity races the paper's Eq. 12 against Go written by hand, which also refuses invalid rows.
func timeParity(l *lab.Lab) error {
	entry, err := l.Enter(filepath.Join(l.Checkout, "examples", "parity.lnn"), "")
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 0))
	var races []race
	for _, rows := range []struct {
		name string
		draw func() float64
	}{
		{"corners of the cube", func() float64 { return float64(random.IntN(2)) }},
		{"inside the cube", random.Float64},
		{"far outside it", func() float64 { return -1 - random.Float64() }},
	} {
		job := stopwatch.Job{Width: 3, Checked: []float64{0, math.NaN(), 0, 0, 0, -2e100, 1e100, 0, 0}}
		for range 3 * lab.TimedRows {
			job.Timed = append(job.Timed, rows.draw())
		}
		results, err := l.Race(job, append(entry.Runners, byHand)...)
		if err != nil {
			return err
		}
		if err := cmp.Or(results.CheckEntry(), results.Agree(lab.Classify, byBranches, byArithmetic)); err != nil {
			return err
		}
		races = append(races, race{name: rows.name, Results: results})
	}
	lab.PrintTable("Eq. 12, in nanoseconds a row:", races, lab.NoMean, append(
		times(byBranches, byArithmetic, lab.Classify, lab.Batch, lab.Runtime),
		column{Heading: "best by hand vs Classify", Value: func(r race) float64 {
			return max(r.Speedup(byBranches, lab.Classify), r.Speedup(byArithmetic, lab.Classify))
		}})...)
	return nil
}
