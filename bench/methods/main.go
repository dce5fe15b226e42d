// Methods measures the published training methods, and prints the tables of docs/methods.md.
//
//	go -C bench run ./methods -data FOLDER
package main

import (
	"flag"
	"log"
	"path/filepath"
	"strings"

	"github.com/lsnnc/lsnnc/bench/internal/lab"
	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/train"
)

const allSets = "iris,wine,wdbc,digits,ionosphere,glass,vehicle,vowel,satellite,letter,shuttle,spam,segment,phoneme"

var methods = train.PublishedMethods()

func main() {
	tables := flag.String("tables", "slides,bands,accuracy,cost", "the `names` of the tables to make")
	sets := flag.String("sets", allSets, "the `names` of the data sets for the accuracy and cost tables")
	l, err := lab.Open()
	if err != nil {
		log.Fatal(err)
	}
	for table := range strings.SplitSeq(*tables, ",") {
		switch table {
		case "slides":
			err = compareWithSlides(l)
		case "bands":
			err = compareOnBands()
		case "accuracy":
			err = measureAccuracy(l, strings.Split(*sets, ","))
		case "cost":
			err = measureCost(l, strings.Split(*sets, ","))
		default:
			log.Fatalf("there is no table %q", table)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}

func dataFile(l *lab.Lab, set string) string { return filepath.Join(l.Data, set+".csv") }

func load(l *lab.Lab, set string) (*dataset.Table, error) {
	table, _, err := dataset.Load(dataFile(l, set), dataset.Options{})
	return table, err
}

// A row is a named line of figures.
type row struct {
	name    string
	figures []float64
}

func (r row) String() string { return r.name }

func printTable[Heading ~string](title string, rows []row, mean lab.Mean, headings ...Heading) {
	columns := make([]lab.Column[row], len(headings))
	for i, heading := range headings {
		columns[i] = lab.Column[row]{Heading: string(heading), Value: func(r row) float64 { return r.figures[i] }}
	}
	lab.PrintTable(title, rows, mean, columns...)
}
