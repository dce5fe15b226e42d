//go:build (amd64 || arm64) && !purego

package geometry

import "golang.org/x/sys/cpu"

//go:generate go run -C ../../../tools ./lanesasm -pkg geometry -out ../train/internal/geometry/avx2_amd64.s
//go:generate go run -C ../../../tools ./lanesasm -pkg geometry -arch arm64 -out ../train/internal/geometry/neon_arm64.s

// Package cpu honours GODEBUG.
var vector = cpu.X86.HasAVX && cpu.X86.HasAVX2 || cpu.ARM64.HasASIMD

//go:noescape
func d1Vector(out, lo, hi *column, fromLo, fromHi *float64, features int, limit float64, among Lanes) Lanes

//go:noescape
func dInfVector(out, lo, hi *column, fromLo, fromHi *float64, features int, limit float64, among Lanes) Lanes

//go:noescape
func euclideanVector(out, lo, hi *column, fromLo, fromHi *float64, features int, limit float64, among Lanes) Lanes

//go:noescape
func betweenVector(lo, hi *column, weights *float64, features int, low, high float64) Lanes
