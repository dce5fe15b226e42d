package kernel

// ClassifyBatch classifies rows that lie one after another. It passes those outside the bounds,
// by their number, to fallback.
func (b *ByteNet) ClassifyBatch(rows []float64, classes []int, fallback func(row int) int) {
	for done := 0; done < len(classes); {
		done += b.classifyFours(rows[done*b.Width:], classes[done:])
		for end := min(done+4, len(classes)); done < end; done++ {
			if classes[done] = b.ClassifyDirect(rows[done*b.Width:]); classes[done] < 0 {
				classes[done] = fallback(done)
			}
		}
	}
}
