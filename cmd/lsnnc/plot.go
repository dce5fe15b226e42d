package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/internal/plural"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/plot"
)

type plotCommand struct {
	Net     string `arg:"" help:"The .lnn file."`
	Output  string `short:"o" required:"" placeholder:"FILE" help:"The picture: FILE.svg or FILE.png, or - for SVG on standard output."`
	Diagram bool   `help:"Draw neurons, dendrites and synapses instead of regions."`
	Title   string `placeholder:"TEXT" help:"A title above the picture."`

	Data   string            `group:"Regions" placeholder:"DATA" help:"Rows to draw on top."`
	X      string            `group:"Regions" placeholder:"INPUT" help:"The input along the bottom. By default, the axes get the two that tell most."`
	Y      string            `group:"Regions" placeholder:"INPUT" help:"The input up the side."`
	XRange string            `group:"Regions" placeholder:"LO,HI" help:"The ends of the x axis, as in --x-range=-1,5."`
	YRange string            `group:"Regions" placeholder:"LO,HI" help:"The ends of the y axis."`
	At     map[string]string `group:"Regions" placeholder:"INPUT=VALUE" mapsep:"none" help:"Hold another input at this number or category, not at a typical one."`
	readFlags
}

func (*plotCommand) Help() string {
	return `Draws what the net answers over a plane of two inputs, with rejected space hatched.
Any other inputs are held at typical values, which the picture states.

Examples:

	lsnnc plot iris.lnn --data iris.csv -o iris.svg
	lsnnc plot parity.lnn --diagram -o parity.png`
}

func (c *plotCommand) Run(ctx context.Context, con *console) error {
	write, err := pictureEncoder(c.Output)
	if err != nil {
		return err
	}
	if c.Diagram && (c.Data+c.X+c.Y+c.XRange+c.YRange != "" || len(c.At) > 0) {
		return errors.New("--diagram takes no --data, --x, --y, --x-range, --y-range or --at: those are for regions")
	}
	if err := con.checkOutput(c.Output, c.Net, c.Data); err != nil {
		return err
	}
	net, err := con.loadNet(c.Net)
	if err != nil {
		return err
	}
	picture, err := c.draw(con, net)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := write(picture, &file); err != nil {
		return err
	}
	return con.writeFile(ctx, c.Output, file.Bytes())
}

func pictureEncoder(path string) (func(*plot.Picture, io.Writer) error, error) {
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case extension == ".svg" || path == standardStream:
		return (*plot.Picture).WriteSVG, nil
	case extension == ".png":
		return (*plot.Picture).WritePNG, nil
	}
	return nil, fmt.Errorf("cannot write %s: a picture's name ends in .svg or .png", path)
}

func (c *plotCommand) draw(con *console, net *ir.Net) (_ *plot.Picture, err error) {
	if c.Diagram {
		return plot.Diagram(net, c.Title)
	}
	options := plot.Options{Title: c.Title, X: c.X, Y: c.Y, At: c.At}
	if options.XRange, err = parseAxisRange("--x-range", c.XRange); err != nil {
		return nil, err
	}
	if options.YRange, err = parseAxisRange("--y-range", c.YRange); err != nil {
		return nil, err
	}
	if c.Data != "" {
		if err := c.sampleRows(con, net, &options); err != nil {
			return nil, err
		}
	}
	return plot.Regions(net, options)
}

// sampleRows streams the data, so that a file of any length takes little memory.
func (c *plotCommand) sampleRows(con *console, net *ir.Net, options *plot.Options) error {
	rows, err := con.openRows(c.Data, net, c.readFlags.options())
	if err != nil {
		return err
	}
	defer rows.Close()
	faults := 0
	for batch, err := range rows.Batches() {
		if err != nil {
			return err
		}
		if faults == 0 && len(batch.Faults) > 0 {
			con.notef("%v", batch.Faults[0].Err)
		}
		faults += len(batch.Faults)
		for r := range batch.Len() {
			if batch.Labels == nil {
				options.Sample(batch.Row(r))
			} else {
				options.Sample(batch.Row(r), batch.Labels[r])
			}
		}
	}
	if faults > 0 {
		con.notef("%s cannot be drawn", plural.Count(faults, "invalid row"))
	}
	return nil
}

func parseAxisRange(flag, text string) (*ir.Interval, error) {
	if text == "" {
		return nil, nil
	}
	first, second, _ := strings.Cut(text, ",")
	lo, errLo := strconv.ParseFloat(strings.TrimSpace(first), 64)
	hi, errHi := strconv.ParseFloat(strings.TrimSpace(second), 64)
	if errLo != nil || errHi != nil {
		return nil, fmt.Errorf("%s takes two numbers, as in %s=-1,5, not %q", flag, flag, text)
	}
	return &ir.Interval{Lo: lo, Hi: hi}, nil
}
