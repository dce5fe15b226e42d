// Package codegen compiles a net to standalone Go that needs only the standard library.
//
// A small net becomes straight-line code. Any other becomes static tables, beside a copy of those
// kernels of package runtime that it needs.
package codegen

import (
	"fmt"
	"maps"
	"slices"

	"github.com/dave/jennifer/jen"
	"github.com/lsnnc/lsnnc/internal/goname"
	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/internal/schema"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/prune"
)

// Options say where the code will live.
type Options struct {
	Package string // the name of its package
	Prefix  string // starts each of its names, so that several nets can share a package

	// File, if set, asks for one portable file of this name instead of a package with assembly.
	File string

	// Minimal leaves out all but Classify, Scores, Input, the types and a memory's Recall. A net of
	// a few dozen synapses is then written as a person would write it.
	Minimal bool

	// TestRows, if any, go into a test that holds the code to the net's answers on them.
	TestRows [][]float64
}

// A File is generated source, with its name within the package's folder.
type File struct {
	Name    string
	Content []byte
}

// Generate compiles a net, after dropping the parts of it that affect no score.
func Generate(net *ir.Net, options Options) ([]File, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	if err := net.Verify(); err != nil {
		return nil, err
	}
	for _, row := range options.TestRows {
		if len(row) != len(net.Inputs) {
			return nil, fmt.Errorf("a test row has %d values, but the net has %d inputs", len(row), len(net.Inputs))
		}
	}
	return newGenerator(net, options).files()
}

type generator struct {
	Options
	written  *ir.Net        // the net as given
	net      *ir.Net        // and pruned
	program  *lower.Program // unless the code needs no tables
	schema   *schema.Schema
	names    *names
	kernel   *linker
	straight bool // whether the net is written out as straight-line code

	// What the code has come to need so far, with the Go name for each pointer and for each other name.
	helpers, tables []jen.Code
	packed          []packedTable
	pointees        map[pointer]string
	variables       map[string]string
	privateNames    goname.Scope
}

func newGenerator(net *ir.Net, options Options) *generator {
	g := &generator{Options: options, written: net, net: prune.Exact(net), schema: schema.Of(net)}
	g.names, g.pointees, g.variables = newNames(net, options.Prefix), map[pointer]string{}, map[string]string{}
	operations := countOperations(g.net)
	if g.straight = g.Minimal && operations <= maxPlain; !g.straight || net.Memory != nil {
		g.program = lower.Lower(g.net)
		g.straight = g.straight || len(net.Inputs)+operations <= maxBranchFree && g.program.Bytes == nil && g.program.Mixed == nil
	}
	var routines []string
	if g.File == "" && !g.straight {
		routines = g.program.VectorRoutines()
	}
	g.kernel = newLinker(g.names, routines)
	g.privateNames = goname.NewScope(slices.Collect(maps.Keys(g.kernel.topLevel))...)
	return g
}
