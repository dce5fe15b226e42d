package dataset

import (
	"math"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/lsnnc/lsnnc/internal/cell"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/stretchr/testify/require"
)

var decimalSyntax = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

func checkNumber(t *testing.T, text string) {
	got, f, n := leadingNumber([]byte(text), false)
	if isNumber := f != untyped && n == len(text); isNumber != decimalSyntax.MatchString(text) {
		t.Fatalf("%q is taken for a number: %v", text, isNumber)
	}
	if want, _ := strconv.ParseFloat(text[:n], 64); math.Float64bits(got) != math.Float64bits(want) {
		t.Fatalf("%q gives %v, not %v", text, got, want)
	}
	// The quick way agrees with the one reading of a cell.
	for _, m := range []mark{pointMark, commaMark, unknownMark} {
		c := newField([]byte(text))
		if defined, ok := cell.Number(text, byte(m), nil); c.isPlain() && (!c.isAmbiguous() || c.form == m.form()) && (!ok || defined != c.value) {
			t.Fatalf("%q gives %v, not %v", text, c.value, defined)
		}
	}
}

func TestNumbersParseAsStrconvDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		digits := strconv.FormatUint(random.Uint64()>>random.IntN(64), 10) + strings.Repeat("0", random.IntN(3))
		at := random.IntN(len(digits) + 1)
		checkNumber(t, "-"+digits[:at]+"."+digits[at:])
		checkNumber(t, digits[:at]+","+digits[at:])
		checkNumber(t, digits[:at]+"."+digits[at:]+"e"+strconv.Itoa(random.IntN(70)-35))
	}
}

func FuzzNumber(f *testing.F) {
	for _, text := range []string{"", ".", "-0", "5.", "1e", "1e+", "9007199254740993", "18446744073709551617", "1e23", "1e999", "4.9e-324", "0e99999999999", "0x1p3", "1_0", "Inf", "1.234e5", "1,234"} {
		f.Add(text)
	}
	f.Fuzz(checkNumber)
}

// FuzzRead checks that any file gives an error or a sound table, and that a stream, which is read
// for that table's net or for another, marks exactly the rows that the net cannot answer.
func FuzzRead(f *testing.F) {
	for _, text := range savedForms() {
		f.Add(text)
	}
	f.Add("0,1,2\n1,?,0\n2,2024-01-31,1.0\n3,5 kg,1\n")
	f.Fuzz(func(t *testing.T, text string) {
		nets := []*ir.Net{plainNet("size", "rate")}
		for _, options := range []Options{{}, {Label: "kind"}, {Unlabelled: true}} {
			table, summary, err := Read("f", strings.NewReader(text), options)
			if err != nil {
				continue
			}
			require.Equal(t, summary.Rows*len(table.Inputs), len(table.Values))
			require.Len(t, table.Lines, summary.Rows)
			net := netFor(table)
			for r := range table.Len() {
				_, valid := net.Sources(table.Row(r))
				require.True(t, valid)
				require.True(t, options.Unlabelled || table.Classes[table.Labels[r]] != "")
			}
			requireSoundHead(t, net)
			nets = append(nets, net)
		}
		for _, net := range nets {
			if rows, err := stream(text, net, Options{}); err == nil {
				invalid := 0
				for r := range rows.Len() {
					if _, valid := net.Sources(rows.Row(r)); !valid {
						require.Equal(t, r, rows.Faults[invalid].Row)
						invalid++
					}
				}
				require.Len(t, rows.Faults, invalid)
			}
		}
	})
}

// requireSoundHead verifies the inputs, classes and layout of a net, under a neuron that does nothing.
func requireSoundHead(t *testing.T, net *ir.Net) {
	net = net.Clone()
	source := ir.Ref(0)
	if net.Inputs[0].Categorical() {
		source = net.Define("", ir.Indicator{})
	}
	if net.Neurons == nil {
		net.Neurons = make([]ir.Neuron, 1)
	}
	for j := range net.Neurons {
		net.Neurons[j].Blocks = []ir.Block{{Synapses: []ir.Synapse{ir.AtLeast(source, 0)}}}
	}
	require.NoError(t, net.Verify())
}
