package train_test

import (
	"context"
	"fmt"
	"log"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train"
)

func ExampleTrain() {
	iris, _, err := dataset.Load("../examples/iris/iris.csv", dataset.Options{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := train.Train(context.Background(), iris, train.Options{})
	if err != nil {
		log.Fatal(err)
	}
	class, _ := result.Net.Evaluate([]float64{5.1, 3.5, 1.4, 0.2})
	fmt.Println(result.Net.Classes()[class])
	// Output: setosa
}

// The paper's elimination solves XOR with one dendrite, here from a table made in memory.
func ExampleTrain_eliminate() {
	xor := &dataset.Table{
		Inputs:  []ir.Input{{Name: "x1"}, {Name: "x2"}},
		Classes: []string{"same", "different"},
		Values:  []float64{0, 0, 0, 1, 1, 0, 1, 1},
		Labels:  []int32{0, 1, 1, 0},
	}
	options := train.Options{Method: train.Eliminate, Positive: "different", Alpha: new(0.0)}
	result, err := train.Train(context.Background(), xor, options)
	if err != nil {
		log.Fatal(err)
	}
	size := result.Net.Size()
	fmt.Println(size.Dendrites, "dendrite,", size.Synapses, "synapses")
	// Output: 1 dendrite, 8 synapses
}
