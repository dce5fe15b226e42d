package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lsnnc/lsnnc/bench/internal/lab"
	"github.com/lsnnc/lsnnc/ir"
)

//go:embed rivals.py
var rivalsScript string

// The subjects of the rivals.
const (
	byMatched  = "matched LightGBM"
	byLogistic = "logistic"
)

// Rivals are the fastest that a user could have instead: the smallest LightGBM model that is as good
// as our net, and a logistic regression in plain Go, which is about the least work that a model can do.
type rivals struct {
	Target   float64
	Matched  struct{ Quality, Size float64 }
	Logistic logistic
}

// A logistic is a regression with a score for each class; or of two classes, for the second.
type logistic struct {
	Quality   float64
	Constants []float64
	Inputs    []struct {
		StandIn float64
		Weights []float64 // for each category, or once for a number: one for each score
	}
	Answers []int // scikit-learn's, on the held-out rows
}

func (b *benchmark) trainRivals(dir folder, ours figures) (*rivals, error) {
	python, err := b.Python()
	if err != nil {
		return nil, err
	}
	r := &rivals{Target: ours.AUC}
	if b.match == "Accuracy" {
		r.Target = ours.Accuracy
	}
	cmd := exec.Command(python, "-", string(dir), b.match, fmt.Sprint(r.Target))
	cmd.Stdin, cmd.Env = strings.NewReader(rivalsScript), append(os.Environ(), "OMP_NUM_THREADS=1")
	output, err := lab.Run(cmd)
	if err != nil {
		return nil, err
	}
	return r, json.Unmarshal(output, r)
}

func (b *benchmark) rivalRunners(dir folder, r *rivals) ([]lab.Runner, error) {
	matched, inputs, err := b.leaves(dir, "matched")
	if err != nil {
		return nil, err
	}
	generate := func(folder string) error {
		return os.WriteFile(filepath.Join(folder, "model.go"), r.Logistic.source(inputs), 0o666)
	}
	regression, err := lab.Build(dir.file("logistic"), lab.ScoringMain(byLogistic, len(inputs)), generate)
	if err != nil {
		return nil, err
	}
	checked, err := regression.Run(matched.job)
	if err == nil && !slices.Equal(checked[byLogistic].Checked, r.Logistic.Answers) {
		err = errors.New("the logistic regression answers otherwise in Go than in scikit-learn")
	}
	return []lab.Runner{lab.Renamed(matched, lab.ByLeaves, byMatched), ownRows{regression, matched.job}}, err
}

// source is the regression as straight-line Go, with a look-up for each category.
func (l *logistic) source(inputs []ir.Input) []byte {
	var tables, body bytes.Buffer
	outputs := len(l.Constants)
	sums := make([]string, outputs)
	for j, constant := range l.Constants {
		sums[j] = fmt.Sprint(constant)
	}
	for i, in := range l.Inputs {
		fmt.Fprintf(&body, "x%d := x[%[1]d]; if x%[1]d != x%[1]d { x%[1]d = %v }\n", i, in.StandIn)
		if inputs[i].Categorical() { // code 0 has no weights
			fmt.Fprintf(&tables, "var w%d = %#v\n", i, append(make([]float64, outputs), in.Weights...))
		}
		for j := range sums {
			if inputs[i].Categorical() {
				sums[j] += fmt.Sprintf(" + w%d[int(x%[1]d)*%d+%d]", i, outputs, j)
			} else {
				sums[j] += fmt.Sprintf(" + x%d*(%v)", i, in.Weights[j])
			}
		}
	}
	if outputs == 1 {
		sums = []string{"0", sums[0]}
	}
	return fmt.Appendf(nil, "package model\n%s\nvar scores [%d]float64\nfunc Score(x []float64) []float64 {\n%sscores = [...]float64{%s}\nreturn scores[:]\n}\n",
		&tables, len(sums), &body, strings.Join(sums, ", "))
}

func (b *benchmark) printRivals(results []*result) {
	lab.PrintTable(fmt.Sprintf("The fastest rivals: %s in percent, for fold %d", b.match, b.folds[0]), results, lab.Arithmetic,
		column{Heading: ours, Value: func(r *result) float64 { return 100 * r.rivals.Target }},
		column{Heading: byMatched, Value: func(r *result) float64 { return 100 * r.rivals.Matched.Quality }},
		column{Heading: byLogistic, Value: func(r *result) float64 { return 100 * r.rivals.Logistic.Quality }},
	)
	lab.PrintTable("The fastest rivals: nanoseconds a row", results, lab.Geometric,
		nanoseconds(lab.Classify), nanoseconds(byMatched), nanoseconds(byLogistic),
		column{Heading: "its leaves", Value: func(r *result) float64 { return r.rivals.Matched.Size }},
		speedup(lab.Classify, byMatched), speedup(lab.Classify, byLogistic),
	)
}
