package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/lsnnc/lsnnc/bench/internal/lab"
)

const (
	repeatFor = time.Second // how long a command may have taken in all and still get another round

	// limited runs a program, and holds each of its processes to three minutes and 8 GB.
	limited = `ulimit -t 180; ulimit -d 8388608; exec "$0" "$@"`
)

// A cost is the least processor time that a command took, and the most memory.
type cost struct {
	processor time.Duration
	peakBytes int64
}

// A growth is a command's cost at the usual size, and at ten times it.
type growth struct {
	name  string
	costs [2]cost
}

func (g growth) String() string { return g.name }

// timeGrowth times whole runs of lsnnc, with their output thrown away.
func timeGrowth(l *lab.Lab, only *regexp.Regexp) (failed error) {
	for _, w := range workloads {
		if !only.MatchString(w.axis) {
			continue
		}
		rows := make([]growth, len(w.commands))
		for i, size := range [2]int{w.usual, 10 * w.usual} {
			costs, err := w.run(l, size)
			failed = errors.Join(failed, err)
			for k, cost := range costs {
				rows[k].name, rows[k].costs[i] = "`"+w.commands[k]+"`", cost
			}
		}
		type column = lab.Column[growth]
		lab.PrintTable(fmt.Sprintf("%d → %d %s:", w.usual, 10*w.usual, w.axis), rows, lab.NoMean,
			column{Heading: "processor s", Value: func(g growth) float64 { return g.costs[0].processor.Seconds() }},
			column{Heading: "then", Value: func(g growth) float64 { return g.costs[1].processor.Seconds() }},
			column{Heading: "times", Value: func(g growth) float64 { return float64(g.costs[1].processor) / float64(g.costs[0].processor) }},
			column{Heading: "peak MB", Value: func(g growth) float64 { return float64(g.costs[0].peakBytes / 1e6) }},
			column{Heading: "then", Value: func(g growth) float64 { return float64(g.costs[1].peakBytes / 1e6) }})
	}
	return failed
}

// run writes the files of one size, and runs the commands in their order.
func (w workload) run(l *lab.Lab, size int) (costs []cost, failed error) {
	dir := filepath.Join(l.Work, "growth", fmt.Sprint(size, "-", strings.Join(strings.Fields(w.axis), "-")))
	if err := os.RemoveAll(dir); err != nil {
		return nil, err
	}
	if !l.KeepNets {
		defer os.RemoveAll(dir)
	}
	files := w.files(size)
	files["go.mod"] = text("module timed\n\ngo 1.26\n")
	for name, generate := range files {
		if err := generate.save(filepath.Join(dir, name)); err != nil {
			return nil, err
		}
	}
	// Linux counts this process's peak memory toward a child's, and forgets that peak when told to.
	debug.FreeOSMemory()
	os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
	for _, line := range w.commands {
		log.Printf("%d %s: %s", size, w.axis, line)
		cost, err := timeCommand(l, dir, line)
		costs, failed = append(costs, cost), errors.Join(failed, err)
	}
	return costs, failed
}

func timeCommand(l *lab.Lab, dir, line string) (best cost, err error) {
	line, fails := strings.CutPrefix(line, "! ")
	program, args, rounds := l.Lsnnc, strings.Fields(line), l.Rounds
	if args[0] == "go" {
		program, args, rounds = "go", args[1:], 1 // a second round would find the build in the cache
	}
	for round, began := 0, time.Now(); round < rounds && time.Since(began) < repeatFor; round++ {
		var said strings.Builder
		cmd := exec.Command("sh", append([]string{"-c", limited, program}, args...)...)
		cmd.Dir, cmd.Stderr = dir, &said
		if err := cmd.Run(); cmd.ProcessState == nil || cmd.ProcessState.ExitCode() != bit(fails) {
			return cost{}, fmt.Errorf("%s, in %s: %v\n%.2000s", line, dir, err, &said)
		}
		if used := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(); round == 0 || used < best.processor {
			best.processor = used
		}
		best.peakBytes = max(best.peakBytes, peakBytes(cmd.ProcessState))
	}
	return best, nil
}

func peakBytes(process *os.ProcessState) int64 {
	peak := int64(process.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak
	}
	return 1024 * peak
}
