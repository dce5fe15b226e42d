package main

import (
	_ "embed"
	"encoding/json"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/bench/internal/lab"
	"github.com/lsnnc/lsnnc/bench/internal/stopwatch"
	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/evaluate"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

//go:embed peers.py
var script string

const ours = "lsnnc"

type benchmark struct {
	*lab.Lab
	folds        []int
	peers, flags []string
	race         bool
	match        string // the measure on which the rivals must match our net, or empty for no rivals
}

// Figures are what was measured of one model, or the means over the folds.
type figures struct{ AUC, Accuracy, LogLoss, Seconds, Size, Nanoseconds float64 }

func (f figures) plus(g figures, share float64) figures {
	return figures{
		f.AUC + share*g.AUC, f.Accuracy + share*g.Accuracy, f.LogLoss + share*g.LogLoss, f.Seconds + share*g.Seconds,
		f.Size + share*g.Size, f.Nanoseconds + share*g.Nanoseconds,
	}
}

type result struct {
	name    string
	figures map[string]figures
	times   lab.Results
	rivals  *rivals
}

func (r *result) String() string { return r.name }

// A folder holds the files of one fold of one table.
type folder string

func (f folder) file(name string) string { return filepath.Join(string(f), name) }

func (b *benchmark) run(name, table string) (*result, error) {
	r := &result{name: name, figures: map[string]figures{}}
	for i, fold := range b.folds {
		dir := folder(filepath.Join(b.Work, "business", name, strconv.Itoa(fold)))
		all, err := b.trainPeers(table, fold, dir)
		if err != nil {
			return nil, err
		}
		if all[ours], err = b.trainOurs(dir); err != nil {
			return nil, err
		}
		log.Printf("%s, fold %d: %+.4v", name, fold, all[ours])
		for method, f := range all {
			r.figures[method] = r.figures[method].plus(f, 1/float64(len(b.folds)))
		}
		if i == 0 && b.race && b.match != "" {
			if r.rivals, err = b.trainRivals(dir, all[ours]); err != nil {
				return nil, err
			}
		}
		if i == 0 && b.race {
			if r.times, err = b.time(dir, r.rivals); err != nil {
				return nil, err
			}
		}
	}
	return r, nil
}

// trainPeers also writes the fold's training.csv and held-out.csv.
func (b *benchmark) trainPeers(table string, fold int, dir folder) (all map[string]figures, err error) {
	python, err := b.Python()
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(string(dir), 0o777); err != nil {
		return nil, err
	}
	cmd := exec.Command(python, slices.Concat([]string{"-", table, strconv.Itoa(fold), string(dir)}, b.peers)...)
	cmd.Stdin, cmd.Env = strings.NewReader(script), append(os.Environ(), "OMP_NUM_THREADS=1")
	output, err := lab.Run(cmd)
	if err != nil {
		return nil, err
	}
	return all, json.Unmarshal(output, &all)
}

// trainOurs charges lsnnc with reading the file and writing the net, which the peers are spared.
func (b *benchmark) trainOurs(dir folder) (figures, error) {
	cmd := exec.Command(b.Lsnnc, slices.Concat([]string{"train", dir.file("training.csv"), "--stand-ins", "-o", "-"}, b.flags)...)
	text, err := lab.Run(cmd)
	if err != nil {
		return figures{}, err
	}
	if err := os.WriteFile(dir.file("net.lnn"), text, 0o666); err != nil {
		return figures{}, err
	}
	net, err := runtime.Parse(dir.file("net.lnn"), text)
	if err != nil {
		return figures{}, err
	}
	rows, err := dataset.Open(dir.file("held-out.csv"), net.Definition(), dataset.Options{})
	if err != nil {
		return figures{}, err
	}
	defer rows.Close()
	report, err := evaluate.Stream(net, rows, nil)
	if err != nil {
		return figures{}, err
	}
	seconds := (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
	return figures{AUC: *report.AUC, Accuracy: report.Accuracy, LogLoss: *report.LogLoss, Seconds: seconds, Size: float64(net.Definition().Size().Dendrites)}, nil
}

func (b *benchmark) time(dir folder, r *rivals) (lab.Results, error) {
	entry, err := b.Enter(dir.file("net.lnn"), "")
	if err != nil {
		return nil, err
	}
	job, err := timedRows(dir, entry.Net.Definition())
	if err != nil {
		return nil, err
	}
	runners := entry.Runners
	if slices.Contains(b.peers, "lightgbm") {
		peer, _, err := b.leaves(dir, "lightgbm")
		if err != nil {
			return nil, err
		}
		runners = append(runners, peer)
	}
	if r != nil {
		more, err := b.rivalRunners(dir, r)
		if err != nil {
			return nil, err
		}
		runners = append(runners, more...)
	}
	times, err := b.Race(job, runners...)
	if err != nil {
		return nil, err
	}
	return times, times.CheckEntry()
}

// leaves reads the rows as the imported model does, which knows LightGBM's inputs and categories.
func (b *benchmark) leaves(dir folder, model string) (ownRows, []ir.Input, error) {
	if err := b.Command("import", dir.file(model+".txt"), "-o", dir.file(model+".lnn")); err != nil {
		return ownRows{}, nil, err
	}
	net, err := runtime.Load(dir.file(model + ".lnn"))
	if err != nil {
		return ownRows{}, nil, err
	}
	inputs := net.Definition().Inputs
	job, err := timedRows(dir, net.Definition())
	if err != nil {
		return ownRows{}, nil, err
	}
	runner, err := lab.Leaves(dir.file(model+".txt"), inputs)
	return ownRows{runner, job}, inputs, err
}

// ownRows runs on the same rows as the others, but in its own form.
type ownRows struct {
	lab.Runner
	job stopwatch.Job
}

func (o ownRows) Run(stopwatch.Job) (map[string]stopwatch.Result, error) { return o.Runner.Run(o.job) }

// timedRows draws held-out rows at random, the same ones for every net.
func timedRows(dir folder, net *ir.Net) (stopwatch.Job, error) {
	rows, err := dataset.ReadAll(dir.file("held-out.csv"), net, dataset.Options{Unlabelled: true})
	if err != nil {
		return stopwatch.Job{}, err
	}
	job, random := stopwatch.Job{Width: len(net.Inputs), Checked: rows.Values}, rand.New(rand.NewPCG(1, 0))
	for range lab.TimedRows {
		job.Timed = append(job.Timed, rows.Row(random.IntN(rows.Len()))...)
	}
	return job, nil
}
