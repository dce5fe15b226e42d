// Package kernel runs lowered nets. Package runtime calls it, and package codegen copies the files
// that a net needs into its output, so both give the same answers at the same speed.
//
// A file is copied whole if code that is copied names something in it, so each kernel keeps its
// batches and its explanations in files of their own. All keep to Go 1.21 and the standard library.
//
// A vector routine R has a file for each architecture, such as R_amd64.go with R_amd64.s, and
// R_other.go for the rest. That calls the portable twin which defines it, or declines a shortcut.
package kernel

import "embed"

// Source holds the files that package codegen copies from.
//
//go:embed *.go *.s
var Source embed.FS
