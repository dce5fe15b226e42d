// Cycles estimates what Classify costs on arm64, with NEON and as portable code, on any machine.
//
// It trains a net on each table, builds the generated code for arm64, and records under qemu each
// instruction that some rows run. llvm-mca then plays those on its model of each core. It takes every
// branch as predicted and every load as in the first cache, so the figures are estimates.
//
//	go -C bench run ./cycles -data DIR
package main

import (
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/lsnnc/lsnnc/bench/internal/lab"
	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/runtime"
)

var (
	sets   = flag.String("sets", "", "the `tables` to use, with commas between; all if empty")
	method = flag.String("method", "fit", "the `method` to train with")
	cores  = flag.String("cores", "neoverse-v2,neoverse-n1,apple-m1", "the `cores`, as llvm-mca names them")
	llvm   = flag.String("llvm", "", "the `ending` of the names of LLVM's programs, such as -19; it must be 17 or later to model Neoverse")
)

const tracedRows = 8

func main() {
	l, err := lab.Open()
	if err == nil {
		err = report(l)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func report(l *lab.Lab) error {
	tables, err := filepath.Glob(filepath.Join(l.Data, "*.csv*"))
	if err != nil {
		return err
	}
	cores := strings.Split(*cores, ",")
	fmt.Printf("Estimated cycles a row: NEON / portable\n\n| Table | %s |\n|---|%s\n", strings.Join(cores, " | "), strings.Repeat("--:|", len(cores)))
	shares := make([][]float64, len(cores))
	for _, table := range tables {
		name, _, _ := strings.Cut(filepath.Base(table), ".")
		if *sets != "" && !strings.Contains(","+*sets+",", ","+name+",") {
			continue
		}
		traces, err := traceBoth(l, table, filepath.Join(l.Work, "cycles", name+"-"+*method))
		if err != nil {
			return err
		}
		line := "| " + name
		for i, core := range cores {
			var cycles [2]float64
			for build, trace := range traces {
				if cycles[build], err = trace.cyclesARow(core); err != nil {
					return err
				}
			}
			shares[i] = append(shares[i], cycles[0]/cycles[1])
			line += fmt.Sprintf(" | %.0f / %.0f = %.2f", cycles[0], cycles[1], cycles[0]/cycles[1])
		}
		fmt.Println(line, "|")
	}
	fmt.Print("| Geometric mean")
	for _, share := range shares {
		fmt.Printf(" | %.2f", stat.GeometricMean(share, nil))
	}
	fmt.Println(" |")
	return nil
}

// traceBoth traces a table's net with NEON, and then as portable code. Its files start with stem.
func traceBoth(l *lab.Lab, table, stem string) (traces [2]trace, err error) {
	net := stem + ".lnn"
	if err := os.MkdirAll(filepath.Dir(stem), 0o777); err != nil {
		return traces, err
	}
	if !l.KeepNets || !lab.Exists(net) {
		if err := l.Command("train", table, "--method", *method, "--fresh", "-o", net); err != nil {
			return traces, err
		}
	}
	main, err := driver(net, table)
	if err != nil {
		return traces, err
	}
	// The builds inherit this. The command itself is built by now.
	if err := os.Setenv("GOARCH", "arm64"); err != nil {
		return traces, err
	}
	for build, tags := range []string{"", "purego"} {
		program, err := lab.Build(stem+tags, main, func(dir string) error { return l.Command("compile", net, "-o", dir) }, "-tags="+tags)
		if err != nil {
			return traces, err
		}
		if traces[build], err = record(program.Path); err != nil {
			return traces, err
		}
	}
	return traces, nil
}

// driverSource takes the bits of the rows, and their classes. Its first round warms the tables up.
const driverSource = `package main

import (
	"runtime"
	"unsafe"

	"timed/model"
)

var rows, classes = %#v, %#v

func init() { runtime.LockOSThread() }

//go:noinline
func betweenRows() {}

func main() {
	for round := range 2 {
		for r, class := range classes {
			if int(model.Classify((*[model.NumInputs]float64)(unsafe.Pointer(&rows[r*model.NumInputs])))) != class {
				panic("arm64 gives another class")
			}
			if round > 0 {
				betweenRows()
			}
		}
	}
}
`

// driver returns a program that classifies rows from all over a table.
func driver(file, table string) (string, error) {
	net, err := runtime.Load(file)
	if err != nil {
		return "", err
	}
	rows, err := dataset.ReadAll(table, net.Definition(), dataset.Options{Unlabelled: true})
	if err != nil {
		return "", err
	}
	var bits []uint64
	var classes []int
	for r := range tracedRows + 1 {
		row := rows.Row(r * rows.Len() / (tracedRows + 1))
		for _, v := range row {
			bits = append(bits, math.Float64bits(v))
		}
		classes = append(classes, net.Classify(row))
	}
	return fmt.Sprintf(driverSource, bits, classes), nil
}
