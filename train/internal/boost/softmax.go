package boost

// A softmax holds the score of each class on each row, and what makes probabilities of them.
type softmax struct {
	scores [][]float32 // by class, then row
	exps   [][]float32 // of the scores
	totals []float64   // of each row's exps
}

func newSoftmax(scores [][]float32) *softmax {
	rows := len(scores[0])
	s := &softmax{scores, matrix[float32](len(scores), rows), make([]float64, rows)}
	for class := range scores {
		s.update(class)
	}
	return s
}

// level returns scores that are the same on every row.
func level(bases []float32, rows int) [][]float32 {
	scores := make([][]float32, len(bases))
	for class, base := range bases {
		scores[class] = filled(rows, base)
	}
	return scores
}

// firstLearned is the first class whose score is learned. Of two classes, one can stay at 0.
func firstLearned(classes int) int {
	if classes == 2 {
		return 1
	}
	return 0
}

// update must follow a change to the scores of a class.
func (s *softmax) update(class int) {
	scores := s.scores[class]
	exps, totals := s.exps[class][:len(scores)], s.totals[:len(scores)]
	for r, score := range scores {
		e := exp(score)
		rest := totals[r] - float64(exps[r])
		exps[r] = e
		if rest < float64(totals[r]*1e-7) { // the difference has lost most of its digits
			rest = s.rest(class, r)
		}
		totals[r] = rest + float64(e)
	}
}

// rest is the total of a row's other classes.
func (s *softmax) rest(class, row int) (total float64) {
	for other, exps := range s.exps {
		if other != class {
			total += float64(exps[row])
		}
	}
	return total
}

func (s *softmax) probability(class, row int) float32 {
	return float32(float64(s.exps[class][row]) / s.totals[row])
}

// loss is the log-loss of a row that has this label.
func (s *softmax) loss(label, row int) float64 {
	return ln(s.totals[row] / float64(s.exps[label][row]))
}
