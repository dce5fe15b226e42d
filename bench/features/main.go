// Features times everything that lsnnc does, through each interface, and prints the tables in Markdown.
//
//	go -C bench run ./features -data FOLDER
//
// The method is in docs/benchmarks.md.
package main

import (
	"flag"
	"log"
	"regexp"
	"strings"

	"github.com/lsnnc/lsnnc/bench/internal/lab"
)

func main() {
	tables := flag.String("tables", "growth,calls,parity,boxes", "the `names` of the tables to make")
	sets := flag.String("sets", "iris,glass,phoneme,vowel,letter", "the `names` of the data sets for the boxes table")
	methods := flag.String("methods", "eliminate,hyperbox,merge", "the training `methods` for the boxes table")
	var axes regexp.Regexp
	flag.TextVar(&axes, "axes", regexp.MustCompile(""), "a `pattern` for the axes of the growth tables, such as rows or classes")
	l, err := lab.Open()
	if err != nil {
		log.Fatal(err)
	}
	for table := range strings.SplitSeq(*tables, ",") {
		switch table {
		case "growth":
			err = timeGrowth(l, &axes)
		case "calls":
			err = timeCalls(l)
		case "parity":
			err = timeParity(l)
		case "boxes":
			err = timeBoxes(l, strings.Split(*sets, ","), strings.Split(*methods, ","))
		default:
			log.Fatalf("there is no table %q", table)
		}
		if err != nil {
			log.Fatalf("%s: %v", table, err)
		}
	}
}

// A race is one line of a table.
type race struct {
	lab.Results
	name         string
	synapses     int
	buildSeconds float64
}

func (r race) String() string { return r.name }

type column = lab.Column[race]

// times makes a column of nanoseconds for each subject.
func times(subjects ...string) []column {
	var columns []column
	for _, name := range subjects {
		columns = append(columns, column{Heading: name, Value: func(r race) float64 { return r.Results[name].Nanoseconds }})
	}
	return columns
}
