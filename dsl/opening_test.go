package dsl_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/ir"
)

func TestOpeningsInAnyEncoding(t *testing.T) {
	text := `lnn 1
input "é}", y
neuron a { dendrite { y >= 1 }; inhibitory dendrite two {  # a } here
    "é}" +
      y <= 2

    d1((
      y, y), (1, 2)) <= 3;
  }
  dendrite { ` + strings.Repeat("y >= 1; ", 20) + `}
}
rule a { y <= 0 }
`
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	for _, src := range []string{text, strings.ReplaceAll(text, "\n", "\r"), utf16} {
		net, err := dsl.Parse("net.lnn", []byte(src))
		require.NoError(t, err)
		assert.Equal(t, map[ir.Pos]string{
			{Line: 3, Column: 12}: `dendrite { y >= 1 }`,
			{Line: 3, Column: 33}: `inhibitory dendrite two { "é}" + y <= 2; d1((y, y), (1, 2)) <= 3 }`,
			{Line: 10, Column: 3}: `dendrite { ` + strings.Repeat("y >= 1; ", 7) + `y >= 1 …`,
			{Line: 12, Column: 1}: `rule a { y <= 0 }`,
		}, dsl.Openings([]byte(src), net))
	}
}
