package plot_test

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/plot"
)

const triangle = `input x, y
neuron inside { dendrite { x <= 2; y >= 0; x - y >= 0 } }
otherwise outside`

func ExampleRegions() {
	net, err := dsl.Parse("triangle.lnn", []byte("lnn 1\n"+triangle))
	if err != nil {
		log.Fatal(err)
	}
	picture, err := plot.Regions(net, plot.Options{Rows: []float64{1, 0.5, 0, 2}})
	if err != nil {
		log.Fatal(err)
	}
	var svg bytes.Buffer
	if err := picture.WriteSVG(&svg); err != nil {
		log.Fatal(err)
	}
	fmt.Println(bytes.Contains(svg.Bytes(), []byte(">outside (otherwise)</text>")))
	// Output: true
}

func BenchmarkRegions(b *testing.B) {
	net := parse(b, triangle)
	for b.Loop() {
		picture, err := plot.Regions(net, plot.Options{})
		require.NoError(b, err)
		require.NoError(b, picture.WriteSVG(io.Discard))
	}
}
