package dsl_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/ir"
)

func diagnose(t *testing.T, text string) (diagnostics dsl.Diagnostics) {
	t.Helper()
	net, err := dsl.Parse("net.lnn", []byte(text))
	require.ErrorAs(t, err, &diagnostics)
	require.Nil(t, net)
	return diagnostics
}

// samples returns the files under testdata that match a pattern, by path.
func samples(t testing.TB, pattern string) map[string]string {
	paths, err := filepath.Glob(filepath.Join("testdata", pattern))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	texts := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		texts[path] = strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	return texts
}

// Each expected error stands beside its line, as "## column: part of the message".
func TestErrors(t *testing.T) {
	for path, text := range samples(t, "errors/*.lnn") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			byLine := map[int][]dsl.Diagnostic{}
			for _, d := range diagnose(t, text) {
				byLine[int(d.Pos.Line)] = append(byLine[int(d.Pos.Line)], d)
			}
			assert.Empty(t, byLine[0])
			for i, line := range strings.Split(text, "\n") {
				expected, got := strings.Split(line, " ## ")[1:], byLine[i+1]
				if !assert.Len(t, got, len(expected), line) {
					continue
				}
				for k, want := range expected {
					column, message, _ := strings.Cut(want, ": ")
					assert.Equal(t, column, fmt.Sprint(got[k].Pos.Column), line)
					assert.Contains(t, got[k].Message, message)
				}
			}
		})
	}
}

func TestRendering(t *testing.T) {
	assert.Equal(t, `net.lnn:3:5: "長さ" is declared twice
    3 | let 長さ = x
      |     ^~~~
net.lnn:2:11: note: the earlier declaration is here
    2 |  input x, 長さ
      |           ^~~~`, diagnose(t, "lnn 1\n\tinput x, 長さ\nlet 長さ = x\nneuron a { dendrite { x >= 0 } }").Error())
}

func TestLongLinesAreShortened(t *testing.T) {
	terms := strings.Repeat(" + é", 50_000)
	d := diagnose(t, "lnn 1; input é; neuron a { dendrite { é"+terms+" + \x1b"+terms+" >= 0 } }")[0]
	line, caret, _ := strings.Cut(d.Excerpt, "\n")
	assert.Less(t, len(d.Error()), 500)
	assert.Equal(t, 2, strings.Count(line, "…"))
	assert.Equal(t, '\uFFFD', []rune(line)[strings.Index(caret, "^")])
}

func TestWarnings(t *testing.T) {
	const text = "lnn 1\ninput x\nneuron a { dendrite { x >= 0 } }\n"
	remarks := []ir.Fault{{Pos: parse(t, text).Neurons[0].Blocks[0].Pos, Message: "here"}, {Message: "anywhere"}}
	assert.Equal(t, `net.lnn: warning: anywhere
net.lnn:3:12: warning: here
    3 | neuron a { dendrite { x >= 0 } }
      |            ^~~~~~~~`, dsl.Warnings("net.lnn", []byte(text), remarks).Error())
}

func TestFilesThatAreNoNets(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "1:1: the file is empty",
		"# nothing\n\n":              "the file is empty",
		"lnn 2\nanything at all {":   "1:5: the file has format version 2",
		"lnn 1.1\n":                  "format version 1.1",
		"a,b,class\n1,2,yes\n":       "1:1: this looks like a table of data",
		"input,output\n1,2\n":        "1:1: this looks like a table of data",
		"5.1;3.5;setosa\n":           "looks like a table of data",
		"\x1f\x8b\x08\x00\x00":       "this is not a net",
		"input x, y\n":               "the version is missing",
		"lnn 1\n":                    "without a neuron",
		"lnn 1\ninput x,":            "cut short",
		"lnn 1\ninput \"x":           "cut short",
		"lnn 1\ninput \"\xe9\"\n":    "not UTF-8",
		"lnn 1\ninput x\nneuron a {": "3:11: the file ends inside a block",
	} {
		assert.Contains(t, diagnose(t, text).Error(), want)
		_, err := dsl.Format("net.lnn", []byte(text))
		assert.ErrorContains(t, err, want)
	}
}

func requireRefusedWhenCut(t *testing.T, text []byte) {
	t.Helper()
	text = bytes.TrimSpace(text)
	for n := range len(text) {
		_, err := dsl.Parse("net.lnn", text[:n])
		require.Error(t, err, "%s", text[:n])
	}
}

func TestAPrintedNetCutAnywhereIsRefused(t *testing.T) {
	requireRefusedWhenCut(t, dsl.Print(scorecard()))
	for _, text := range samples(t, "format1/*.lnn") {
		requireRefusedWhenCut(t, dsl.Print(parse(t, text)))
	}
	// In each of these, the last class would outlive the statement that gives it.
	const a, bb = "neuron a sum { base 1 }\n", "neuron bb sum { base 2 }\n"
	for _, rest := range []string{a + bb + "rule bb r { x > 1 }", a + bb + "otherwise bb", a + "rule bb r { x > 1 }; otherwise bb", "rule bb r { x > 1 }; otherwise bb"} {
		requireRefusedWhenCut(t, dsl.Print(parse(t, "lnn 1; input x\n"+rest)))
	}
}

func TestLongListsAreReadWhole(t *testing.T) {
	const n = 20_000
	net := parse(t, "lnn 1; input x; neuron a { dendrite {"+strings.Repeat("x >= 0; branch { x <= 1 }\n", n)+strings.Repeat("+ x", n)+" >= 0 } }")
	assert.Equal(t, 2*n+1, net.Size().Synapses)
	assert.Len(t, net.Defs[1].Expr.(ir.Linear).Terms, n)
}

func TestLimits(t *testing.T) {
	const start = "lnn 1\ninput x\n"
	nest := func(open, inner, closing string, n int) string {
		return strings.Repeat(open, n) + inner + strings.Repeat(closing, n)
	}
	numbered := func(format string, n int) string {
		return strings.Join(repeat(n, func(i int) string { return fmt.Sprintf(format, i, i+1) }), "")
	}
	parse(t, start+"neuron a { dendrite {"+nest("branch {", "x >= 0", "}", ir.MaxDepth-2)+"}}")
	for _, c := range []struct{ text, want string }{
		{start + "neuron a { dendrite {" + nest("branch {", "x >= 0", "}", 100_000) + "}}", "blocks nest at most 64 deep"},
		{start + "let v = " + nest("(", "x", ")", 100_000), "parentheses nest at most 32 deep"},
		{start + "input a[65535], b", "at most 65536 inputs"},
		{start + "output a[65536], b", "at most 65536 outputs"},
		{start + "input c in (" + numbered("c%[1]d,", ir.MaxCategories+1) + ")", "at most 65536 categories"},
		{start + "let v0 = (x, x)\n" + numbered("let v%[2]d = (v%[1]d, v%[1]d)\n", 100), "copies at most"},
		{start + "input a[63]\nneuron a { dendrite { E1 >= 0 } }", "at most 63 entries"},
		{start + strings.Repeat("?\n", 100_000), "too many errors"},
	} {
		assert.Contains(t, diagnose(t, c.text).Error(), c.want)
	}
}
