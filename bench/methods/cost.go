package main

import (
	"os"
	"os/exec"
	"path/filepath"

	"github.com/lsnnc/lsnnc/bench/internal/lab"
	"github.com/lsnnc/lsnnc/runtime"
)

// measureCost runs lsnnc train on all rows of each set, and reads each net back from its file.
func measureCost(l *lab.Lab, sets []string) error {
	titles := [...]string{"Training rows that get another label", "Processor seconds to train", "Dendrites", "Kilobytes of .lnn text"}
	var tables [len(titles)][]row
	file := filepath.Join(l.Work, "published.lnn")
	for _, set := range sets {
		table, err := load(l, set)
		if err != nil {
			return err
		}
		var figures [len(titles)][]float64
		for _, method := range methods {
			command := exec.Command(l.Lsnnc, "train", dataFile(l, set), "-o", file, "--method", string(method))
			if _, err := lab.Run(command); err != nil {
				return err
			}
			text, err := os.ReadFile(file)
			if err != nil {
				return err
			}
			net, err := runtime.Parse(file, text)
			if err != nil {
				return err
			}
			for i, figure := range [len(titles)]float64{
				float64(table.Len() - countRight(net, table)),
				(command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds(),
				float64(net.Definition().Size().Dendrites),
				float64((len(text) + 999) / 1000),
			} {
				figures[i] = append(figures[i], figure)
			}
		}
		for i := range tables {
			tables[i] = append(tables[i], row{set, figures[i]})
		}
	}
	for i, title := range titles {
		printTable(title, tables[i], lab.NoMean, methods...)
	}
	return nil
}
