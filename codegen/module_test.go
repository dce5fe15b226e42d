package codegen_test

import (
	"bytes"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lsnnc/lsnnc/codegen"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/stretchr/testify/require"
)

// A module is an empty Go module of the oldest version that generated code supports.
type module string

func newModule(t *testing.T) module {
	m := module(t.TempDir())
	m.write(t, "go.mod", "module example\n\ngo 1.21\n")
	return m
}

func (m module) write(t *testing.T, name, text string) {
	require.NoError(t, os.WriteFile(filepath.Join(string(m), name), []byte(text), 0o666))
}

// add compiles a net into the module, and requires the code to be as gofmt would have it.
func (m module) add(t *testing.T, net *ir.Net, options codegen.Options) {
	files, err := codegen.Generate(net, options)
	require.NoError(t, err)
	for _, file := range files {
		require.Contains(t, options.FileNames(), file.Name)
		require.Regexp(t, `^// Code generated .* DO NOT EDIT\.\n\n//go:build go1\.21\b`, string(file.Content[:100]))
		if strings.HasSuffix(file.Name, ".go") {
			formatted, err := format.Source(file.Content)
			require.NoError(t, err)
			require.True(t, bytes.Equal(formatted, file.Content), "%s is not gofmt-clean", file.Name)
		}
		m.write(t, file.Name, string(file.Content))
	}
}

// run runs the go command, and returns its standard output.
func (m module) run(t *testing.T, env []string, stdin []byte, args ...string) []byte {
	var stderr bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = string(m), bytes.NewReader(stdin), &stderr
	cmd.Env = append(append(os.Environ(), "GOWORK=off"), env...)
	out, err := cmd.Output()
	require.NoError(t, err, "go %v\n%.3000s%.3000q", args, &stderr, out)
	return out
}

// emulator finds a qemu under either of the names that Debian gives it, or skips the test.
func emulator(t *testing.T, name string) string {
	for _, name := range []string{name, name + "-static"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("needs", name)
	return ""
}
