package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/lsnnc/lsnnc/dsl"
)

// standardStream is the file name for standard input or output.
const standardStream = "-"

// inputName is how messages refer to a file that is read.
func inputName(path string) string {
	if path == standardStream {
		return "<stdin>"
	}
	return path
}

// claim comes before any file is read, and refuses one that cannot be.
func (c *console) claim(path string) error {
	info, err := statInput(path)
	switch {
	case err != nil:
		return fmt.Errorf("cannot read %s: %w", inputName(path), errors.Unwrap(err))
	case info.IsDir():
		return fmt.Errorf("cannot read %s: it is a folder", inputName(path))
	case info.Mode().IsRegular() && isStream(info, os.Stdout):
		return fmt.Errorf("%s is both read and standard output", inputName(path))
	case path == standardStream && c.stdinUsed:
		return errors.New("only one file can be standard input")
	}
	c.stdinUsed = c.stdinUsed || path == standardStream
	return nil
}

func statInput(path string) (os.FileInfo, error) {
	if path == standardStream {
		return os.Stdin.Stat()
	}
	return os.Stat(path)
}

func isStream(file os.FileInfo, stream *os.File) bool {
	info, err := stream.Stat()
	return err == nil && os.SameFile(file, info)
}

// readFile reads the text of a net or of rules, from a file or standard input.
func (c *console) readFile(path string) ([]byte, error) {
	return c.readUpTo(path, dsl.MaxFileSize, "a net")
}

// readUpTo reads a whole file, or standard input, unless it is over the limit for what it holds.
func (c *console) readUpTo(path string, limit int64, what string) ([]byte, error) {
	if err := c.claim(path); err != nil {
		return nil, err
	}
	file := os.Stdin
	if path != standardStream {
		var err error
		if file, err = os.Open(path); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	tooLarge := fmt.Errorf("%s is over %d MiB, the limit for %s", inputName(path), limit>>20, what)
	if info.Size() > limit {
		return nil, tooLarge
	}
	var text bytes.Buffer
	text.Grow(int(info.Size()) + bytes.MinRead)
	// A pipe has no size, so one byte too many is read.
	size, err := text.ReadFrom(io.LimitReader(file, limit+1))
	if size > limit {
		return nil, tooLarge
	}
	return text.Bytes(), err
}
