package kernel

// ClassifyBatch is as in a SumNet.
func (k *MixedNet) ClassifyBatch(rows []float64, classes []int, fallback func(row int) int) {
	for i := range classes {
		if classes[i] = k.mixed(&rows[i*k.Net.Inputs], nil, nil); classes[i] < 0 {
			classes[i] = fallback(i)
		}
	}
}
