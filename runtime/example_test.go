package runtime_test

import (
	"fmt"
	"log"

	"github.com/lsnnc/lsnnc/runtime"
)

const comfort = `lnn 1
input temperature, humidity

neuron pleasant {
  dendrite indoors { temperature in [18, 24]; humidity in [30, 60] }
}
otherwise unpleasant
`

func Example() {
	net, err := runtime.Parse("comfort.lnn", []byte(comfort))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(net.Label(net.Classify([]float64{21, 45})))
	fmt.Println(net.Label(net.Classify([]float64{21, 80})))
	// Output:
	// pleasant
	// unpleasant
}

func ExampleNet_Explain() {
	net, err := runtime.Parse("comfort.lnn", []byte(comfort))
	if err != nil {
		log.Fatal(err)
	}
	e := net.Explain([]float64{23, 45})
	fmt.Printf("%s, by %s on line %d\n", net.Label(e.Class), e.Dendrite, e.Line)
	fmt.Printf("%s weighs most; safe within %g\n", e.Inputs[0].Name, e.Radius)
	// Output:
	// pleasant, by indoors on line 5
	// temperature weighs most; safe within 1
}
