// Iris classifies three flowers with a net that go generate trains and compiles.
package main

import (
	"fmt"

	"github.com/lsnnc/lsnnc/examples/iris/model"
)

//go:generate go run github.com/lsnnc/lsnnc/cmd/lsnnc train iris.csv -o iris.lnn
//go:generate go run github.com/lsnnc/lsnnc/cmd/lsnnc compile iris.lnn -o model

func main() {
	for _, flower := range []model.Input{
		{SepalLength: 5.0, SepalWidth: 3.3, PetalLength: 1.5, PetalWidth: 0.3},
		{SepalLength: 5.9, SepalWidth: 2.8, PetalLength: 4.3, PetalWidth: 1.3},
		{SepalLength: 6.8, SepalWidth: 3.1, PetalLength: 5.7, PetalWidth: 2.2},
	} {
		fmt.Printf("petals of %.1f by %.1f cm: %v\n", flower.PetalLength, flower.PetalWidth, flower.Classify())
	}
}
