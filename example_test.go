package lsnnc_test

import (
	"context"
	"fmt"
	"log"

	"github.com/lsnnc/lsnnc/codegen"
	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/runtime"
	"github.com/lsnnc/lsnnc/train"
)

func Example() {
	table, _, err := dataset.Load("examples/iris/iris.csv", dataset.Options{})
	if err != nil {
		log.Fatal(err)
	}
	trained, err := train.Train(context.Background(), table, train.Options{})
	if err != nil {
		log.Fatal(err)
	}

	// Run the net now,
	net, err := runtime.New(trained.Net)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(trained.Net.Classes()[net.Classify([]float64{5.1, 3.5, 1.4, 0.2})])

	// or compile it, and write the files into a folder of your program.
	files, err := codegen.Generate(trained.Net, codegen.Options{Package: "iris", File: "iris.go"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(files[0].Name)
	// Output:
	// setosa
	// iris.go
}
