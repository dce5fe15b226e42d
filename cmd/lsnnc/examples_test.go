package main

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var generateLine = regexp.MustCompile(`(?m)^//go:generate go run \S+/cmd/lsnnc (.*)$`)

func TestGeneratedExamplesAreFresh(t *testing.T) {
	programs, err := filepath.Glob(checkout + "/examples/*/main.go")
	require.NoError(t, err)
	ran := 0
	for _, program := range programs {
		committed, fresh := filepath.Dir(program), t.TempDir()
		require.NoError(t, os.CopyFS(fresh, os.DirFS(committed)))
		for _, line := range generateLine.FindAllStringSubmatch(readText(t, program), -1) {
			cmd := exec.Command("lsnnc", strings.Fields(line[1])...)
			cmd.Dir = fresh
			output, err := cmd.CombinedOutput()
			require.NoError(t, err, "%s", output)
			ran++
		}
		assert.True(t, maps.Equal(filesIn(t, committed), filesIn(t, fresh)), "%s is stale: run go generate ./examples/...", committed)
	}
	assert.NotZero(t, ran)
}

func filesIn(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = readText(t, filepath.Join(dir, path))
		}
		return err
	}))
	return files
}

func TestIrisPrograms(t *testing.T) {
	for _, program := range []string{"iris", "quickstart"} {
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			output, err := exec.Command("go", "run", checkout+"/examples/"+program).CombinedOutput()
			require.NoError(t, err, "%s", output)
			assert.Regexp(t, `cm: setosa\n.*cm: versicolor\n.*cm: virginica\n$`, string(output))
		})
	}
}
