package prune_test

import (
	"fmt"
	"log"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/ir/prune"
)

// The paper's triangle has eight synapses, of which three are its sides.
func ExampleRun() {
	net, err := dsl.Parse("triangle.lnn", []byte(`lnn 1
input x1, x2
neuron inside {
  dendrite { x1 in [0, 2]; x2 in [0, 2]; E1 in [0, 4]; E2 in [0, 2] }
}
otherwise outside
`))
	if err != nil {
		log.Fatal(err)
	}
	result, err := prune.Run(net, prune.Options{Keep: prune.Answers})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(net.Size().Synapses, "synapses, then", result.Net.Size().Synapses)
	// Output: 8 synapses, then 3
}
