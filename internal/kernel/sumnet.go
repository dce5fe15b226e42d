package kernel

// A SumNet has neurons that add their dendrites up. Those that add weights are a scorecard, and the
// others are nodes. Any other neuron is the sum of one node. The last slots are for the scores.
type SumNet struct {
	Net     *Net
	Reader  Reader
	Card    Scorecard
	Guards  Guards // empty unless the scorecard is large
	Neurons []SumNeuron

	aligned alignment
}

// A SumNeuron is what a neuron has besides its weights.
type SumNeuron struct {
	First, Count int32 // of its nodes in Net.Nodes, in the order in which they are added
	Origin       int32 // its own if it is a sum, and else that of its first dendrite
	Lattice      int32 // 1 if it is no sum
}

// Classify implements [Model].
func (k *SumNet) Classify(x, s []float64) int {
	n := k.Net
	if k.Reader.Fused {
		if class := k.sums(&x[0], &s[0], nil); class >= 0 {
			return k.Reader.unlessRuled(n, s, class)
		}
	}
	if class, done := n.decide(x, s); done {
		return class
	}
	scores := s[n.Slots-n.Neurons : n.Slots]
	k.score(s, scores)
	return n.bestOf(scores)
}

// Scores implements [Model].
func (k *SumNet) Scores(x, s, scores []float64) {
	switch {
	case k.Reader.Fused && k.sums(&x[0], &s[0], &scores[0]) >= 0:
	case k.Net.fill(x, s):
		k.score(s, scores)
	default:
		setNaN(scores)
	}
}

func (k *SumNet) score(s, scores []float64) {
	k.align()
	if len(k.Guards.Ends) > 0 {
		k.guardedPoints(s, scores)
	} else {
		k.points(s, scores)
	}
	for j := 0; j < len(scores) && !k.Reader.Fused; j++ {
		nodes := k.nodes(j)
		for i := range nodes {
			scores[j] += k.Net.exact(&nodes[i], s)
		}
	}
}

func (k *SumNet) points(s, points []float64) {
	if k.sums(nil, &s[0], &points[0]) < 0 {
		k.Card.portablePoints(s, points)
	}
}

func (k *SumNet) nodes(neuron int) []Node {
	return k.Net.Nodes[k.Neurons[neuron].First:][:k.Neurons[neuron].Count]
}

// ClassifyDirect returns the class of the row x, or -1 if it is outside the bounds or the processor
// has no routine.
func (k *SumNet) ClassifyDirect(x []float64) int { return k.sums(&x[0], nil, nil) }

// ScoresDirect writes each neuron's score, or reports false where ClassifyDirect gives -1.
func (k *SumNet) ScoresDirect(x, scores []float64) bool { return k.sums(&x[0], nil, &scores[0]) >= 0 }

func (k *SumNet) align() {
	k.aligned.once.Do(func() {
		k.Reader.Table = onCacheLine(k.Reader.Table)
		k.Card.align()
		k.aligned.done.Store(true)
	})
}
