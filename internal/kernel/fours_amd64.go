//go:build !purego && gc

package kernel

// classifyFours classifies four rows at a time until one is outside the bounds, and returns how
// many it did. It stops early, too, as the scheduler cannot interrupt assembly.
func (b *ByteNet) classifyFours(rows []float64, classes []int) int {
	count := min(len(classes)&^3, 1024)
	if count == 0 || vectorLevel == levelPortable {
		return 0
	}
	if b.align(); vectorLevel == levelAVX512 {
		return classifyFoursAVX512(b, &rows[0], &classes[0], count)
	}
	return classifyFoursAVX2(b, &rows[0], &classes[0], count)
}

//go:noescape
func classifyFoursAVX2(net *ByteNet, x *float64, classes *int, count int) int

//go:noescape
func classifyFoursAVX512(net *ByteNet, x *float64, classes *int, count int) int
