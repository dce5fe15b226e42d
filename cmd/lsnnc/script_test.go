package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"lsnnc": main})
}

// TestScripts runs testdata/*.txtar. There $EXAMPLES is the examples folder, and "exec go" builds
// with the usual cache. With UPDATE=1, a failed cmp rewrites the file in the script.
func TestScripts(t *testing.T) {
	examples, err := filepath.Abs("../../examples")
	require.NoError(t, err)
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	require.NoError(t, err)
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: os.Getenv("UPDATE") != "",
		Setup: func(env *testscript.Env) error {
			env.Setenv("EXAMPLES", examples)
			env.Setenv("GOCACHE", strings.TrimSpace(string(cache)))
			return nil
		},
	})
}

func allCommands() []*kong.Node {
	return newParser().Model.Leaves(true)
}

func TestEveryCommandShowsAnExample(t *testing.T) {
	for _, command := range allCommands() {
		assert.Contains(t, command.Detail, "\t"+command.FullPath()+" ")
	}
}
