package main

import (
	_ "embed"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/lsnnc/lsnnc/bench/internal/lab"
)

//go:embed peers.py
var script string

var packages = []string{"python=3.12", "lightgbm=4.7", "scikit-learn=1.9", "m2cgen=0.10"}

// python returns a Python that has the peers, which it installs if need be.
func python(work string) (string, error) {
	if own := os.Getenv("LSNNC_PYTHON"); own != "" {
		return own, nil
	}
	prefix := filepath.Join(work, "python")
	if !lab.Exists(filepath.Join(prefix, "bin", "m2cgen")) {
		log.Print("installing ", strings.Join(packages, ", "))
		args := append([]string{"create", "--yes", "--prefix", prefix, "--channel", "conda-forge"}, packages...)
		if _, err := lab.Run(exec.Command("micromamba", args...)); err != nil {
			return "", fmt.Errorf("install micromamba, or set LSNNC_PYTHON to a Python that has the peers: %w", err)
		}
	}
	// m2cgen ships fragments of Go, which a go.mod hides from ./... patterns.
	return filepath.Join(prefix, "bin", "python"), os.WriteFile(filepath.Join(prefix, "go.mod"), nil, 0o666)
}

// trainPeers leaves the peers' models in dir.
func trainPeers(l *lab.Lab, set *lab.Set, dir string) error {
	python, err := python(l.Work)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	log.Printf("%s: training the peers", set.Name)
	args := append([]string{"-", set.Training, dir, strings.Join(exportsFor(set), ",")}, set.HeldOut.Classes...)
	cmd := exec.Command(python, args...)
	cmd.Stdin = strings.NewReader(script)
	_, err = lab.Run(cmd)
	return err
}
