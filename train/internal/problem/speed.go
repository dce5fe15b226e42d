package problem

import (
	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/ir"
)

// ZScorePerDoubling is by how many standard errors a net must lower the held-out log-loss for each doubling of its time.
const ZScorePerDoubling = 2.25

// Time estimates the nanoseconds that a trained net takes for a row. It is a formula, fitted to the
// vector kernels, so that training makes the same choices on every machine.
func Time(net *ir.Net) float64 {
	p := lower.Lower(net)
	hundredths := 650 + 10*p.Inputs + 250*len(p.Steps)
	switch {
	case p.Bytes != nil:
		hundredths += p.Bytes.Terms*(22+7*p.Bytes.Balls.Chunks) + 15*len(p.Bytes.Columns) + timeOfBalls(&p.Bytes.Balls)
		for _, knots := range p.Bytes.Knots {
			hundredths += 100*min(int(knots), 1) + 40*int(knots)
		}
	case p.Sums != nil:
		hundredths += timeOfScorecard(&p.Sums.Card)
	case p.Mixed != nil:
		hundredths += len(p.Mixed.Terms)*(60+15*p.Mixed.Balls.Chunks) + timeOfBalls(&p.Mixed.Balls) + timeOfScorecard(&p.Mixed.Card)
		if !p.Mixed.BallsDecide {
			hundredths += 500 * p.Neurons
		}
	default:
		hundredths += 50 * net.Size().Synapses
	}
	return float64(hundredths) / 100
}

func timeOfBalls(b *kernel.BallSet) int { return 2 * len(b.Points) }

func timeOfScorecard(c *kernel.Scorecard) int {
	hundredths := 300*len(c.Runs) + len(c.Narrow)/2 + len(c.Wide)
	for _, g := range c.Groups {
		hundredths += 350 + int((g.Long+g.General)*(100+2*g.Stride)+80*g.Short+55*g.Categorical)
	}
	return hundredths
}
