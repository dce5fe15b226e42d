package codegen

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/internal/netgen"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A fact whose text has gone from the kernel would leave dead code in every copy.
func TestEachFactCutsSomething(t *testing.T) {
	size := func(known facts) (total int) {
		source, err := loadKernel(known)
		require.NoError(t, err)
		for _, d := range source.common {
			total += len(d.text)
		}
		return total
	}
	whole := size(nil)
	for _, bytes := range []*kernel.ByteNet{nil, {}} {
		for text, holds := range factsOf(&lower.Program{Net: kernel.Net{Bytes: bytes}}) {
			assert.Less(t, size(facts{text: holds}), whole, text)
		}
	}
}

// What is cut must leave no variable unused and no name undeclared, whatever else is cut with it.
func TestEveryCopyOfTheKernelCompiles(t *testing.T) {
	t.Parallel()
	nets := netgen.Outliers(0)
	for seed := range uint64(60) {
		nets = append(nets, netgen.Net(seed))
	}
	config := types.Config{Importer: importer.Default(), GoVersion: "go1.21"}
	for i, net := range nets {
		files, err := Generate(net, Options{Package: "p"})
		require.NoError(t, err)
		set, parsed := token.NewFileSet(), []*ast.File{}
		for _, file := range files {
			if !strings.HasSuffix(file.Name, assemblyFile) && !strings.HasSuffix(file.Name, portableFile) {
				tree, err := parser.ParseFile(set, file.Name, file.Content, parser.SkipObjectResolution)
				require.NoError(t, err)
				parsed = append(parsed, tree)
			}
		}
		_, err = config.Check("p", set, parsed, nil)
		require.NoError(t, err, "net %d", i)
	}
}
