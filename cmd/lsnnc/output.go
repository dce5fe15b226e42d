package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/lsnnc/lsnnc/internal/outfile"
)

// checkOutput refuses a file that cannot be written, or that is among those that the command reads.
// A command calls it before it starts work. Empty names in reads are skipped.
func (c *console) checkOutput(path string, reads ...string) error {
	if err := refuseOverwriting(path, reads); err != nil || c.streamAt(path) != nil {
		return err
	}
	c.writing.Lock()
	defer c.writing.Unlock()
	return outfile.Check(path)
}

// writeFile writes a whole file, or standard output, or leaves it as it was.
func (c *console) writeFile(ctx context.Context, path string, data []byte) error {
	if stream := c.streamAt(path); stream != nil {
		_, err := stream.Write(data)
		return err
	}
	c.writing.Lock()
	defer c.writing.Unlock()
	return outfile.Write(ctx, outfile.File{Path: path, Data: data})
}

// writeFiles writes all of a set of files or none, making dir if need be. Their paths include dir.
func (c *console) writeFiles(ctx context.Context, dir string, files []outfile.File, reads ...string) error {
	for _, file := range files {
		if err := refuseOverwriting(file.Path, reads); err != nil {
			return err
		}
	}
	c.writing.Lock()
	defer c.writing.Unlock()
	return outfile.WriteInto(ctx, dir, files...)
}

// streamAt returns the standard stream that path names, if any. Replacing the file behind
// /dev/stdout would lose what the shell had put there.
func (c *console) streamAt(path string) io.Writer {
	info, err := os.Stat(path)
	switch {
	case outfile.IsNull(path): // On Windows, all devices pass for the same file.
		return io.Discard
	case path == standardStream, err == nil && isStream(info, os.Stdout):
		return &c.stdout
	case err == nil && isStream(info, os.Stderr):
		return os.Stderr
	}
	return nil
}

// refuseOverwriting compares files rather than names, and so sees through links and spellings.
func refuseOverwriting(path string, reads []string) error {
	output, err := os.Stat(path)
	if path == standardStream || err != nil || !output.Mode().IsRegular() {
		return nil
	}
	for _, read := range reads {
		if input, err := statInput(read); err == nil && os.SameFile(input, output) {
			return fmt.Errorf("will not write %s: that would overwrite the input %s", path, inputName(read))
		}
	}
	return nil
}
