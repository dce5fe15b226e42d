package evaluate_test

import (
	"context"
	"fmt"
	"log"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/evaluate"
)

func ExampleCrossValidate() {
	table, _, err := dataset.Load("../examples/iris/iris.csv", dataset.Options{})
	if err != nil {
		log.Fatal(err)
	}
	report, err := evaluate.CrossValidate(context.Background(), table, evaluate.Options{Plan: evaluate.Plan{Folds: 3}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Rows, "rows held out; over 90% right:", report.Accuracy > 0.9)
	fmt.Println("setosa:", report.Confusion["setosa"])
	// Output:
	// 150 rows held out; over 90% right: true
	// setosa: map[setosa:50]
}
