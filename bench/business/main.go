// Business compares lsnnc's default trainer with LightGBM, CatBoost and logistic regression on tables
// with categories and gaps, and prints the tables in Markdown.
//
//	go -C bench run ./business -data FOLDER
//
// FOLDER holds NAME.csv or NAME.csv.gz, each with a header and a last column "class". Row i is held
// out in fold i mod 5. The peers are installed as for ./peers.
package main

import (
	"flag"
	"fmt"
	"log"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/bench/internal/lab"
)

func main() {
	sets := flag.String("sets", "", "the `names` of the tables, if not all")
	folds := flag.String("folds", "0,1,2,3,4", "the `folds` to hold out in turn")
	peers := flag.String("peers", "lightgbm,catboost,logistic", "the `names` of the peers to train")
	flags := flag.String("train", "", "further `flags` for lsnnc train, such as --max-dendrites=30")
	race := flag.Bool("race", true, "time the first fold's net, beside leaves if LightGBM is a peer")
	match := flag.String("match", "", "AUC or Accuracy: also race a logistic regression, and the smallest LightGBM model that matches the net on this `measure`")
	l, err := lab.Open()
	if err != nil {
		log.Fatal(err)
	}
	b := benchmark{Lab: l, peers: list(*peers), flags: strings.Fields(*flags), race: *race, match: *match}
	if !slices.Contains([]string{"", "AUC", "Accuracy"}, b.match) {
		log.Fatalf("the measure to match is AUC or Accuracy, not %q", b.match)
	}
	for _, fold := range list(*folds) {
		number, err := strconv.Atoi(fold)
		if err != nil || number < 0 || number > 4 {
			log.Fatalf("a fold is a number from 0 to 4, not %q", fold)
		}
		b.folds = append(b.folds, number)
	}
	files, _ := filepath.Glob(filepath.Join(l.Data, "*.csv*"))
	var results []*result
	for _, file := range files {
		name, _, _ := strings.Cut(filepath.Base(file), ".csv")
		if *sets != "" && !slices.Contains(list(*sets), name) {
			continue
		}
		r, err := b.run(name, file)
		if err != nil {
			log.Fatalf("%s: %v", name, err)
		}
		results = append(results, r)
	}
	if len(results) == 0 {
		log.Fatalf("there is no such table in %s", l.Data)
	}
	b.print(results)
}

func list(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' })
}

type column = lab.Column[*result]

func (b *benchmark) print(results []*result) {
	each := func(value func(figures) float64) (columns []column) {
		for _, name := range slices.Concat([]string{ours}, b.peers) {
			columns = append(columns, column{Heading: name, Value: func(r *result) float64 { return value(r.figures[name]) }})
		}
		return columns
	}
	lab.PrintTable("AUC in percent", results, lab.Arithmetic, each(func(f figures) float64 { return 100 * f.AUC })...)
	lab.PrintTable("Log-loss in nats per 100 rows", results, lab.Arithmetic, each(func(f figures) float64 { return 100 * f.LogLoss })...)
	lab.PrintTable("Processor seconds to train one model", results, lab.Arithmetic, each(func(f figures) float64 { return f.Seconds })...)
	lab.PrintTable("Size: dendrites, leaves of trees, or coefficients", results, lab.Geometric, each(func(f figures) float64 { return f.Size })...)
	if !b.race {
		return
	}
	lab.PrintTable(fmt.Sprintf("Nanoseconds a row, for fold %d", b.folds[0]), results, lab.Geometric,
		nanoseconds(lab.Classify), nanoseconds(lab.Batch), nanoseconds(lab.AVX2), nanoseconds(lab.Purego), nanoseconds(lab.Runtime),
		nanoseconds(lab.ByLeaves), speedup(lab.Classify, lab.ByLeaves), speedup(lab.AVX2, lab.ByLeaves), speedup(lab.Purego, lab.ByLeaves),
		column{Heading: "CatBoost, in a batch", Value: func(r *result) float64 { return r.figures["catboost"].Nanoseconds }},
	)
	if b.match != "" {
		b.printRivals(results)
	}
}

func nanoseconds(subject string) column {
	return column{Heading: subject, Value: func(r *result) float64 { return r.times[subject].Nanoseconds }}
}

func speedup(fast, slow string) column {
	return column{Heading: slow + " / " + fast, Value: func(r *result) float64 { return r.times.Speedup(fast, slow) }}
}
