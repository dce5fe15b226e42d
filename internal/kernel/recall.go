package kernel

// Recall copies the pattern that a class stores, and reports whether it has one.
func Recall[Value uint8 | float64](patterns []Value, class int, pattern []float64) bool {
	if class < 0 || class >= len(patterns)/len(pattern) {
		return false
	}
	for i, v := range patterns[class*len(pattern):][:len(pattern)] {
		pattern[i] = float64(v)
	}
	return true
}
