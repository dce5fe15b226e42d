// Package codegen compiles a net to standalone Go that needs only the standard library.
//
// A small net becomes straight-line code. Any other becomes static tables, beside a copy of those
// kernels of package runtime that it needs.
package codegen

import (
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"
	"unsafe"

	"github.com/dave/jennifer/jen"
	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/prune"
)

// Options say where the code will live.
type Options struct {
	Package string // the name of its package
	Prefix  string // starts each of its names, so that several nets can share a package

	// File, if set, asks for one portable file of this name instead of a package with assembly.
	File string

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
	g := &generator{Options: options, net: prune.Exact(net), infos: lower.InputInfos(net), names: newNames(net, options.Prefix)}
	g.program = lower.Lower(g.net)
	var routines []string
	if options.File == "" && !g.isSmall() {
		routines = g.program.VectorRoutines()
	}
	g.kernel, g.pointees = newLinker(g.names, routines), map[unsafe.Pointer]*jen.Statement{}
	g.tableNames = newScope(slices.Collect(maps.Keys(g.kernel.topLevel))...)
	return g.files()
}

func (o Options) check() error {
	if !token.IsIdentifier(o.Package) || o.Package == "_" {
		return fmt.Errorf("%q cannot be the name of a Go package", o.Package)
	}
	if !token.IsIdentifier(o.Prefix+"X") || strings.HasPrefix(o.Prefix, "_") {
		return fmt.Errorf("the prefix %q must be a letter followed by letters, digits or _", o.Prefix)
	}
	if o.File != "" && (!strings.HasSuffix(o.File, ".go") || strings.HasSuffix(o.File, "_test.go")) {
		return fmt.Errorf("%q must end in .go, and not in _test.go", o.File)
	}
	return nil
}

type generator struct {
	Options
	net     *ir.Net
	program *lower.Program
	infos   []kernel.InputInfo // of the net as written, since pruning can change the scales that it implies
	names   *names
	kernel  *linker

	tables     []jen.Code // declarations, added as the code comes to need them
	tableNames scope
	pointees   map[unsafe.Pointer]*jen.Statement // the variable for each struct that the tables point to
}
