package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// A codeBlock is a fenced block of a Markdown page.
type codeBlock struct {
	line     int
	language string
	title    string // from title="NAME" after the language
	text     string
}

var fenced = regexp.MustCompile("(?ms)^```(\\w*)(?: title=\"([^\"]+)\")?[^\n]*\n(.*?)^```$")

func codeBlocks(page string) []codeBlock {
	var blocks []codeBlock
	for _, at := range fenced.FindAllStringIndex(page, -1) {
		parts := fenced.FindStringSubmatch(page[at[0]:at[1]])
		blocks = append(blocks, codeBlock{1 + strings.Count(page[:at[0]], "\n"), parts[1], parts[2], parts[3]})
	}
	return blocks
}

// An exchange is a command of a console block, and the lines shown below it.
type exchange struct {
	line    int
	command string
	shown   []string
}

func (b codeBlock) exchanges() []exchange {
	var all []exchange
	for i, line := range strings.Split(b.text, "\n") {
		if command, ok := strings.CutPrefix(line, "$ "); ok {
			all = append(all, exchange{line: b.line + 1 + i, command: command})
		} else if len(all) > 0 {
			all[len(all)-1].extend(line)
		}
	}
	return all
}

func (e *exchange) extend(line string) {
	if strings.HasSuffix(e.command, `\`) {
		e.command += "\n" + line
	} else if line != "" {
		e.shown = append(e.shown, line)
	}
}

// firstAbsent returns the first shown line that is not in the output, in order. "..." stands for
// any text, and runs of blanks are all alike.
func firstAbsent(shown []string, output string) string {
	plain := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	output = plain(output)
	for _, line := range shown {
		for piece := range strings.SplitSeq(line, "...") {
			var found bool
			if _, output, found = strings.Cut(output, plain(piece)); !found {
				return line
			}
		}
	}
	return ""
}

func TestMarkdownIsUnderstood(t *testing.T) {
	blocks := codeBlocks("text\n```go title=\"a.go\"\nx\n```\n\n```console\n$ one \\\n  more\nshown\n$ two\n```\n")
	assert.Equal(t, codeBlock{2, "go", "a.go", "x\n"}, blocks[0])
	assert.Equal(t, []exchange{{7, "one \\\n  more", []string{"shown"}}, {10, "two", nil}}, blocks[1].exchanges())
	assert.Empty(t, firstAbsent([]string{"a  b", "...", "d ... f"}, "a b\nc\nd e f\n"))
	assert.Equal(t, "a", firstAbsent([]string{"b", "a"}, "a\nb\n"))
}
