package kernel

func (k *MixedNet) marginsAfterMoves(q explainer) bool {
	var whole projection
	terms := q.newReaders(len(k.Terms))
	for i := range k.Terms {
		v, row := k.term(&k.Terms[i], q.slots)
		whole.add(k.Weights[row:], 8, k.Balls.Dim, v)
		terms.add(k.Terms[i].Slot, i, 0)
	}
	whole.add(k.Weights, 8, k.Balls.Dim, 1)
	q.marginsByRecount(&k.Card, func(s []float64, changed []int32) bool {
		p := whole
		for _, slot := range changed {
			for l := terms.first[slot]; l != 0; l = terms.links[l].next {
				term := &k.Terms[terms.links[l].reader]
				v, row := k.term(term, q.slots)
				p.add(k.Weights[row:], 8, k.Balls.Dim, -v)
				v, row = k.term(term, s)
				p.add(k.Weights[row:], 8, k.Balls.Dim, v)
			}
		}
		var words [2 * MaxChunks]uint64
		z := p.rounded(&k.Balls, words[:])
		for j := 0; j < len(k.Slopes) && z != nil; j++ {
			q.otherScores[j] += float64(k.Slopes[j] * k.Balls.score(z, j))
		}
		return z != nil
	})
	return true
}
