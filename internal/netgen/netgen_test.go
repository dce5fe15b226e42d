package netgen_test

import (
	"testing"

	"github.com/lsnnc/lsnnc/internal/netgen"
	"github.com/stretchr/testify/require"
)

func TestNetsAreValidAndSeeded(t *testing.T) {
	for seed := range uint64(200) {
		net := netgen.Net(seed)
		require.NoError(t, net.Verify(), "seed %d", seed)
		require.Equal(t, net, netgen.Net(seed))
		require.NoError(t, netgen.SumNet(seed).Verify(), "seed %d", seed)
		require.NoError(t, netgen.GridNet(seed).Verify(), "seed %d", seed)
	}
}
