package runtime_test

import (
	"testing"

	"github.com/lsnnc/lsnnc/runtime"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRowsByName(t *testing.T) {
	net, err := runtime.Parse("net.lnn", []byte(`lnn 1; input v[2], city in ("Málaga", Oslo); neuron a { dendrite { v[1] >= 1 } }`))
	require.NoError(t, err)
	row, err := net.Row(map[string]string{"v[0]": "1,5", "v[1]": "true", "City": "oslo", "id": "x"})
	require.NoError(t, err)
	assert.Equal(t, []float64{1.5, 1, 2}, row)
	assert.Equal(t, 1.0, net.Code(2, "MA\u0301LAGA"))

	for want, cells := range map[string]map[string]string{
		`input "v" is an array`:           {"v": "1"},
		`input "city" is given twice`:     {"city": "Oslo", "CITY": "Málaga"},
		`cannot read "2,400" as a number`: {"v[0]": "2,400"}, // as the net records no decimal mark
	} {
		_, err := net.Row(cells)
		assert.ErrorContains(t, err, want)
	}
	_, err = net.RowFromJSON([]byte(`{"v": [1, 2]} {}`))
	assert.ErrorContains(t, err, "not valid JSON")
}
