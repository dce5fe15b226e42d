package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dsl"
)

const checkout = "../.."

func readText(t *testing.T, path string) string {
	page, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(page)
}

// TestDocs follows each page in its own copy of examples/, with lsnnc on the path:
//
//   - In a console block, each "$ " line is run, and the lines below it must be in its output.
//     A command may fail only where the page shows what it says.
//   - A block with title="NAME" after its language is saved as that file.
//   - An lnn block that starts with "lnn 1" must be a sound net.
func TestDocs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the docs' commands need a shell")
	}
	for _, pattern := range []string{"*.md", "docs/*.md", "examples/*.md"} {
		pages, err := filepath.Glob(filepath.Join(checkout, pattern))
		require.NoError(t, err)
		for _, page := range pages {
			t.Run(strings.TrimPrefix(filepath.ToSlash(page), checkout+"/"), func(t *testing.T) {
				t.Parallel()
				followPage(t, page)
			})
		}
	}
}

func followPage(t *testing.T, page string) {
	reader := newReader(t)
	for _, block := range codeBlocks(readText(t, page)) {
		if block.language == "lnn" && strings.HasPrefix(block.text, "lnn 1") {
			_, err := dsl.Parse(fmt.Sprintf("the block at line %d", block.line), []byte(block.text))
			assert.NoError(t, err)
		}
		if block.title != "" {
			require.NoError(t, os.WriteFile(filepath.Join(reader.dir, block.title), []byte(block.text), 0o666))
		} else if block.language == "console" {
			for _, e := range block.exchanges() {
				output, err := reader.run(t, e.command)
				about := fmt.Sprintf("%s:%d: $ %s\n%s", page, e.line, e.command, output)
				require.True(t, err == nil || len(e.shown) > 0, about)
				assert.Empty(t, firstAbsent(e.shown, output), about)
			}
		}
	}
}

// A reader is someone at a shell, whose cd lasts from one command to the next.
type reader struct{ dir, dirFile string }

func newReader(t *testing.T) *reader {
	r := &reader{dir: t.TempDir(), dirFile: filepath.Join(t.TempDir(), "dir")}
	// Pages name the examples both from inside their folder and from the checkout.
	for _, dir := range []string{r.dir, filepath.Join(r.dir, "examples")} {
		require.NoError(t, os.CopyFS(dir, os.DirFS(filepath.Join(checkout, "examples"))))
	}
	return r
}

func (r *reader) run(t *testing.T, command string) (string, error) {
	cmd := exec.CommandContext(t.Context(), "sh", "-c", `trap 'pwd >"$1"' EXIT; `+command, "sh", r.dirFile)
	cmd.Dir = r.dir
	output, err := cmd.CombinedOutput()
	r.dir = strings.TrimSpace(readText(t, r.dirFile))
	return string(output), err
}

// The flags of a group are described once for all the commands that share them.
func TestEveryFlagIsDocumented(t *testing.T) {
	sections := map[string]string{}
	for _, section := range strings.Split(readText(t, checkout+"/docs/commands.md"), "\n#") {
		heading, _, _ := strings.Cut(section, "\n")
		sections[strings.TrimLeft(heading, "# ")] = section
	}
	for _, command := range allCommands() {
		own := strings.TrimPrefix(command.FullPath(), "lsnnc ")
		assert.Contains(t, sections[own], command.FullPath(), "docs/commands.md has no section %q", own)
		for _, flag := range command.Flags {
			heading := own
			if flag.Group != nil {
				heading = flag.Group.Title
			} else if flag.Name == "output" || flag.Name == "json" {
				heading = "What all commands share"
			}
			assert.Regexp(t, "`--"+flag.Name+"[ `]", sections[heading], "docs/commands.md, under %q", heading)
		}
	}
}
