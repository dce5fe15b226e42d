package plot

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

func TestRasterIsAsFineAsItsBordersAllow(t *testing.T) {
	net, err := runtime.Parse("net.lnn", []byte("lnn 1\ninput x, y\nneuron a { dendrite { x + y >= 1 } }\notherwise b"))
	require.NoError(t, err)
	span := &ir.Interval{Lo: 0, Hi: 1}
	v, err := newView(net, nil, Options{XRange: span, YRange: span})
	require.NoError(t, err)

	assert.Equal(t, finestColumns/coarsestStep, rasterise(net, v, 100).columns)
	assert.Equal(t, rasterise(net, v, finestColumns*finestRows), rasterise(net, v, 60_000), "one border costs little")
}
