package main

import (
	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/ir/lint"
)

type checkCommand struct {
	Nets []string `arg:"" name:"net" help:"The .lnn files."`
}

func (*checkCommand) Help() string {
	return `Lists every error in each file, and fails if there is one. It also warns about what is probably
a mistake, such as a dendrite that can never fire; warnings do not fail.

Example:

	lsnnc check parity.lnn triangle.lnn`
}

func (c *checkCommand) Run(con *console) error {
	return con.forEach(c.Nets, func(path string) error {
		net, source, err := con.loadSource(path)
		if err != nil {
			return err
		}
		if warnings := lint.Check(net); len(warnings) > 0 {
			con.notef("%v", dsl.Warnings(inputName(path), source, warnings))
		}
		con.printf("%s: ok\n", inputName(path))
		return nil
	})
}
