package main

import (
	"encoding/json"
	"fmt"
	"log"
	"slices"

	"github.com/lsnnc/lsnnc/bench/internal/lab"
	"github.com/lsnnc/lsnnc/bench/internal/stopwatch"
	"github.com/lsnnc/lsnnc/runtime"
)

// raceReading times loading a net, and making a row from names. Generated code reads JSON with a
// copy of the same code. The keys are in the order of their names, and so not in that of the inputs.
func raceReading(l *lab.Lab, file string, net *runtime.Net, job stopwatch.Job) ([]race, error) {
	const rows = 100
	var cells []map[string]string
	var objects [][]byte
	for row := range slices.Chunk(job.Timed[:rows*job.Width], job.Width) {
		texts, numbers := map[string]string{}, map[string]float64{}
		for i, in := range net.Definition().Inputs {
			texts[in.Name], numbers[in.Name] = fmt.Sprint(row[i]), row[i]
		}
		object, err := json.Marshal(numbers)
		if err != nil {
			return nil, err
		}
		cells, objects = append(cells, texts), append(objects, object)
	}
	var races []race
	for _, c := range []struct {
		name string
		rows int
		call func(row int) error
	}{
		{"Load", 1, func(int) error { _, err := runtime.Load(file); return err }},
		{"Row", rows, func(r int) error { _, err := net.Row(cells[r]); return err }},
		{"RowFromJSON", rows, func(r int) error { _, err := net.RowFromJSON(objects[r]); return err }},
	} {
		results, err := l.Race(stopwatch.Job{Width: 1, Timed: make([]float64, c.rows)}, stopwatch.Subjects{byLoaded: func(_ []float64, out []int) {
			for r := range out {
				if err := c.call(r); err != nil {
					log.Fatal(err)
				}
			}
		}})
		if err != nil {
			return nil, err
		}
		races = append(races, race{name: c.name, Results: results})
	}
	return races, nil
}
