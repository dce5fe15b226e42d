package main

import (
	"fmt"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/internal/plural"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

// loadRunnable reads a .lnn file, and makes it ready to answer.
func (c *console) loadRunnable(path string) (*runtime.Net, error) {
	net, err := c.loadNet(path)
	if err != nil {
		return nil, err
	}
	return runtime.New(net)
}

func (c *console) openRows(path string, net *ir.Net, options dataset.Options) (*dataset.Reader, error) {
	if err := c.claim(path); err != nil {
		return nil, err
	}
	return dataset.Open(path, net, options)
}

// streamRows opens a data file for a net, and gives it to use with a function that names the cell of
// a faulty row. It then says how the file was understood, and returns how many rows were faulty.
func (c *console) streamRows(path string, net *runtime.Net, options dataset.Options,
	use func(*dataset.Reader, func(*dataset.Error)) error) (faults int, err error) {
	const mostNamed = 100
	rows, err := c.openRows(path, net.Definition(), options)
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	err = use(rows, func(fault *dataset.Error) {
		if faults++; faults <= mostNamed {
			c.report(fault)
		}
	})
	if faults > mostNamed {
		c.notef("and %d more", faults-mostNamed)
	}
	if err == nil {
		c.notef("%v", rows.Summary())
	}
	return faults, err
}

// readAllRows reads a whole data file for a net, and says how it was understood.
func (c *console) readAllRows(path string, net *ir.Net, options dataset.Options) (*dataset.Rows, error) {
	if err := c.claim(path); err != nil {
		return nil, err
	}
	rows, err := dataset.ReadAll(path, net, options)
	if err == nil {
		c.notef("%v", rows.Summary)
	}
	return rows, err
}

// failIfInvalid fails a command that has finished the other rows.
func failIfInvalid(faults int, err error) error {
	if err == nil && faults > 0 {
		return fmt.Errorf("no answer for %s, marked as invalid", plural.Count(faults, "row"))
	}
	return err
}

// readSampleRows reads rows that stand for a net's data. It points out those that the net cannot answer.
func (c *console) readSampleRows(path string, net *ir.Net, options dataset.Options) (*dataset.Rows, error) {
	rows, err := c.readAllRows(path, net, options)
	if err != nil {
		return nil, err
	}
	if len(rows.Faults) > 0 {
		c.notef("%v\nnote: left out %s that the net cannot answer", rows.Faults[0].Err, plural.Count(len(rows.Faults), "row"))
	}
	if rows.Len() == len(rows.Faults) {
		return nil, fmt.Errorf("%s has no row that the net can answer", inputName(path))
	}
	return rows, nil
}
