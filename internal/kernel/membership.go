package kernel

// Memberships turns scores into memberships that rise from 0 at lo to 1 at hi, in place.
func Memberships(scores []float64, lo, hi float64) {
	for j, score := range scores {
		scores[j] = min(max((score-lo)/(hi-lo), 0), 1)
	}
}
