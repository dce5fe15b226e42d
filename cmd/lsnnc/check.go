package main

type checkCommand struct {
	Nets []string `arg:"" name:"net" help:"The .lnn files."`
}

func (*checkCommand) Help() string {
	return `Lists every error in each file, and fails if there is one.

Example:

	lsnnc check parity.lnn triangle.lnn`
}

func (c *checkCommand) Run(con *console) error {
	return con.forEach(c.Nets, func(path string) error {
		if _, err := con.loadNet(path); err != nil {
			return err
		}
		con.printf("%s: ok\n", inputName(path))
		return nil
	})
}
