// Package lsnnc is the map of a compiler for lattice neural networks. It holds no code.
//
// The way from a table to Go source, which the example takes, has three steps:
//
//  1. [github.com/lsnnc/lsnnc/dataset.Load] reads labelled rows from a file.
//  2. [github.com/lsnnc/lsnnc/train.Train] learns a net from them, an [github.com/lsnnc/lsnnc/ir.Net].
//  3. [github.com/lsnnc/lsnnc/codegen.Generate] compiles the net to a package with no dependencies.
//
// Package [github.com/lsnnc/lsnnc/dsl] reads and writes nets as .lnn text, and
// [github.com/lsnnc/lsnnc/runtime] runs one without compiling it. Package
// [github.com/lsnnc/lsnnc/evaluate] measures a net, and [github.com/lsnnc/lsnnc/ir/prune] shrinks it.
package lsnnc
