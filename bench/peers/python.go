package main

import (
	_ "embed"
	"log"
	"os"
	"os/exec"
	"strings"

	"github.com/lsnnc/lsnnc/bench/internal/lab"
)

//go:embed peers.py
var script string

// trainPeers leaves the peers' models in dir.
func trainPeers(l *lab.Lab, set *lab.Set, dir string) error {
	python, err := l.Python()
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
