package codegen_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lsnnc/lsnnc/codegen"
	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/internal/netgen"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var awkward = []string{
	"type", "min", "math", "init", "1st", "a-b", "a_b", "猫", "Ünïcode", "कि", `say "hi"`, "two\nlines", "*/ x /*", "`",
	"0", "2", "10", "-1", "1.5", "15", "", "_", "x", "class", "Classify", "Row", "scores", "\xff", "\ufeff", "//go:embed x",
}

// awkwardNet uses the names for inputs, classes and categories. Input i, at 1, gives class i.
func awkwardNet(names []string) *ir.Net {
	inputs := []ir.Input{{Name: "input", Categories: names}}
	for _, name := range names {
		inputs = append(inputs, ir.Input{Name: name})
	}
	net := ir.New(inputs)
	for i, name := range names {
		dendrite := ir.Block{Name: name, Synapses: []ir.Synapse{ir.AtLeast(ir.Ref(i+1), 1)}}
		net.Neurons = append(net.Neurons, ir.Neuron{Block: ir.Block{Name: name, Blocks: []ir.Block{dendrite}}})
	}
	return net
}

func TestAwkwardNamesComeBackUnchanged(t *testing.T) {
	t.Parallel()
	m := newModule(t)
	net := awkwardNet(awkward)
	rows := make([][]float64, len(awkward)+1)
	for i := range rows {
		rows[i] = make([]float64, len(net.Inputs))
		rows[i][len(awkward)-i] = 1
	}
	rows[0][1] = math.NaN()
	m.add(t, net, codegen.Options{Package: "main", TestRows: rows[1:]})
	m.add(t, net, codegen.Options{Package: "main", Prefix: "other", File: "other.go", TestRows: rows})
	for _, prefix := range []string{"Old_", "猫"} {
		m.add(t, awkwardNet(awkward[:1]), codegen.Options{Package: "main", Prefix: prefix, Minimal: prefix == "猫", TestRows: [][]float64{{0, 1}}})
	}
	m.write(t, "main.go", `package main

import "fmt"

func main() {
	for i := 1; i < NumInputs; i++ {
		var x [NumInputs]float64
		x[i] = 1
		e, category := otherExplain(&x), ParseInput_2(Classify(&x).String())
		fmt.Printf("%q %q %q %q\n", Classify(&x), e.Class, e.Dendrite, category)
	}
	fmt.Println(Class0, Class2, Class10, ClassMinus1, Class1_5, ClassAB, ClassAB_2, Class猫, Invalid)
	fmt.Println(Input{Min: 1}.Classify(), Input{X1st: 1}.Classify(), Input{Input: ParseInput_2("NA")}.Classify(), ParseInput_2("new"))
}
`)
	var want strings.Builder
	for _, name := range awkward {
		fmt.Fprintf(&want, "%[1]q %[1]q %[1]q %[1]q\n", name)
	}
	want.WriteString("0 2 10 -1 1.5 a-b a_b 猫 Invalid\nmin 1st Invalid other\n")
	assert.Equal(t, want.String(), string(m.run(t, nil, nil, "run", ".")))
	m.run(t, nil, nil, "vet")
	output := string(m.run(t, nil, nil, "test", "-v", "-bench=.", "-benchtime=50x"))
	for _, passed := range []string{"PASS: TestGeneratedAnswers", "PASS: Example_classifyother", "PASS: ExampleClassify", "0 allocs/op"} {
		assert.Contains(t, output, passed)
	}
}

func TestFieldsDropUnitsUnlessTheyAreNeeded(t *testing.T) {
	files, err := codegen.Generate(awkwardNet([]string{"sepal length (cm)", "size (m)", "size (ft)"}), codegen.Options{Package: "p", File: "p.go"})
	require.NoError(t, err)
	assert.Regexp(t, `SepalLength +float64.*\n\s*SizeM +float64.*\n\s*SizeFt +float64`, string(files[0].Content))
}

// largeNet has tables too long for literals, and with sums more slots than fit on the stack.
func largeNet(dendrites, inputs int, sums bool) *ir.Net {
	random := rand.New(rand.NewPCG(1, 1))
	list := make([]ir.Input, inputs)
	for i := range list {
		list[i].Name = fmt.Sprint("x", i)
	}
	net := ir.New(list)
	net.Neurons = []ir.Neuron{{Block: ir.Block{Name: "a", Join: ir.Max}}, {Block: ir.Block{Name: "b", Join: ir.Max}}}
	for k := range dendrites {
		var box ir.Block
		for i := range inputs {
			source, centre := ir.Ref(i), random.NormFloat64()
			if sums {
				source = net.Define("", ir.Linear{Terms: []ir.Term{{Coefficient: random.NormFloat64(), Source: source}}})
			}
			box.Synapses = append(box.Synapses, ir.Within(source, centre-1, centre+1))
		}
		net.Neurons[k%2].Blocks = append(net.Neurons[k%2].Blocks, box)
	}
	return net
}

