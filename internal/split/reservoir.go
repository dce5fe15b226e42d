package split

import "math/rand/v2"

// Reservoir returns the place in a full sample that the next row takes, counting the rows from 1, or
// false if the row is passed over. Unlike every k-th row, such a sample is blind to any period in a file.
func Reservoir(row, size int) (place int, taken bool) {
	place = int(rand.NewPCG(uint64(row), 1).Uint64() % uint64(row))
	return place, place < size
}
