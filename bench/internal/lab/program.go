package lab

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"testing/fstest"

	"github.com/lsnnc/lsnnc/bench/internal/stopwatch"
)

// buildMemory caps a build, in KiB, so that one giant function fails rather than takes the machine.
const buildMemory = 8 << 20

// A Program times generated code.
type Program struct {
	Path         string   `json:"-"`
	Env          []string `json:"-"` // further variables for its runs
	SourceBytes  int64    // of the generated package
	BuildSeconds float64  // processor time to build that package alone, with a cold cache
	BuildBytes   int64    // the most memory that one process of that build took
}

// Build makes a program at path, in an empty module called "timed". Its main.go is main, which may
// import timed/stopwatch, and timed/model, whose folder generate fills.
func Build(path, main string, generate func(dir string) error, flags ...string) (*Program, error) {
	// A new folder also keeps the build cache from knowing the package.
	module, err := os.MkdirTemp("", "lsnnc-bench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(module)
	err = os.CopyFS(module, fstest.MapFS{
		"go.mod":                 {Data: []byte("module timed\n\ngo 1.26\n")},
		"main.go":                {Data: []byte(main)},
		"stopwatch/stopwatch.go": {Data: stopwatch.Source},
		"model":                  {Mode: os.ModeDir},
	})
	if err != nil {
		return nil, err
	}
	if err := generate(filepath.Join(module, "model")); err != nil {
		return nil, err
	}
	p := &Program{Path: path}
	if p.SourceBytes, err = folderSize(filepath.Join(module, "model")); err != nil {
		return nil, err
	}
	build := func(args ...string) *exec.Cmd {
		script := fmt.Sprintf(`ulimit -d %d; exec nice -n 19 go build "$@"`, buildMemory)
		cmd := exec.Command("sh", append(append([]string{"-c", script, "sh"}, flags...), args...)...)
		cmd.Dir = module
		return cmd
	}
	model := build("./model")
	for _, step := range []*exec.Cmd{build("math"), model, build("-o", path, ".")} {
		if _, err := Run(step); err != nil {
			return nil, err
		}
	}
	p.BuildSeconds = (model.ProcessState.UserTime() + model.ProcessState.SystemTime()).Seconds()
	p.BuildBytes = model.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		p.BuildBytes <<= 10
	}
	return p, nil
}

func folderSize(dir string) (int64, error) {
	entries, err := os.ReadDir(dir)
	var size int64
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil {
			return 0, err
		}
		size += info.Size()
	}
	return size, err
}

// Run gives each of the program's subjects a turn.
func (p *Program) Run(job stopwatch.Job) (results map[string]stopwatch.Result, err error) {
	var input bytes.Buffer
	if err := gob.NewEncoder(&input).Encode(job); err != nil {
		return nil, err
	}
	cmd := exec.Command(p.Path)
	cmd.Stdin, cmd.Env = &input, append(os.Environ(), p.Env...)
	output, err := Run(cmd)
	if err != nil {
		return nil, err
	}
	err = gob.NewDecoder(bytes.NewReader(output)).Decode(&results)
	return results, err
}

// ScoringMain is the main.go for a model package with the function Score(row []float64) []float64.
func ScoringMain(subject string, width int) string { return fmt.Sprintf(scoringMain, width, subject) }

const scoringMain = `package main

import (
	"timed/model"
	"timed/stopwatch"
)

func main() {
	const width = %d
	stopwatch.Subjects{%q: func(rows []float64, out []int) {
		for r := range out {
			out[r] = stopwatch.Largest(model.Score(rows[r*width:][:width]))
		}
	}}.Main()
}
`
