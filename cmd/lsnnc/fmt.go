package main

import (
	"bytes"
	"context"

	"github.com/lsnnc/lsnnc/dsl"
)

type fmtCommand struct {
	Nets  []string `arg:"" name:"net" help:"The .lnn files."`
	Write bool     `short:"w" help:"Rewrite each file, rather than print it."`
}

func (*fmtCommand) Help() string {
	return `Keeps comments. Formatting a second time changes nothing.

Example:

	lsnnc fmt -w parity.lnn`
}

func (c *fmtCommand) Run(ctx context.Context, con *console) error {
	return con.forEach(c.Nets, func(path string) error {
		source, err := con.readFile(path)
		if err != nil {
			return err
		}
		formatted, err := dsl.Format(inputName(path), source)
		switch {
		case err != nil:
			return err
		case !c.Write || path == standardStream:
			con.printf("%s", formatted)
		case !bytes.Equal(formatted, source):
			return con.writeFile(ctx, path, formatted)
		}
		return nil
	})
}
