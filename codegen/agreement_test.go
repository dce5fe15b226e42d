package codegen_test

import (
	"encoding/binary"
	"flag"
	"fmt"
	"os"
	goruntime "runtime"
	"slices"
	"strings"
	"testing"

	"github.com/lsnnc/lsnnc/codegen"
	"github.com/lsnnc/lsnnc/internal/netgen"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
	"github.com/stretchr/testify/require"
)

var nets = flag.Int("nets", 4, "how many random nets of each kind to compile")

// A sample is a case, and whether its code is minimal.
type sample struct {
	netgen.Case
	minimal bool
}

// samples has nets of every kind. Those whose seed is a multiple of 4 are small, and so become
// straight-line code, in both of its styles.
func samples(t *testing.T) (all []sample) {
	const rows = 60
	for i, c := range slices.Concat(netgen.Cases(*nets, rows), netgen.SumCases(*nets, rows), netgen.ShapedCases(*nets/2, rows)) {
		all = append(all, sample{c, false})
		if c.Net.Size().Synapses < 300 || i%3 == 0 {
			all = append(all, sample{c, true})
		}
	}
	for seed := uint64(4 * *nets); seed < uint64(8**nets); seed += 4 {
		for _, net := range []*ir.Net{netgen.Net(seed), netgen.SumNet(seed), netgen.SumNet(seed + 3)} {
			all = append(all, sample{netgen.NewCase(seed, net, rows), seed%16 != 0})
		}
	}
	for _, c := range netgen.WideCases(9, 2)[7:] { // a scorecard, and distances between bytes
		all = append(all, sample{c, false})
	}
	policy := netgen.NewCase(1, parse(t, `input age missing 30, country in (DE, FR, other) otherwise unseen
		missing { sentinels (-999, 2) }
		rule decline minor { age < 18 }
		rule refer abroad { country not in (DE); age is not missing }
		rule refer never { country in (DE); country in (FR); country in (FR); age > 3; age > 3 }
		otherwise approve`), rows)
	return append(all, sample{policy, false}, sample{policy, true})
}

// TestBuiltCodeAgreesWithTheReference puts random nets into one package, and runs it as built for
// each kind of processor.
func TestBuiltCodeAgreesWithTheReference(t *testing.T) {
	cases := samples(t)
	m := newModule(t)
	driver, err := os.ReadFile("testdata/driver.go.txt")
	require.NoError(t, err)
	var calls strings.Builder
	var input []byte
	for i, c := range cases {
		options := codegen.Options{Package: "main", Prefix: fmt.Sprint("N", i), Minimal: c.minimal}
		if i%5 == 4 {
			options.File = fmt.Sprint("net", i, ".go")
		}
		m.add(t, c.Net, options)
		calls.WriteString(strings.ReplaceAll(driverCall(c), "$", options.Prefix))
		input, err = binary.Append(input, binary.LittleEndian, slices.Concat(c.Rows...))
		require.NoError(t, err)
	}
	m.write(t, "main.go", string(driver)+"\nfunc main() {\n"+calls.String()+"}\n")
	m.run(t, nil, nil, "vet")

	for _, build := range []struct {
		name, arch, emulator string
		env, flags           []string
	}{
		{name: "default"},
		{name: "purego", flags: []string{"-tags=purego"}},
		{name: "avx2", arch: "amd64", emulator: "qemu-x86_64"},                   // which has no AVX-512
		{name: "arm64", emulator: "qemu-aarch64", env: []string{"GOARCH=arm64"}}, // which may fuse products and sums
	} {
		t.Run(build.name, func(t *testing.T) {
			t.Parallel()
			args := append([]string{"run"}, build.flags...)
			if build.arch != "" && build.arch != goruntime.GOARCH {
				t.Skip("needs", build.arch)
			}
			if build.emulator != "" {
				args = append(args, "-exec", emulator(t, build.emulator))
			}
			output := m.run(t, build.env, input, append(args, ".")...)
			got := make([]float64, len(output)/8)
			_, err := binary.Decode(output, binary.LittleEndian, got)
			require.NoError(t, err)
			for _, c := range cases {
				got = checkOutput(t, c, got)
			}
			require.Empty(t, got)
		})
	}
}

// driverCall runs one net, whose prefix is $, and writes what expected lists.
func driverCall(c sample) string {
	call := fmt.Sprintf("run(%d, $Classify, $ClassifyBatch, func(out []float64, x *[$NumInputs]float64) []float64 {\n", len(c.Rows))
	if c.minimal {
		return strings.Replace(call, "$ClassifyBatch", "rowByRow($Classify)", 1) + "v := $Scores(x)\nreturn append(out, v[:]...)\n})\n"
	}
	for _, function := range readouts(c) {
		call += "{ v := $" + function + "(x); out = append(out, v[:]...) }\n"
	}
	if c.Net.Memory != nil {
		call += "if v, ok := $Recall(x); ok { out = append(out, v[:]...) }\n"
	}
	return call + "e := $Explain(x)\nreturn append(out, float64(e.RunnerUp), e.Margin, e.Inputs[0].Weight, e.Radius, float64(len(e.Rule)), e.For[0].Weight, e.Against[1].Weight)\n})\n"
}

func readouts(c sample) []string {
	functions := []string{"Scores"}
	if c.Net.Softmax != nil {
		functions = append(functions, "Probabilities")
	}
	if c.Net.Membership != nil {
		functions = append(functions, "Memberships")
	}
	return functions
}

// expected takes classes and scores from the reference, and all that follows from them from runtime.
func expected(c sample, net *runtime.Net, i int) []float64 {
	row, class := c.Rows[i], float64(c.Classes[i])
	want := append([]float64{class, class}, c.Scores[i]...)
	if c.minimal {
		return want
	}
	values := make([]float64, net.NumNeurons())
	if net.HasProbabilities() {
		net.Probabilities(row, values)
		want = append(want, values...)
	}
	if net.HasMemberships() {
		net.Memberships(row, values)
		want = append(want, values...)
	}
	pattern, _ := net.Recall(row)
	e := net.Explain(row)
	pro, contra := append(e.For, runtime.Reason{}), append(e.Against, runtime.Reason{}, runtime.Reason{})
	return append(append(want, pattern...), float64(e.RunnerUp), e.Margin, e.Inputs[0].Weight, e.Radius, float64(len(e.Rule)), pro[0].Weight, contra[1].Weight)
}

// checkOutput checks one net's part of the driver's output, and returns the rest.
func checkOutput(t *testing.T, c sample, got []float64) []float64 {
	net, err := runtime.New(c.Net)
	require.NoError(t, err)
	for i, row := range c.Rows {
		want := expected(c, net, i)
		require.True(t, netgen.SameNumbers(want, got[:len(want)]), "seed %d, row %v:\nwant %v\ngot  %v", c.Seed, row, want, got[:len(want)])
		got = got[len(want):]
	}
	require.Zero(t, got[0], "seed %d: allocations a row", c.Seed)
	return got[1:]
}
