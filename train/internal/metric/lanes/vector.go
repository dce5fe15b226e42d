//go:build (amd64 || arm64) && !purego

package lanes

import "golang.org/x/sys/cpu"

//go:generate go run -C ../../../../tools ./lanesasm -pkg lanes -out ../train/internal/metric/lanes/avx2_amd64.s
//go:generate go run -C ../../../../tools ./lanesasm -pkg lanes -arch arm64 -out ../train/internal/metric/lanes/neon_arm64.s

// Package cpu honours GODEBUG.
var vector = cpu.X86.HasAVX && cpu.X86.HasAVX2 || cpu.ARM64.HasASIMD

//go:noescape
func productVector(out, a, b []float32, m, k, n, down, across int)

//go:noescape
func mulAddVector(out, a, b, c []float32)

//go:noescape
func drainVector(sum, part []float32)

//go:noescape
func transposeVector(out []Block, rows []float32)

//go:noescape
func scoreVector(out, z []Block, boxes Boxes)

//go:noescape
func softenVector(top *Block, scores []Block, sharpness float32)

//go:noescape
func pullVector(grad, boxes Boxes, zGrad, z []float32, shares []Block, blame *Block, least float32)

//go:noescape
func adamVector(values, grad, mean, square []float32, step *AdamStep)
