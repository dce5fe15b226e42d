package main

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"io"
	"os"
	"path/filepath"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/internal/csvout"
	"github.com/lsnnc/lsnnc/internal/outfile"
	"github.com/lsnnc/lsnnc/memory"
	"github.com/lsnnc/lsnnc/predict"
	"github.com/lsnnc/lsnnc/runtime"
)

type recallCommand struct {
	Net    string `arg:"" help:"The memory's .lnn file."`
	Keys   string `arg:"" help:"A table with one key a row, a folder of PNG pictures, or one picture."`
	Output string `short:"o" placeholder:"DIR" help:"The folder for the recalled pictures, or for recalled.csv."`
	readFlags
}

func (*recallCommand) Help() string {
	return `For a table, writes the recalled patterns as CSV, in order. For pictures, lists the stored pair that
each one recalls, and with -o writes its value under the picture's own name. A key that is not
near a stored one gives "unknown", and no picture.

Examples:

	lsnnc memory recall faces.lnn noisy -o recalled
	lsnnc memory recall patterns.lnn noisy.csv`
}

func (c *recallCommand) Run(ctx context.Context, con *console) error {
	net, err := con.loadRunnable(c.Net)
	if err != nil {
		return err
	}
	if net.Definition().Memory == nil {
		return fmt.Errorf("%s is not a memory; make one with \"lsnnc memory store\", or use \"lsnnc predict\"", inputName(c.Net))
	}
	if c.Output == standardStream {
		c.Output = ""
	}
	files, err := memory.ImageFiles(c.Keys)
	switch {
	case err != nil:
		return err
	case files != nil:
		return c.recallPictures(ctx, con, net, files)
	}
	return c.recallRows(ctx, con, net)
}

func (c *recallCommand) recallRows(ctx context.Context, con *console, net *runtime.Net) error {
	var held bytes.Buffer
	var to io.Writer = &con.stdout
	if c.Output != "" {
		to = &held
	}
	options := c.options()
	options.Unlabelled = true
	faults, err := con.streamRows(c.Keys, net, options, func(rows *dataset.Reader, onFault func(*dataset.Error)) error {
		return predict.Recall(to, net, rows, onFault)
	})
	if err == nil && c.Output != "" {
		err = con.writeFiles(ctx, c.Output, c.tableFile(held.Bytes()), c.Net, c.Keys)
	}
	return failIfInvalid(faults, err)
}

func (c *recallCommand) tableFile(csv []byte) []outfile.File {
	return []outfile.File{{Path: filepath.Join(c.Output, "recalled.csv"), Data: csv}}
}

func (c *recallCommand) recallPictures(ctx context.Context, con *console, net *runtime.Net, files []string) error {
	shapes := net.Definition().Memory
	if shapes.KeyImage == nil {
		return fmt.Errorf("the keys of %s are rows of a table, not pictures", inputName(c.Net))
	}
	header := []string{"file", "recalled"}
	if shapes.ValueImage == nil {
		header = append(header, shapes.Outputs...)
	}
	listing := csvout.AppendRow(nil, header...)
	var outputs []outfile.File
	failed := con.forEach(files, func(path string) error {
		class, err := classifyPicture(net, path)
		cells := make([]string, len(header))
		cells[0], cells[1] = filepath.Base(path), net.Label(class)
		target := filepath.Join(c.Output, cells[0])
		switch known := class != runtime.Invalid && class < net.NumNeurons(); {
		case known && shapes.ValueImage == nil:
			for i, value := range net.Definition().Neurons[class].Recall {
				cells[2+i] = fmt.Sprint(value)
			}
		case known && c.Output != "":
			var encoded bytes.Buffer
			err = png.Encode(&encoded, memory.Picture(net.Definition().Neurons[class].Recall, shapes.ValueImage))
			outputs = append(outputs, outfile.File{Path: target, Data: encoded.Bytes()})
		case c.Output != "" && shapes.ValueImage != nil:
			if _, err := os.Stat(target); err == nil {
				con.notef("note: nothing was recalled for %s; %s was there before", path, target)
			}
		}
		listing = csvout.AppendRow(listing, cells...)
		return err
	})
	if shapes.ValueImage == nil {
		outputs = c.tableFile(listing)
	}
	if c.Output != "" {
		if err := con.writeFiles(ctx, c.Output, outputs, append(files, c.Net)...); err != nil {
			return err
		}
	}
	con.printf("%s", listing)
	return failed
}

func classifyPicture(net *runtime.Net, path string) (class int, err error) {
	picture, err := memory.ReadImage(path)
	if err != nil {
		return runtime.Invalid, err
	}
	key, err := memory.Pixels(picture, net.Definition().Memory.KeyImage)
	if err != nil {
		return runtime.Invalid, fmt.Errorf("%s: %w", path, err)
	}
	return net.Classify(key), nil
}
