package dsl_test

import (
	"fmt"
	"log"

	"github.com/lsnnc/lsnnc/dsl"
)

func Example() {
	net, err := dsl.Parse("xor.lnn", []byte(`lnn 1; input a, b
neuron different { dendrite { a + b in [0.5, 1.5] } }
otherwise same`))
	if err != nil {
		log.Fatal(err)
	}
	class, _ := net.Evaluate([]float64{0, 1})
	fmt.Println(net.Classes()[class])
	// Output: different
}

func ExampleDiagnostics() {
	_, err := dsl.Parse("tall.lnn", []byte(`lnn 1
input height
neuron tall { dendrite { hieght >= 190 } }`))
	fmt.Println(err)
	// Output:
	// tall.lnn:3:26: unknown name "hieght"; did you mean "height"?
	//     3 | neuron tall { dendrite { hieght >= 190 } }
	//       |                          ^~~~~~
}
