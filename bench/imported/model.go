package main

import (
	_ "embed"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/lsnnc/lsnnc/bench/internal/lab"
	"github.com/lsnnc/lsnnc/bench/internal/stopwatch"
	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/evaluate"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

//go:embed train.py
var script string

// A model is LightGBM's for one table, and what was measured of it.
type model struct {
	name, table   string
	trees, leaves int
	dir           string

	size           ir.Size
	compileSeconds float64 // with the import
	program        lab.Program
	results        lab.Results
	auc, shrunkAUC float64
}

func (m *model) String() string          { return m.name }
func (m *model) file(name string) string { return filepath.Join(m.dir, name) }

// train does nothing if an earlier run has left the model.
func (m *model) train(l *lab.Lab) error {
	m.dir = filepath.Join(l.Work, "imported", fmt.Sprintf("%s-%d", m.name, m.trees))
	if lab.Exists(m.file("model.txt")) {
		return nil
	}
	python, err := l.Python()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(m.dir, 0o777); err != nil {
		return err
	}
	cmd := exec.Command(python, "-", m.table, m.dir, strconv.Itoa(m.trees), strconv.Itoa(m.leaves))
	cmd.Stdin = strings.NewReader(script)
	_, err = lab.Run(cmd)
	return err
}

func (m *model) measure(l *lab.Lab) error {
	log.Printf("%v, %d trees: training, importing and timing", m, m.trees)
	if err := m.train(l); err != nil {
		return err
	}
	classes, err := os.ReadFile(m.file("classes.txt"))
	if err != nil {
		return err
	}
	if err := l.Command("import", m.file("model.txt"), "--check", m.file("all.csv"), "--expect", m.file("expected.csv")); err != nil {
		return err
	}
	began := time.Now()
	if err := l.Command("import", m.file("model.txt"), "-o", m.file("net.lnn"), "--classes="+string(classes)); err != nil {
		return err
	}
	if err := l.Command("compile", m.file("net.lnn"), "-o", m.file("_compiled"), "--package", "model"); err != nil {
		return err
	}
	m.compileSeconds = time.Since(began).Seconds()
	entry, err := l.Enter(m.file("net.lnn"), "")
	if err != nil {
		return err
	}
	m.size, m.program = entry.Net.Definition().Size(), *entry.Program
	return m.race(l, entry)
}

func (m *model) race(l *lab.Lab, entry *lab.Entry) error {
	net := entry.Net.Definition()
	rows, err := dataset.ReadAll(m.file("all.csv"), net, dataset.Options{Unlabelled: true})
	if err != nil {
		return err
	}
	job, random := stopwatch.Job{Width: len(net.Inputs)}, rand.New(rand.NewPCG(1, 0))
	for range lab.TimedRows {
		job.Timed = append(job.Timed, rows.Row(random.IntN(rows.Len()))...)
	}
	peer, err := lab.Leaves(m.file("model.txt"), net.Inputs)
	if err != nil {
		return err
	}
	if m.results, err = l.Race(job, append(entry.Runners, peer)...); err != nil {
		return err
	}
	// Only a near tie may differ, or the two did not do the same work.
	differing := 0
	for r, answer := range m.results[lab.Classify].Timed {
		if answer != m.results[lab.ByLeaves].Timed[r] {
			differing++
		}
	}
	if differing > lab.TimedRows/1000 {
		return fmt.Errorf("leaves answers %d rows otherwise", differing)
	}
	return m.results.CheckEntry()
}

func (m *model) shrink(l *lab.Lab, dendrites int) (err error) {
	err = l.Command("shrink", m.file("net.lnn"), "--data", m.file("training.csv"), "--max-dendrites", strconv.Itoa(dendrites), "-o", m.file("shrunk.lnn"))
	if err != nil {
		return err
	}
	if m.auc, err = m.heldOutAUC("net.lnn"); err != nil {
		return err
	}
	m.shrunkAUC, err = m.heldOutAUC("shrunk.lnn")
	return err
}

func (m *model) heldOutAUC(name string) (percent float64, err error) {
	net, err := runtime.Load(m.file(name))
	if err != nil {
		return 0, err
	}
	rows, err := dataset.Open(m.file("held-out.csv"), net.Definition(), dataset.Options{Label: "class"})
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	report, err := evaluate.Stream(net, rows, nil)
	if err != nil {
		return 0, err
	}
	return 100 * *report.AUC, nil
}
