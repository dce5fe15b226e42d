package codegen_test

import (
	"fmt"
	"log"

	"github.com/lsnnc/lsnnc/codegen"
	"github.com/lsnnc/lsnnc/dsl"
)

func ExampleGenerate() {
	net, err := dsl.Parse("fever.lnn", []byte("lnn 1; input celsius; neuron fever { dendrite { celsius >= 38 } }; otherwise well"))
	if err != nil {
		log.Fatal(err)
	}
	files, err := codegen.Generate(net, codegen.Options{Package: "fever"})
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range files {
		fmt.Println(file.Name)
	}
	// Output:
	// lsnnc.go
	// lsnnc_tables.go
	// lsnnc_kernel.go
}
