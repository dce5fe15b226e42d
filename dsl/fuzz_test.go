package dsl_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/ir"
)

// FuzzParse holds any text to this: it is refused with diagnostics, or else it is a valid net that
// printing, formatting and rewriting all keep.
func FuzzParse(f *testing.F) {
	for _, text := range samples(f, "*/*.lnn") {
		f.Add([]byte(text))
	}
	const host = "lnn 1\ninput x, y\nlet z = x\nneuron a { dendrite { z >= 0 } }\notherwise none\n"
	f.Add([]byte(host))
	f.Add([]byte("let z = (x, y)\n# Why.\nrule a { d1(z, (1, 2)) <= 3 } # so\n"))
	f.Fuzz(func(t *testing.T, src []byte) {
		if text, err := merge([]byte(host), string(src), ""); err == nil {
			parse(t, string(text))
		}
		formatted, formatErr := dsl.Format("net.lnn", src)
		if formatErr == nil {
			require.Equal(t, string(formatted), format(t, string(formatted)))
		}
		_, rulesAlone, checkErr := dsl.Check("net.lnn", src)
		net, err := dsl.Parse("net.lnn", src)
		require.True(t, rulesAlone || (checkErr == nil) == (err == nil))
		if err != nil {
			require.ErrorAs(t, err, new(dsl.Diagnostics))
			return
		}
		require.NoError(t, formatErr)
		require.NoError(t, net.Verify())
		printed := string(dsl.Print(net))
		require.Equal(t, printed, string(dsl.Print(parse(t, string(formatted)))))
		require.Equal(t, printed, format(t, printed))
		require.Equal(t, net.Size(), parse(t, printed).Size())

		deleteParts(net, func(pos ir.Pos) bool { return (pos.Line+pos.Column)%2 == 0 })
		_, err = dsl.Rewrite("net.lnn", src, net)
		require.NoError(t, err)
	})
}
