// Imported trains LightGBM on tables, imports the models, and prints in Markdown how the nets compare
// with leaves on the same models, and what shrinking them costs.
//
//	go -C bench run ./imported -data FOLDER
//
// The folder has tables as NAME.csv.gz, with a header and a last column "class". LightGBM is installed
// with micromamba, unless LSNNC_PYTHON names a Python that has it and pandas.
package main

import (
	"flag"
	"log"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lsnnc/lsnnc/bench/internal/lab"
)

func main() {
	sets := flag.String("sets", "", "the `names` of the tables; all by default")
	large := flag.String("large", "flight-delay", "the `table` for a model of 1,000 trees with 127 leaves; empty for none")
	dendrites := flag.Int("shrink", 300, "the dendrites that models of two classes are shrunk to; 0 for no shrinking")
	l, err := lab.Open()
	if err != nil {
		log.Fatal(err)
	}
	files, err := filepath.Glob(filepath.Join(l.Data, "*.csv.gz"))
	if err != nil || len(files) == 0 {
		log.Fatalf("%s has no NAME.csv.gz", l.Data)
	}
	var defaults, shrunk []*model
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".csv.gz")
		if *sets != "" && !slices.Contains(strings.Split(*sets, ","), name) {
			continue
		}
		m := &model{name: name, table: file, trees: 100, leaves: 31}
		if err := m.measure(l); err != nil {
			log.Fatalf("%v: %v", m, err)
		}
		if defaults = append(defaults, m); *dendrites > 0 && m.size.Neurons == 2 {
			if err := m.shrink(l, *dendrites); err != nil {
				log.Fatalf("%v: %v", m, err)
			}
			shrunk = append(shrunk, m)
		}
	}
	printSpeed("Default models, in nanoseconds a row", defaults, lab.Geometric)
	if shrunk != nil {
		lab.PrintTable("Shrinking, with AUC in percent on held-out rows", shrunk, lab.Arithmetic,
			column{Heading: "imported", Value: func(m *model) float64 { return m.auc }},
			column{Heading: "shrunk", Value: func(m *model) float64 { return m.shrunkAUC }},
			column{Heading: "lost", Value: func(m *model) float64 { return m.auc - m.shrunkAUC }},
		)
	}
	if *large == "" {
		return
	}
	m := &model{name: *large, table: filepath.Join(l.Data, *large+".csv.gz"), trees: 1000, leaves: 127}
	if err := m.measure(l); err != nil {
		log.Fatalf("%v: %v", m, err)
	}
	printSpeed("1,000 trees with 127 leaves, in nanoseconds a row", []*model{m}, lab.NoMean)
	lab.PrintTable("From that model to a program", []*model{m}, lab.NoMean,
		column{Heading: "import and compile, s", Value: func(m *model) float64 { return m.compileSeconds }},
		column{Heading: "source, MB", Value: func(m *model) float64 { return float64(m.program.SourceBytes) / 1e6 }},
		column{Heading: "build, CPU s", Value: func(m *model) float64 { return m.program.BuildSeconds }},
		column{Heading: "build, MB", Value: func(m *model) float64 { return float64(m.program.BuildBytes) / 1e6 }},
	)
}

type column = lab.Column[*model]

func printSpeed(title string, models []*model, mean lab.Mean) {
	columns := []column{{Heading: "dendrites", Value: func(m *model) float64 { return float64(m.size.Dendrites) }}}
	for _, subject := range []string{lab.ByLeaves, lab.Classify, lab.Runtime, lab.Purego} {
		columns = append(columns, column{Heading: subject, Value: func(m *model) float64 { return m.results[subject].Nanoseconds }})
	}
	lab.PrintTable(title, models, mean, append(columns, column{
		Heading: "leaves / Classify", Value: func(m *model) float64 { return m.results.Speedup(lab.Classify, lab.ByLeaves) },
	})...)
}
