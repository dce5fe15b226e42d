// Package stopwatch times classifiers, in this process or in a program built around generated code.
// This file is copied into such programs, so it imports only the standard library.
package stopwatch

import (
	"bufio"
	"encoding/gob"
	"log"
	"math"
	"os"
	"runtime"
	"slices"
	"syscall"
	"time"
	"unsafe"
)

// A Subject handles rows that stand one after another, and leaves a result for each in out.
type Subject func(rows []float64, out []int)

// Subjects are what one program can time, by name.
type Subjects map[string]Subject

// A Job is rows of Width values: some to answer, and some to be timed on.
type Job struct {
	Width          int
	Checked, Timed []float64
	Only           []string // the subjects that take part; nil for all
}

// A Result is one subject's turn at a job.
type Result struct {
	Nanoseconds float64 // for each row, in the fastest pass
	Allocations float64 // for each row
	Checked     []int
	Timed       []int
}

// turn is how long a subject keeps repeating its pass over the timed rows.
const turn = 40 * time.Millisecond

// Run gives each subject a turn, on one core.
func (s Subjects) Run(job Job) (map[string]Result, error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	results := map[string]Result{}
	for name, subject := range s {
		if job.Only == nil || slices.Contains(job.Only, name) {
			results[name] = measure(subject, job)
		}
	}
	return results, nil
}

func measure(subject Subject, job Job) Result {
	r := Result{
		Nanoseconds: math.Inf(1),
		Checked:     make([]int, len(job.Checked)/job.Width),
		Timed:       make([]int, len(job.Timed)/job.Width),
	}
	runtime.GC()
	subject(job.Checked, r.Checked)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	rows := 0
	for began := time.Now(); time.Since(began) < turn; rows += len(r.Timed) {
		used, start := processorTime(), time.Now()
		subject(job.Timed, r.Timed)
		pass := time.Since(start)
		// On a busy machine every long pass is interrupted, which would count against slow subjects alone.
		if pass > time.Millisecond {
			pass = min(pass, processorTime()-used)
		}
		r.Nanoseconds = min(r.Nanoseconds, float64(pass)/float64(len(r.Timed)))
	}
	runtime.ReadMemStats(&after)
	r.Allocations = float64(after.Mallocs-before.Mallocs) / float64(rows)
	return r
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		log.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// Main runs the job on standard input, and writes the results to standard output.
func (s Subjects) Main() {
	var job Job
	if err := gob.NewDecoder(bufio.NewReader(os.Stdin)).Decode(&job); err != nil {
		log.Fatal(err)
	}
	results, _ := s.Run(job)
	if err := gob.NewEncoder(os.Stdout).Encode(results); err != nil {
		log.Fatal(err)
	}
}

// View is the memory of values as a slice of T, so that no subject is charged for copying rows.
func View[T, V any](values []V) []T {
	var t T
	var v V
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(values))), uintptr(len(values))*unsafe.Sizeof(v)/unsafe.Sizeof(t))
}

// Largest is the index of the first largest score.
func Largest(scores []float64) int {
	best := 0
	for j, score := range scores {
		if score > scores[best] {
			best = j
		}
	}
	return best
}
