package kernel

// marginsAfterMoves declines a net with columns, which reads few inputs.
func (b *ByteNet) marginsAfterMoves(q explainer) bool {
	if !b.Summed && b.At == 0 && b.Width == b.Net.Inputs && len(b.Constants) == 0 {
		b.Balls.marginsOverInputs(&q, b.rounded(q.slots))
		return true
	}
	if !b.Summed || len(b.Knots) > 0 {
		return false
	}
	var whole projection
	stride := 8 * (b.Width + 1)
	for i, v := range q.slots[:b.Width] {
		whole.add(b.Weights[8*i:], stride, b.Balls.Dim, v)
	}
	whole.add(b.Weights[8*b.Width:], stride, b.Balls.Dim, 1)
	for m, to := range q.moves {
		var words [2 * MaxChunks]uint64
		p := whole
		p.add(b.Weights[m/2*8:], stride, b.Balls.Dim, -q.slots[m/2])
		p.add(b.Weights[m/2*8:], stride, b.Balls.Dim, to)
		if z := p.rounded(&b.Balls, words[:]); z != nil {
			b.Balls.scan(z, &q.otherScores[0])
			b.setConstants(q.otherScores)
			q.margins[m] = q.lead(q.otherScores)
		}
	}
	return true
}
