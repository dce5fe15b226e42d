//go:build (!amd64 && !arm64) || purego

package geometry

// Without vector kernels, their names are never called.
var (
	vector = false

	d1Vector, dInfVector, euclideanVector func(out, lo, hi *column, fromLo, fromHi *float64, features int, limit float64, among Lanes) Lanes

	betweenVector func(lo, hi *column, weights *float64, features int, low, high float64) Lanes
)
