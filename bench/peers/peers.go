package main

import (
	"encoding/json"
	"log"
	"os"
	"path/filepath"

	"github.com/lsnnc/lsnnc/bench/internal/lab"
)

// The peers. Those that m2cgen exports have the names that peers.py gives them.
const (
	byLeaves   = lab.ByLeaves
	byLightGBM = "lightgbm"
	byTree     = "tree"
)

// exportsFor leaves out m2cgen's LightGBM for letter: 14 MB of source, on which the Go compiler
// takes over 22 GB.
func exportsFor(set *lab.Set) []string {
	if set.Name == "letter" {
		return []string{byTree}
	}
	return []string{byTree, byLightGBM}
}

// enterPeers readies the peers. It trains and builds only what no earlier run has.
func (c *contest) enterPeers(l *lab.Lab, fresh bool) (runners []lab.Runner, err error) {
	dir := filepath.Join(c.set.Dir, "peers")
	if fresh {
		if err := os.RemoveAll(dir); err != nil {
			return nil, err
		}
	}
	modelFile := filepath.Join(dir, "lightgbm.txt")
	if !lab.Exists(modelFile) {
		if err := trainPeers(l, c.set, dir); err != nil {
			return nil, err
		}
	}
	for _, name := range exportsFor(c.set) {
		program, err := c.buildExport(dir, name)
		if err != nil {
			return nil, err
		}
		c.programs[name], runners = *program, append(runners, program)
	}
	leaves, err := lab.Leaves(modelFile, nil)
	return append(runners, leaves), err
}

func (c *contest) buildExport(dir, name string) (*lab.Program, error) {
	path := filepath.Join(dir, name)
	if record, err := os.ReadFile(path + ".json"); err == nil {
		program := &lab.Program{Path: path}
		return program, json.Unmarshal(record, program)
	}
	log.Printf("%s: building m2cgen's %s", c.set.Name, name)
	program, err := lab.Build(path, lab.ScoringMain(name, c.set.Job.Width), func(model string) error {
		source, err := os.ReadFile(path + ".go.txt")
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(model, "model.go"), append([]byte("package model\n"), source...), 0o666)
	})
	if err != nil {
		return nil, err
	}
	record, err := json.Marshal(program)
	if err != nil {
		return nil, err
	}
	return program, os.WriteFile(path+".json", record, 0o666)
}
