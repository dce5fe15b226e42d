// Table2 reproduces Table II of Ritter, Urcid and Valdiviezo-N., "Two Lattice Metrics Dendritic
// Computing for Pattern Recognition": elimination on Iris, counted as the paper counts and on
// held-out rows. From the root of the project:
//
//	go run ./examples/table2
package main

import (
	"context"
	"flag"
	"fmt"
	"log"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/evaluate"
	"github.com/lsnnc/lsnnc/train"
)

// published is the last column of Table II, by the percentage of rows that are trained on.
var published = map[int]float64{10: 0.613, 20: 0.840, 30: 0.893, 40: 0.893, 50: 0.933, 60: 0.953, 70: 0.960, 80: 0.980, 90: 0.987}

func main() {
	data := flag.String("data", "examples/iris/iris.csv", "the Iris `file`")
	runs := flag.Int("runs", 100, "stratified splits for each line")
	flag.Parse()
	log.SetFlags(0)
	iris, _, err := dataset.Load(*data, dataset.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("| Training share | Table II | All rows, own neuron fires | Held out, only own neuron fires | Held out, largest τ | Dendrites |")
	fmt.Println("|--:|--:|--:|--:|--:|--:|")
	for percent := 10; percent <= 90; percent += 10 {
		l, err := measure(iris, percent, *runs)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("| %d%% | %.3f | %.3f | %.3f | %.3f | %.1f |\n",
			percent, published[percent], l.ownFires.value(), l.onlyOwnFires.value(), l.largest.value(), l.dendrites.value())
	}
}

// A line is the results at one training share.
type line struct {
	ownFires     mean // over all rows, as Eq. 13 counts
	onlyOwnFires mean // over held-out rows
	largest      mean // over held-out rows: the net's answer is right
	dendrites    mean
}

func measure(iris *dataset.Table, percent, runs int) (l line, err error) {
	splits, err := evaluate.Plan{TrainShare: float64(percent) / 100, Repeats: runs}.Splits(iris)
	if err != nil {
		return l, err
	}
	options := train.Options{Method: train.Eliminate}
	for split := range splits {
		options.Seed++
		result, err := train.Train(context.Background(), iris.Select(split.Training), options)
		if err != nil {
			return l, err
		}
		l.dendrites.add(float64(result.Net.Size().Dendrites))
		for r, label := range iris.Labels {
			_, scores := result.Net.Evaluate(iris.Row(r))
			l.ownFires.count(scores[label] >= 0)
		}
		for _, r := range split.HeldOut {
			answer, scores := result.Net.Evaluate(iris.Row(r))
			right := answer == int(iris.Labels[r])
			l.largest.count(right)
			l.onlyOwnFires.count(right && firing(scores) == 1)
		}
	}
	return l, nil
}

func firing(scores []float64) (neurons int) {
	for _, score := range scores {
		if score >= 0 {
			neurons++
		}
	}
	return neurons
}

type mean struct{ sum, n float64 }

func (m *mean) add(x float64) { m.sum, m.n = m.sum+x, m.n+1 }

func (m *mean) count(hit bool) {
	if hit {
		m.sum++
	}
	m.n++
}

func (m mean) value() float64 { return m.sum / m.n }
