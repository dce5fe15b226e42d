package lab

import (
	"fmt"
	"go/build"
	"path/filepath"
	"strconv"

	"github.com/lsnnc/lsnnc/bench/internal/stopwatch"
	"github.com/lsnnc/lsnnc/runtime"
)

// The ways to classify with a net.
const (
	Classify     = "Classify"
	Batch        = "ClassifyBatch"
	AVX2         = "AVX2" // Classify with AVX-512 switched off
	Purego       = "purego"
	Runtime      = "runtime"
	RuntimeBatch = "runtime batch"
)

// An Entry is a net, ready to race in each of those ways.
type Entry struct {
	Net     *runtime.Net
	Program *Program // the generated package, as a plain go build makes it
	Runners []Runner
}

// generatedMain takes the source of the subjects.
const generatedMain = `package main

import (
	"timed/model"
	"timed/stopwatch"
)

type row = [model.NumInputs]float64

func main() {
	stopwatch.Subjects{%s}.Main()
}
`

// EachRow is the source of a subject that runs statements on each row x, which set out[r].
func EachRow(name, statements string) string {
	return fmt.Sprintf(`%q: func(values []float64, out []int) {
		rows := stopwatch.View[row](values)[:len(out)]
		for r := range out {
			x := &rows[r]
			%s
		}
	},`, name, statements)
}

const (
	classifyRow  = "out[r] = int(model.Classify(x))"
	batchSubject = `"` + Batch + `": func(values []float64, out []int) {
		model.ClassifyBatch(stopwatch.View[row](values), stopwatch.View[model.Class](out))
	},`
)

// Enter compiles and loads the net in a file. Further is the source of more generated subjects.
func (l *Lab) Enter(file, further string) (*Entry, error) {
	vector, err := l.compile(file, EachRow(Classify, classifyRow)+batchSubject+further)
	if err != nil {
		return nil, err
	}
	portable, err := l.compile(file, EachRow(Purego, classifyRow), "-tags=purego")
	if err != nil {
		return nil, err
	}
	net, err := runtime.Load(file)
	if err != nil {
		return nil, err
	}
	width := len(net.Definition().Inputs)
	loaded := stopwatch.Subjects{
		RuntimeBatch: net.ClassifyBatch,
		Runtime: func(rows []float64, out []int) {
			for r := range out {
				out[r] = net.Classify(rows[r*width:][:width])
			}
		},
	}
	runners := []Runner{vector, portable, loaded}
	if build.Default.GOARCH == "amd64" {
		narrow := *vector
		narrow.Env = []string{"GODEBUG=cpu.avx512f=off"}
		runners = append(runners, Renamed(&narrow, Classify, AVX2))
	}
	return &Entry{Net: net, Program: vector, Runners: runners}, nil
}

func (l *Lab) compile(net, subjects string, flags ...string) (*Program, error) {
	l.programs++
	generate := func(dir string) error { return l.Command("compile", net, "-o", dir) }
	return Build(filepath.Join(l.Work, "programs", strconv.Itoa(l.programs)), fmt.Sprintf(generatedMain, subjects), generate, flags...)
}

// CheckEntry fails unless an entry gave the same answers in every way, and its generated code
// allocated nothing.
func (r Results) CheckEntry() error {
	for _, name := range []string{Classify, Batch, Purego} {
		// The Go runtime itself may allocate a few times in a turn.
		if allocations := r[name].Allocations; allocations > 0.001 {
			return fmt.Errorf("%s allocates %g times a row", name, allocations)
		}
	}
	if _, ran := r[AVX2]; ran {
		if err := r.Agree(Classify, AVX2); err != nil {
			return err
		}
	}
	return r.Agree(Classify, Batch, Purego, Runtime, RuntimeBatch)
}
