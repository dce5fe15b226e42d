package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheCommittedTableIsFresh(t *testing.T) {
	committed, err := os.ReadFile("../applications.csv")
	require.NoError(t, err)
	require.True(t, string(applications()) == string(committed), "applications.csv is stale: run go generate ./examples/...")
}
