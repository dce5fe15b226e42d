package kernel

import (
	"math"
	"slices"
)

// EachSummand is as in a SumNet.
func (k *MixedNet) EachSummand(x, s []float64, summands []Summand, visit func(origin, neuron int, points float64)) {
	if k.Net.fill(x, s) {
		var words [2 * MaxChunks]uint64
		z := k.project(s, &words)
		for _, u := range k.Card.eachWeight(s, summands, visit) {
			visit(int(u.Origin), int(u.Neuron), k.Slopes[u.Neuron]*k.Balls.score(z, int(u.Neuron)))
		}
	}
}

func (k *MixedNet) origin(s []float64, neuron int) int {
	origin := int(k.Neurons[neuron].Origin)
	if k.Neurons[neuron].Lattice == 0 {
		return origin
	}
	var words [2 * MaxChunks]uint64
	return origin + k.Balls.nearest(k.project(s, &words), neuron) - int(k.Balls.Starts[neuron])
}

func (k *MixedNet) scoreBounds(class int, lower, s, upper, _, bounds []float64) {
	var words [2 * MaxChunks]uint64
	z := k.project(s, &words)
	least, entries, most := k.entryBounds(lower, upper), k.entryBounds(s, s), k.entryBounds(upper, lower)
	drift := k.Balls.drift(least[:], entries[:], most[:])
	k.Card.pointBounds(class, lower, upper, bounds)
	for j, slope := range k.Slopes {
		score := k.Balls.score(z, j) + drift
		if j == class {
			score -= 2 * drift
		}
		bounds[j] += float64(slope * score)
	}
}

// entryBounds bounds the entries of z, before rounding, on the side of s. t has the opposite bounds.
func (k *MixedNet) entryBounds(s, t []float64) (entries [8 * MaxChunks]float64) {
	for i := range k.Terms {
		v, row := k.term(&k.Terms[i], s)
		opposite, _ := k.term(&k.Terms[i], t)
		for j, weight := range k.Weights[row:][:k.Balls.Dim] {
			entries[j] += product(weight, v, opposite)
		}
	}
	for j, constant := range k.Weights[:k.Balls.Dim] {
		entries[j] += constant
	}
	return entries
}

// marginsAfterMoves serves the inputs that one term reads, itself or through a curve, and no box does.
func (k *MixedNet) marginsAfterMoves(q explainer) bool {
	n := k.Net
	readers, stepOf, points := q.spare[:n.Inputs], q.upper, q.upper[n.Slots-n.Neurons:]
	for i, step := range n.Steps {
		if step.Op != StepCurves || int(slices.Max(n.Ints[step.In:][:step.Chunks])) >= n.Inputs {
			return false
		}
		for lane := range stepOf[step.Out:][:step.Chunks] {
			stepOf[int(step.Out)+lane] = float64(i)
		}
	}
	// inputOf returns the input that a slot is the value, the key or a curve of.
	inputOf := func(slot int32) (input int, curve []float64) {
		if int(slot) < 2*n.KeysAt {
			return int(slot) % n.KeysAt, nil
		}
		step := &n.Steps[int(stepOf[slot])]
		return int(n.Ints[step.In+slot-step.Out]), n.curveTable(step)[slot-step.Out:]
	}
	var p projection
	clear(readers)
	for i := range k.Terms {
		v, row := k.term(&k.Terms[i], q.slots)
		p.add(k.Weights[row:], 8, k.Balls.Dim, v)
		input, _ := inputOf(k.Terms[i].Slot)
		readers[input]++
	}
	p.add(k.Weights, 8, k.Balls.Dim, 1)
	for _, f := range k.Card.Features {
		input, _ := inputOf(f.Slot)
		readers[input]++
	}
	for m := range q.margins {
		q.margins[m] = math.NaN()
	}
	var words [2 * MaxChunks]uint64
	k.Card.portablePoints(q.slots, points)
	for _, t := range k.Terms {
		input, curve := inputOf(t.Slot)
		for m := 2 * input; m < 2*input+2 && t.Categorical == 0 && readers[input] == 1; m++ {
			to := [1]float64{q.moves[m]}
			if curve != nil {
				applyCurves(curve, 8, to[:])
			}
			if z := p.changed(&k.Balls, k.Weights[t.Start:], 8, q.slots[t.Slot], to[0], words[:]); z != nil {
				for j, slope := range k.Slopes {
					q.otherScores[j] = points[j] + float64(slope*k.Balls.score(z, j))
				}
				q.margins[m] = q.lead(q.otherScores)
			}
		}
	}
	return true
}
