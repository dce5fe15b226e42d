package main

import (
	"bytes"
	"cmp"
	"context"

	"github.com/lsnnc/lsnnc/dsl"
)

type fmtCommand struct {
	Nets  []string `arg:"" name:"net" help:"The .lnn files."`
	Write bool     `short:"w" help:"Rewrite each file, rather than print it."`
	List  bool     `short:"l" help:"List the files that would change, and fail if there are any. With -w, list those that did."`
}

func (*fmtCommand) Help() string {
	return `Keeps comments. Formatting a second time changes nothing.

Example:

	lsnnc fmt -w parity.lnn`
}

func (c *fmtCommand) Run(ctx context.Context, con *console) error {
	var unformatted error
	err := con.forEach(c.Nets, func(path string) error {
		source, err := con.readFile(path)
		if err != nil {
			return err
		}
		formatted, err := dsl.Format(inputName(path), source)
		if err != nil {
			return err
		}
		differs, inPlace := !bytes.Equal(formatted, source), c.Write && path != standardStream
		switch {
		case c.List && differs:
			con.printf("%s\n", inputName(path))
		case !c.List && !inPlace:
			con.printf("%s", formatted)
		}
		switch {
		case differs && inPlace:
			return con.writeFile(ctx, path, formatted)
		case differs && c.List:
			unformatted = errReported
		}
		return nil
	})
	return cmp.Or(err, unformatted)
}
