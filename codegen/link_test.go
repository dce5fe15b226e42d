package codegen_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lsnnc/lsnnc/codegen"
	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func parse(t *testing.T, text string) *ir.Net {
	net, err := dsl.Parse("net.lnn", []byte("lnn 1\n"+text))
	require.NoError(t, err)
	return net
}

// generate returns the text of each file by its name.
func generate(t *testing.T, net *ir.Net, options codegen.Options) map[string]string {
	options.Package = "p"
	files, err := codegen.Generate(net, options)
	require.NoError(t, err)
	texts := map[string]string{}
	for _, file := range files {
		texts[file.Name] = string(file.Content)
	}
	return texts
}

// byteNet has the form of the metric trainer's nets, with so many entries in z.
func byteNet(t *testing.T, entries int, lets string) *ir.Net {
	z := strings.Repeat(", 2*u + y + 3", entries)[2:]
	point := func(v string) string { return strings.Repeat(", "+v, entries)[2:] }
	return parse(t, fmt.Sprintf(`input x, y
		%s
		let z = bytes(%s)
		neuron a { dendrite { d1(z, (%s)) <= 9 } }
		neuron b { dendrite { d1(z, (%s)) <= 9 } }`, lets, z, point("10"), point("90")))
}

func TestRetrainingChangesOnlyTheAPIAndTheTables(t *testing.T) {
	before := generate(t, byteNet(t, 2, "let u = curve(x, (0, 0), (1, 2))"), codegen.Options{})
	after := generate(t, byteNet(t, 40, "let u = curve(x, (0, 0), (1, 5), (2, 6))"), codegen.Options{})
	require.Len(t, after, len(before))
	for _, name := range []string{"lsnnc_kernel.go", "lsnnc_amd64.go", "lsnnc_amd64.s", "lsnnc_arm64.go", "lsnnc_arm64.s", "lsnnc_other.go"} {
		require.NotEmpty(t, before[name], name)
		assert.True(t, before[name] == after[name], "%s differs", name)
	}
}

func TestANetGetsOnlyItsOwnKernel(t *testing.T) {
	for _, c := range []struct {
		net        *ir.Net
		has, lacks []string
	}{
		{byteNet(t, 2, "let u = curve(x, (0, 0), (1, 2))"), []string{"ByteNet", "fusedAVX2"}, []string{"TileNet", "tilesAVX2"}},
		{largeNet(40, 8, false), []string{"TileNet", "tilesAVX2"}, []string{"ByteNet", "fusedAVX2"}},
	} {
		files := generate(t, c.net, codegen.Options{})
		code := files["lsnnc_kernel.go"] + files["lsnnc_amd64.s"]
		for i := range c.has {
			assert.True(t, strings.Contains(code, c.has[i]), "no %s", c.has[i])
			assert.False(t, strings.Contains(code, c.lacks[i]), "has %s", c.lacks[i])
		}
	}
}