func TestLargeNetsArePackedAndStillAgree(t *testing.T) {
	t.Parallel()
	m := newModule(t)
	for prefix, net := range map[string]*ir.Net{"Boxes": largeNet(500, 64, false), "Sums": largeNet(300, 64, true)} {
		m.add(t, net, codegen.Options{Package: "large", Prefix: prefix, TestRows: netgen.Rows(1, net, 30)})
	}
	assert.Contains(t, string(m.run(t, nil, nil, "test", "-vet=off")), "PASS")
	// Each further platform costs a build of the standard library, so one stands for both oddities.
	t.Run("32 bits, big-endian", func(t *testing.T) {
		qemu := emulator(t, "qemu-mips")
		for i, net := range []*ir.Net{netgen.Net(1), netgen.SumNet(2)} {
			m.add(t, net, codegen.Options{Package: "large", Prefix: fmt.Sprint("N", i), TestRows: netgen.Rows(1, net, 30)})
		}
		binary := filepath.Join(t.TempDir(), "test")
		m.run(t, []string{"GOOS=linux", "GOARCH=mips"}, nil, "test", "-vet=off", "-c", "-o", binary)
		output, err := exec.Command(qemu, binary).CombinedOutput()
		assert.NoError(t, err, "%s", output)
	})
}

func TestALargeImageIsClassifiedWithoutAllocation(t *testing.T) {
	t.Parallel()
	net, err := dsl.Parse("", []byte("lnn 1; input pixel[20000]; neuron lit { dendrite { pixel[19999] >= 1 } }; otherwise dark"))
	require.NoError(t, err)
	m := newModule(t)
	m.add(t, net, codegen.Options{Package: "main"})
	m.write(t, "main.go", `package main

import (
	"fmt"
	"testing"
)

func main() {
	in := new(Input)
	in.Pixel[19999] = 1
	fmt.Print(in.Classify(), testing.AllocsPerRun(9, func() { in.Classify() }))
}
`)
	assert.Equal(t, "lit 0", string(m.run(t, nil, nil, "run", ".")))
}

func TestWideRowsAndLongListsOfCategoriesComeThroughJSON(t *testing.T) {
	t.Parallel()
	inputs := make([]ir.Input, 2500)
	for i := range inputs {
		inputs[i].Name = fmt.Sprint("x", i)
		inputs[i].StandIn = new(0.0)
		inputs[300].Categories = append(inputs[300].Categories, fmt.Sprint("sku\n", i))
	}
	net := ir.New(inputs)
	net.Neurons = []ir.Neuron{{Block: ir.Block{Name: "a", Blocks: []ir.Block{{Synapses: []ir.Synapse{ir.AtLeast(2499, 1)}}}}}}
	m := newModule(t)
	m.add(t, net, codegen.Options{Package: "main"})
	m.write(t, "main.go", `package main

import "fmt"

func main() {
	var in Input
	err := in.UnmarshalJSON([]byte("{\"x299\":2,\"X300\":\"SKU\\n2400\",\"x301\":3,\"x2499\":4}"))
	x := in.Row()
	fmt.Print(err, in.X299, in.X300 == X300Sku2400, in.X301, x[298:303], Scores(&x))
}
`)
	assert.Equal(t, "<nil> 2 true 3 [NaN 2 2401 3 NaN] [3]", string(m.run(t, nil, nil, "run", ".")))
}

func TestBadOptionsAreRefused(t *testing.T) {
	for want, options := range map[string]codegen.Options{
		`"func" cannot be the name of a Go package`:  {Package: "func"},
		`the prefix "a b" must be a letter`:          {Package: "p", Prefix: "a b"},
		`the prefix "1" must be a letter`:            {Package: "p", Prefix: "1"},
		`not in _test.go`:                            {Package: "p", File: "p_test.go"},
		`"x_test" cannot be the name of the package`: {Package: "x_test"},
		`"documentation" cannot be`:                  {Package: "documentation"},
		`the prefix "_x" must be a letter`:           {Package: "p", Prefix: "_x"},
		`"_x.go" would be skipped`:                   {Package: "p", File: "_x.go"},
		`".x.go" would be skipped`:                   {Package: "p", File: ".x.go"},
		`"-x.go" would be skipped or refused`:        {Package: "p", File: "-x.go"},
		`"net_windows.go" would be built for one`:    {Package: "p", File: "net_windows.go"},
		`"net_arm64.v2.go" would be built for one`:   {Package: "p", File: "net_arm64.v2.go"},
		`a test row has 1 values`:                    {Package: "p", TestRows: [][]float64{{1}}},
	} {
		_, err := codegen.Generate(awkwardNet([]string{"a"}), options)
		assert.ErrorContains(t, err, want)
	}
}

func BenchmarkGenerate(b *testing.B) {
	for name, net := range map[string]*ir.Net{"small": netgen.Net(2), "5000x64": largeNet(5000, 64, false)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := codegen.Generate(net, codegen.Options{Package: "p"})
				require.NoError(b, err)
			}
		})
	}
}
