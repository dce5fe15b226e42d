package kernel

// EachSummand is as in a SumNet.
func (k *MixedNet) EachSummand(x, s []float64, summands []Summand, visit func(origin, neuron int, points float64)) {
	if k.Net.fill(x, s) {
		k.align()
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
