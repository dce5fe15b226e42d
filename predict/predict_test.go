package predict_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/predict"
	"github.com/lsnnc/lsnnc/runtime"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const signs = `lnn 1
input x
neuron "=up" { dendrite { x >= 0 } }
neuron Invalid { dendrite { x <= 0 } }
`

func open(t testing.TB, source, data string) (*runtime.Net, *dataset.Reader) {
	net, err := runtime.Parse("n.lnn", []byte(source))
	require.NoError(t, err)
	rows, err := dataset.NewReader("f", strings.NewReader(data), net.Definition(), dataset.Options{})
	require.NoError(t, err)
	return net, rows
}

func TestFormats(t *testing.T) {
	for options, want := range map[predict.Options]string{
		{}:             "class\n'=up\nInvalid_\nInvalid\n'=up\n",
		{Scores: true}: "class,score_=up,score_Invalid\n'=up,2.5,-2.5\nInvalid_,NaN,NaN\nInvalid,-1e-09,1e-09\n'=up,0,0\n",
		{Scores: true, JSON: true}: `{"class":"=up","scores":{"=up":2.5,"Invalid":-2.5}}
{"class":null,"error":"f:3:1: 1e+200 in column \"x\" is beyond the limit of ±1e100"}
{"class":"Invalid","scores":{"=up":-1e-09,"Invalid":1e-09}}
{"class":"=up","scores":{"=up":0,"Invalid":0}}
`,
	} {
		net, rows := open(t, signs, "x\n2.5\n1e200\n-1e-9\n0\n")
		var out bytes.Buffer
		var lines []int
		require.NoError(t, predict.Write(&out, net, rows, options, func(fault *dataset.Error) { lines = append(lines, fault.Line) }))
		assert.Equal(t, want, out.String())
		assert.Equal(t, []int{3}, lines)
	}
}

func TestManyRowsStayInOrder(t *testing.T) {
	var data, want, got bytes.Buffer
	data.WriteString("x\n")
	want.WriteString("class,score_=up,score_Invalid\n")
	for i := 1; i <= 200_000; i++ {
		fmt.Fprintln(&data, i)
		fmt.Fprintf(&want, "'=up,%d,%d\n", i, -i)
	}
	net, rows := open(t, signs, data.String())
	require.NoError(t, predict.Write(&got, net, rows, predict.Options{Scores: true}, nil))
	assert.True(t, bytes.Equal(want.Bytes(), got.Bytes()))
	assert.Equal(t, 200_000, rows.Summary().Rows)
}

func BenchmarkWrite(b *testing.B) {
	data := "a,b,c,x,class\n" + strings.Repeat("5.1,3.5,1.4,0.2,setosa\n6.75,3,5.2,-2.3,virginica\n", 500_000)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		net, rows := open(b, signs, data)
		require.NoError(b, predict.Write(io.Discard, net, rows, predict.Options{}, nil))
	}
}

func ExampleWrite() {
	net, _ := runtime.Parse("hot.lnn", []byte("lnn 1\ninput celsius\nneuron hot { dendrite { celsius >= 30 } }\notherwise mild\n"))
	rows, _ := dataset.NewReader("days.csv", strings.NewReader("Town;Celsius\nRome;34,5\nOslo;12\n"), net.Definition(), dataset.Options{})
	predict.Write(os.Stdout, net, rows, predict.Options{Scores: true}, nil)
	// Output:
	// class,score_hot
	// hot,4.5
	// mild,-18
}
