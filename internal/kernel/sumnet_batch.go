package kernel

// ClassifyBatch classifies rows that lie one after another. It passes those that ClassifyDirect
// declines, by their number, to fallback.
func (k *SumNet) ClassifyBatch(rows []float64, classes []int, fallback func(row int) int) {
	for i := range classes {
		if classes[i] = k.sums(&rows[i*k.Net.Inputs], nil, nil); classes[i] < 0 {
			classes[i] = fallback(i)
		}
	}
}
