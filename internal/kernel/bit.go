package kernel

// bit compiles without a branch.
func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
