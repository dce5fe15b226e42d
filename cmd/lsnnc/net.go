package main

import (
	"os"
	"runtime/debug"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/ir"
)

// loadNet reads and checks a .lnn file.
func (c *console) loadNet(path string) (*ir.Net, error) {
	source, err := c.readFile(path)
	if err != nil {
		return nil, err
	}
	if len(source) > 100<<20 {
		collectEagerly()
	}
	return dsl.Parse(inputName(path), source) // unlike loadSource, this lets go of the text
}

// collectEagerly is for a heap of long lists of numbers. They cost the garbage collector nothing to
// scan, and it would by default let as much garbage pile up beside them.
func collectEagerly() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(15)
	}
}

// loadSource is loadNet for a command that also needs the file's text.
func (c *console) loadSource(path string) (*ir.Net, []byte, error) {
	source, err := c.readFile(path)
	if err != nil {
		return nil, nil, err
	}
	net, err := dsl.Parse(inputName(path), source)
	return net, source, err
}

// forEach goes on past a file that fails, so that one run reports them all.
func (c *console) forEach(paths []string, do func(path string) error) (failed error) {
	for _, path := range paths {
		if err := do(path); err != nil {
			c.report(err)
			failed = errReported
		}
	}
	return failed
}
