package kernel

func (k *SumNet) marginsAfterMoves(q explainer) bool {
	q.marginsByRecount(&k.Card, func(s []float64, _ []int32) bool {
		for j := range q.otherScores {
			nodes := k.nodes(j)
			for i := range nodes {
				q.otherScores[j] += k.Net.exact(&nodes[i], s)
			}
		}
		return true
	})
	return true
}
