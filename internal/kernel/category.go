package kernel

// categoryCode is the category that v stands for: 0, "other", unless v is one of the codes.
func categoryCode(v float64, categories int) int {
	if v >= 1 && v <= float64(categories) && v == float64(int(v)) {
		return int(v)
	}
	return 0
}
