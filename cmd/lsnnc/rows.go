package main

import (
	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
)

// loadRows reads all of a file's rows, in the form that a net takes.
func (c *console) loadRows(path string, net *ir.Net, options dataset.Options) (*dataset.Rows, error) {
	if err := c.claim(path); err != nil {
		return nil, err
	}
	return dataset.ReadAll(path, net, options)
}
