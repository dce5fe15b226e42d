package kernel

func (t *TileNet) marginsAfterMoves(q explainer) bool {
	n, moved := t.Net, q.separateMoves(t.UpperBounds)
	neurons, rivals, spare := n.Nodes[len(n.Rules):][:n.Neurons], q.spare[:len(q.margins)], q.spare[len(q.margins):]
	if n.Neurons == 0 || !moved.maximaAfterMoves(neurons, q.class, rivals, spare) {
		return false
	}
	if clear(q.margins); q.neuron < n.Neurons && !moved.maximaAfterMoves(neurons[q.neuron:][:1], -1, q.margins, spare) {
		return false
	}
	q.subtractRivals(rivals)
	return true
}
