package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachNoisyKeyRecallsItsOwnValue(t *testing.T) {
	var out strings.Builder
	dir := t.TempDir()
	require.NoError(t, run(&out, dir))
	assert.Contains(t, out.String(), "noisy key 1: face\nnoisy key 2: house\nnoisy key 3: tree\nnoisy key 4: unknown\n")
	assert.FileExists(t, filepath.Join(dir, "memory.png"))
}
