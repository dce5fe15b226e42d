package main

import (
	"fmt"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/ir/lint"
)

type checkCommand struct {
	Nets   []string `arg:"" name:"net" help:"The .lnn files: nets, or rules alone."`
	Strict bool     `help:"Fail on warnings too."`
}

func (*checkCommand) Help() string {
	return `Lists every error in each file, and fails if there is one. It also warns about what is probably
a mistake, such as a dendrite that can never fire. The names in a file of rules alone are checked
only when it joins a net, in train --rules.

Examples:

	lsnnc check parity.lnn triangle.lnn
	lsnnc check --strict xor.lnn`
}

func (c *checkCommand) Run(con *console) error {
	return con.forEach(c.Nets, func(path string) error {
		name := inputName(path)
		source, err := con.readFile(path)
		if err != nil {
			return err
		}
		net, rulesAlone, err := dsl.Check(name, source)
		if err != nil {
			return err
		}
		if net != nil {
			if warnings := lint.Check(net); len(warnings) > 0 {
				if con.notef("%v", dsl.Warnings(name, source, warnings)); c.Strict {
					return fmt.Errorf("%s has warnings, and --strict allows none", name)
				}
			}
		}
		if rulesAlone {
			con.notef("note: %s holds rules alone; train --rules checks their inputs and classes", name)
		}
		con.printf("%s: ok\n", name)
		return nil
	})
}
