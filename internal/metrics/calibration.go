package metrics

import "math"

// A Calibration sorts the probabilities of one class into ten bins of equal width.
type Calibration [10]Bin

// A Bin has sums over its rows.
type Bin struct{ Weight, Probability, Positives float64 }

// Add takes a sample whose score is a probability. One on an edge goes to the lower bin.
func (c *Calibration) Add(s Sample) {
	bin := &c[min(max(int(math.Ceil(s.Score*float64(len(c))))-1, 0), len(c)-1)]
	bin.Weight += s.Weight
	bin.Probability += float64(s.Weight * s.Score)
	if s.Positive {
		bin.Positives += s.Weight
	}
}

// ExpectedError is the mean, over the rows, of the gap in a row's bin between the mean probability
// and the share of positives. It is NaN without rows.
func (c *Calibration) ExpectedError() float64 {
	var gaps, total float64
	for _, bin := range c {
		gaps += math.Abs(bin.Probability - bin.Positives)
		total += bin.Weight
	}
	return gaps / total
}

// Wilson returns the 95% score interval of a share that was seen in so many trials.
func Wilson(share, trials float64) (lo, hi float64) {
	const z = 1.959963984540054
	pull := z * z / trials
	middle := (share + pull/2) / (1 + pull)
	half := z * math.Sqrt((share*(1-share)+pull/4)/trials) / (1 + pull)
	return max(0, middle-half), min(1, middle+half)
}
