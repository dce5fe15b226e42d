package kernel

// A MixedNet has neurons that each add a scorecard and a union of d1 balls, over one vector z of
// bytes. Either part may be empty. The last slots are for the scores.
//
// The entries of z are sums over the same terms. Of the indicators of one input all but one are 0,
// so together they are a single term, whose weights are looked up by the category.
type MixedNet struct {
	Net     *Net
	Reader  Reader
	Card    Scorecard
	Neurons []SumNeuron

	Terms   []Term
	RowOf   []int32   // for a term's category, where its row starts in Weights
	Weights []float64 // rows with a weight for each entry of z, the constants first; then TableSlack

	Balls  BallSet
	Slopes []float64 // for each neuron, the factor on the score of its balls

	// BallsDecide says that the largest key gives the answer, so that Classify needs no scores.
	BallsDecide bool

	aligned alignment
}

// A Term reads a slot: a number, or the key of a categorical input.
type Term struct {
	Slot        int32
	Categorical int32 // 1 or 0
	Start       int32 // in RowOf if it is categorical, and else in Weights
}

// Classify implements [Model].
func (k *MixedNet) Classify(x, s []float64) int {
	n := k.Net
	if k.Reader.Fused {
		if class := k.mixed(&x[0], &s[0], nil); class >= 0 {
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
func (k *MixedNet) Scores(x, s, scores []float64) {
	switch {
	case k.Reader.Fused && k.mixed(&x[0], &s[0], &scores[0]) >= 0:
	case k.Net.fill(x, s):
		k.score(s, scores)
	default:
		setNaN(scores)
	}
}

func (k *MixedNet) score(s, scores []float64) {
	k.align()
	if k.mixed(nil, &s[0], &scores[0]) >= 0 {
		return
	}
	var words [2 * MaxChunks]uint64
	z := k.project(s, &words)
	k.Card.portablePoints(s, scores)
	for j, slope := range k.Slopes {
		scores[j] += float64(slope * k.Balls.score(z, j))
	}
}

// project makes z in words.
func (k *MixedNet) project(s []float64, words *[2 * MaxChunks]uint64) []uint64 {
	for chunk := 0; chunk < k.Balls.Chunks; chunk++ {
		var a, b, c, d, e, f, g, h float64
		for i := range k.Terms {
			v, row := k.term(&k.Terms[i], s)
			w := (*[8]float64)(k.Weights[row+8*chunk:])
			a, b, c, d = a+float64(w[0]*v), b+float64(w[1]*v), c+float64(w[2]*v), d+float64(w[3]*v)
			e, f, g, h = e+float64(w[4]*v), f+float64(w[5]*v), g+float64(w[6]*v), h+float64(w[7]*v)
		}
		w := (*[8]float64)(k.Weights[8*chunk:])
		word := byteOf(a+w[0]) | byteOf(b+w[1])<<8 | byteOf(c+w[2])<<16 | byteOf(d+w[3])<<24 |
			byteOf(e+w[4])<<32 | byteOf(f+w[5])<<40 | byteOf(g+w[6])<<48 | byteOf(h+w[7])<<56
		words[chunk], words[k.Balls.Words-k.Balls.Chunks+chunk] = word, word
	}
	return words[:k.Balls.Words]
}

// term returns a term's value, and where its weights start.
func (k *MixedNet) term(t *Term, s []float64) (v float64, row int) {
	if t.Categorical != 0 {
		return 1, int(k.RowOf[int(t.Start)+codeOf(s[t.Slot])])
	}
	return s[t.Slot], int(t.Start)
}

// ClassifyDirect is as in a SumNet.
func (k *MixedNet) ClassifyDirect(x []float64) int { return k.mixed(&x[0], nil, nil) }

// ScoresDirect is as in a SumNet.
func (k *MixedNet) ScoresDirect(x, scores []float64) bool {
	return k.mixed(&x[0], nil, &scores[0]) >= 0
}

func (k *MixedNet) align() {
	k.aligned.once.Do(func() {
		k.Reader.Table = onCacheLine(k.Reader.Table)
		k.Card.align()
		k.Balls.align()
		k.Weights = onCacheLine(k.Weights)
		k.aligned.done.Store(true)
	})
}
