package kernel

import "embed"

// Source holds the files that package codegen copies from.
//
//go:embed batch.go bytenet.go category.go certify.go dense.go exp.go explain.go influence.go net.go origin.go part.go
//go:embed polytope.go portable.go readout.go scratch.go step.go unpack.go winner.go dispatch_amd64.go dispatch_other.go vector_amd64.s
var Source embed.FS
