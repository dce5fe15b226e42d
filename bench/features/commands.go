package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/lsnnc/lsnnc/bench/internal/lab"
)

// files are what the commands read, besides iris.csv and what they write themselves.
var files = map[string]generator{
	"rows-5k.csv":    blobs(5_000, 8, 4),
	"rows-100k.csv":  blobs(100_000, 8, 4),
	"rows-1m.csv":    blobs(1_000_000, 8, 4),
	"rows-10m.csv":   blobs(10_000_000, 8, 4),
	"keys-1k.csv":    patterns(1_000, 2_500),
	"boxes-20mb.lnn": boxNet(46_000, 16),
	"bytes-20mb.lnn": byteNet(27_000, 64),
	"bytes-5k.lnn":   byteNet(5_000, 64),
}

var commandLines = []string{
	"train iris.csv -o iris.lnn",
	"crossval iris.csv",
	"check iris.lnn",
	"compile iris.lnn -o iris",
	"predict iris.lnn iris.csv",
	"explain iris.lnn iris.csv",
	"plot iris.lnn --data iris.csv -o iris.png",

	"train rows-100k.csv -o rows.lnn",
	"predict rows.lnn rows-1m.csv",
	"predict rows.lnn rows-10m.csv",
	"predict rows.lnn rows-1m.csv --scores",
	"predict rows.lnn rows-1m.csv --probabilities",
	"predict rows.lnn rows-1m.csv --json",
	"eval rows.lnn rows-1m.csv",
	"explain rows.lnn rows-100k.csv --json",

	"train rows-5k.csv -o hyperbox.lnn --method hyperbox",
	"train rows-5k.csv -o merge.lnn --method merge",
	"train rows-5k.csv -o fuzzy.lnn --method fuzzy",
	"train rows-5k.csv -o rotated.lnn --method rotated",
	"train rows-5k.csv -o eliminate.lnn --method eliminate",
	"prune eliminate.lnn -o pruned.lnn",
	"prune eliminate.lnn -o pruned.lnn --data rows-5k.csv",

	"memory store keys-1k.csv -o memory.lnn",
	"memory recall memory.lnn keys-1k.csv",

	"check boxes-20mb.lnn",
	"check bytes-20mb.lnn",
	"fmt boxes-20mb.lnn",
	"info boxes-20mb.lnn",
	"compile bytes-5k.lnn -o bytes",
}

// repeatFor is how long a command may have taken in all and still get another round.
const repeatFor = 3 * time.Second

type commandRun struct {
	line               string
	elapsed, processor time.Duration
	inputBytes         int64 // of the largest file that it reads
	peakBytes          int64
}

func (c commandRun) String() string { return "`" + c.line + "`" }

// timeCommands times whole runs of lsnnc, on every core, with their output thrown away. Linux counts
// this process's peak memory toward a child's, so it must come before the other tables.
func timeCommands(l *lab.Lab) error {
	dir, err := os.MkdirTemp(l.Work, "commands")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := os.Symlink(filepath.Join(l.Checkout, "examples", "iris", "iris.csv"), filepath.Join(dir, "iris.csv")); err != nil {
		return err
	}
	for name, generate := range files {
		if err := generate.save(filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	var runs []commandRun
	for _, line := range commandLines {
		log.Print("lsnnc ", line)
		run, err := timeCommand(l, dir, line)
		if err != nil {
			return err
		}
		runs = append(runs, run)
	}
	type column = lab.Column[commandRun]
	lab.PrintTable("Commands:", runs, lab.NoMean,
		column{Heading: "ms", Value: func(c commandRun) float64 { return 1000 * c.elapsed.Seconds() }},
		column{Heading: "processor ms", Value: func(c commandRun) float64 { return 1000 * c.processor.Seconds() }},
		column{Heading: "input, kB", Value: func(c commandRun) float64 { return float64(c.inputBytes) / 1e3 }},
		column{Heading: "MB/s", Value: func(c commandRun) float64 { return float64(c.inputBytes) / 1e6 / c.elapsed.Seconds() }},
		column{Heading: "peak memory, MB", Value: func(c commandRun) float64 { return float64(c.peakBytes) / 1e6 }})
	return nil
}

func timeCommand(l *lab.Lab, dir, line string) (commandRun, error) {
	best, args := commandRun{line: line}, strings.Fields(line)
	for i, arg := range args[1:] {
		if info, err := os.Stat(filepath.Join(dir, arg)); err == nil && args[i] != "-o" {
			best.inputBytes = max(best.inputBytes, info.Size())
		}
	}
	for round, began := 0, time.Now(); round < l.Rounds && time.Since(began) < repeatFor; round++ {
		var said strings.Builder
		cmd := exec.Command(l.Lsnnc, args...)
		cmd.Dir, cmd.Stderr = dir, &said
		start := time.Now()
		if err := cmd.Run(); err != nil {
			return best, fmt.Errorf("lsnnc %s: %w\n%.2000s", line, err, &said)
		}
		if elapsed := time.Since(start); round == 0 || elapsed < best.elapsed {
			best.elapsed, best.processor = elapsed, cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()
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
