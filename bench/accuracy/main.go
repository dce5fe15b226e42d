// Accuracy cross-validates the default trainer and its peers on every CSV file in a folder, and
// prints the accuracies of docs/benchmarks.md.
//
//	go -C bench run ./accuracy -data FOLDER
//
// It installs the peers as ./peers does. They get as many cores as lsnnc, which is GOMAXPROCS.
package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os/exec"
	"path/filepath"
	goruntime "runtime"
	"strconv"
	"strings"
	"time"

	"github.com/lsnnc/lsnnc/bench/internal/lab"
	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/evaluate"
	"github.com/lsnnc/lsnnc/runtime"
	"github.com/lsnnc/lsnnc/train"
)

//go:embed peers.py
var script string

// Figures are a method's results on one set, pooled over the folds.
type figures struct{ Percent, LogLoss, Seconds float64 }

type result struct {
	set       string
	ours      figures
	peers     map[string]figures
	dendrites float64 // the mean over the folds
}

func (r *result) String() string { return r.set }

func main() {
	peers := flag.String("peers", "lightgbm,forest,svm", "the `names` of the peers to run")
	seed := flag.Uint64("seed", 0, "lsnnc's seed")
	l, err := lab.Open()
	if err != nil {
		log.Fatal(err)
	}
	files, _ := filepath.Glob(filepath.Join(l.Data, "*.csv"))
	if len(files) == 0 {
		log.Fatalf("there is no CSV file in %s", l.Data)
	}
	var results []*result
	for _, file := range files {
		r := &result{set: strings.TrimSuffix(filepath.Base(file), ".csv")}
		log.Print(r.set)
		if err := r.runOurs(file, *seed); err != nil {
			log.Fatal(err)
		}
		if err := r.runPeers(l, file, *peers); err != nil {
			log.Fatal(err)
		}
		results = append(results, r)
	}
	printResults(results)
}

func (r *result) runOurs(file string, seed uint64) error {
	table, _, err := dataset.Load(file, dataset.Options{})
	if err != nil {
		return err
	}
	splits := lab.Folds(table.Len())
	for _, split := range splits {
		training, began := table.Select(split.Training), time.Now()
		trained, err := train.Train(context.Background(), training, train.Options{Seed: seed})
		if err != nil {
			return err
		}
		r.ours.Seconds += time.Since(began).Seconds()
		net, err := runtime.New(trained.Net)
		if err != nil {
			return err
		}
		report, err := evaluate.Table(net, table.Select(split.HeldOut))
		if err != nil {
			return err
		}
		share := float64(len(split.HeldOut)) / float64(table.Len())
		r.ours.Percent += 100 * report.Accuracy * share
		r.ours.LogLoss += *report.LogLoss * share
		r.dendrites += float64(trained.Net.Size().Dendrites) / float64(len(splits))
	}
	return nil
}

func (r *result) runPeers(l *lab.Lab, file, peers string) error {
	if peers == "" {
		return nil
	}
	python, err := l.Python()
	if err != nil {
		return err
	}
	cmd := exec.Command(python, "-", file, strconv.Itoa(goruntime.GOMAXPROCS(0)), peers)
	cmd.Stdin = strings.NewReader(script)
	output, err := lab.Run(cmd)
	if err != nil {
		return err
	}
	return json.Unmarshal(output, &r.peers)
}

func printResults(results []*result) {
	type column = lab.Column[*result]
	peer := func(heading, name string) column {
		return column{Heading: heading, Value: func(r *result) float64 { return r.peers[name].Percent }}
	}
	lab.PrintTable("Accuracy in percent, log-loss in nats per 100 rows, and the seconds to train all five folds", results, lab.Arithmetic,
		column{Heading: "lsnnc", Value: func(r *result) float64 { return r.ours.Percent }},
		peer("Forest", "forest"), peer("SVM", "svm"), peer("LightGBM", "lightgbm"),
		column{Heading: "lsnnc loss", Value: func(r *result) float64 { return 100 * r.ours.LogLoss }},
		column{Heading: "LightGBM loss", Value: func(r *result) float64 { return 100 * r.peers["lightgbm"].LogLoss }},
		column{Heading: "lsnnc s", Value: func(r *result) float64 { return r.ours.Seconds }},
		column{Heading: "LightGBM s", Value: func(r *result) float64 { return r.peers["lightgbm"].Seconds }},
		column{Heading: "Dendrites", Value: func(r *result) float64 { return r.dendrites }},
	)
	var ours, theirs float64
	for _, r := range results {
		ours, theirs = ours+r.ours.Seconds, theirs+r.peers["lightgbm"].Seconds
	}
	if theirs > 0 {
		fmt.Printf("\nTraining took %.1f s in all on %d cores, %.2f times LightGBM's %.1f s.\n", ours, goruntime.GOMAXPROCS(0), ours/theirs, theirs)
	}
}
