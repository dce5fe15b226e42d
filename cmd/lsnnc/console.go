package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"sync"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/internal/option"
)

// errReported fails a command that has already said what went wrong.
var errReported = errors.New("failed")

// A console is a command's surroundings. Results go to stdout, and all else to standard error.
type console struct {
	stdout    resultWriter
	stdinUsed bool
	writing   sync.Mutex // held while temporary files exist
}

func newConsole() *console {
	return &console{stdout: resultWriter{to: os.Stdout}}
}

// printf writes a result. A failure to write it fails the command when that ends.
func (c *console) printf(format string, args ...any) {
	fmt.Fprintf(&c.stdout, format, args...)
}

// printJSON writes a result as one indented JSON value.
func (c *console) printJSON(value any) error {
	encoder := json.NewEncoder(&c.stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// notef writes a line to standard error. In a summary of a data file, options are worded as flags.
func (c *console) notef(format string, args ...any) {
	for i, arg := range args {
		if summary, ok := arg.(*dataset.Summary); ok {
			args[i] = summary.Text(option.AsFlags)
		}
	}
	fmt.Fprintf(os.Stderr, format+"\n", args...)
}

var startsWithPlace = regexp.MustCompile(`^(\w:)?[^:\n]+(:\d+)+: `)

// report prints an error, with options worded as flags. One that starts with file:line is left so, for editors to follow.
func (c *console) report(err error) {
	if text := option.AsFlags(err); startsWithPlace.MatchString(text) {
		c.notef("%s", text)
	} else {
		c.notef("lsnnc: %s", text)
	}
}

// A resultWriter remembers its first failure, so that a full disk never passes for success.
// It does not buffer.
type resultWriter struct {
	to  io.Writer
	err error
}

func (w *resultWriter) Write(p []byte) (n int, err error) {
	if w.err == nil {
		n, w.err = w.to.Write(p)
	}
	return n, w.err
}
