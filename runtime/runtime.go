// Package runtime runs a net that is loaded while a program runs. It gives the same answers as
// generated code, through the same kernels.
//
// A row is one float64 for each input, in declared order. A categorical input holds its category's
// code, and a missing value is NaN. [Net.Row] and [Net.RowFromJSON] make one from named values. A
// class is an index into [Net.Classes].
package runtime

import (
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/internal/kernel"
	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/internal/reason"
	"github.com/lsnnc/lsnnc/internal/schema"
	"github.com/lsnnc/lsnnc/ir"
)

// Invalid is the class of a row with an input beyond ±1e100, or with gaps that the net cannot fill.
const Invalid = ir.Invalid

// A Net is ready to run. Its methods are safe from any number of goroutines, and those that fill
// the caller's slices allocate nothing. They panic if a slice has the wrong length.
type Net struct {
	definition     *ir.Net
	program        *lower.Program
	classes        []string
	infos          func() []kernel.InputInfo
	explainScratch func() int
	wording        func() *dsl.Wording
	phrasebook     func() *reason.Phrasebook
	schema         func() *schema.Schema
	fingerprint    func() string
	scratch        kernel.Scratch
}

// Load reads a .lnn file.
func Load(path string) (*Net, error) {
	src, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, src)
}

// Parse reads the text of a .lnn file. The name is for messages.
func Parse(name string, src []byte) (*Net, error) {
	definition, err := dsl.Parse(name, src)
	if err != nil {
		return nil, err
	}
	return prepare(definition), nil
}

// New prepares a net that was trained or built in memory, which must not change afterwards.
func New(definition *ir.Net) (*Net, error) {
	if err := definition.Verify(); err != nil {
		return nil, err
	}
	return prepare(definition), nil
}

func prepare(definition *ir.Net) *Net {
	program := lower.Lower(definition)
	infos := sync.OnceValue(func() []kernel.InputInfo { return lower.InputInfos(definition) })
	return &Net{
		definition:     definition,
		program:        program,
		classes:        definition.Classes(),
		infos:          infos,
		explainScratch: sync.OnceValue(func() int { return program.ExplainScratch(program.Model(), infos(), kernel.IsWide(infos())) }),
		wording:        sync.OnceValue(func() *dsl.Wording { return dsl.NewWording(definition) }),
		phrasebook:     sync.OnceValue(func() *reason.Phrasebook { return reason.PhrasebookOf(definition, definition, program) }),
		schema:         sync.OnceValue(func() *schema.Schema { return schema.Of(definition) }),
		fingerprint:    sync.OnceValue(func() string { return schema.Fingerprint(definition) }),
	}
}

// Fingerprint identifies the net, whatever the comments and the layout of its file. Code that is
// compiled from it has the same.
func (n *Net) Fingerprint() string { return n.fingerprint() }

// Definition returns the net as written, which the caller must not change.
func (n *Net) Definition() *ir.Net { return n.definition }

// NumInputs returns the length of a row.
func (n *Net) NumInputs() int { return n.program.Inputs }

// NumNeurons returns the number of scores.
func (n *Net) NumNeurons() int { return n.program.Neurons }

// Classes returns the labels: the neurons' in declared order, then those of the other answers.
func (n *Net) Classes() []string { return slices.Clone(n.classes) }

// Label returns a class's label, or "Invalid".
func (n *Net) Label(class int) string {
	if class == Invalid {
		return "Invalid"
	}
	return n.classes[class]
}

func checkLength(what string, got, want int) {
	if got != want {
		wrongLength(what, got, want)
	}
}

// wrongLength stands apart so that checkLength is inlined.
//
//go:noinline
func wrongLength(what string, got, want int) {
	panic(fmt.Sprintf("lsnnc/runtime: got %d %s, want %d", got, what, want))
}
