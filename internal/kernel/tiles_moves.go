package kernel

// marginsAfterMoves declines a net whose nodes read few slots, since those are quick to run again.
func (t *TileNet) marginsAfterMoves(q explainer) bool {
	terms := 0
	for i := range t.Net.Nodes {
		terms += int(t.Net.Nodes[i].Terms)
	}
	if 4*terms < t.Net.Inputs {
		return false
	}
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
