package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/internal/lower"
	"github.com/lsnnc/lsnnc/ir"
)

type infoCommand struct {
	Net  string `arg:"" help:"The .lnn file."`
	JSON bool   `help:"Print JSON."`
}

func (*infoCommand) Help() string {
	return `Counts synapses and sites as the paper does, and the bytes of the compiled net's tables.

Example:

	lsnnc info parity.lnn`
}

type netInfo struct {
	ir.Size
	TableBytes    int      `json:"table_bytes"`
	InputNames    []string `json:"input_names"`
	Classes       []string `json:"classes"`
	Otherwise     *string  `json:"otherwise,omitempty"`
	Probabilities bool     `json:"probabilities"`
	Memberships   bool     `json:"memberships"`
	Outputs       int      `json:"outputs,omitempty"` // of a memory
}

func (c *infoCommand) Run(con *console) error {
	net, err := con.loadNet(c.Net)
	if err != nil {
		return err
	}
	info := describe(net)
	if c.JSON {
		return con.printJSON(info)
	}
	line := func(applies bool, name, value string) {
		if applies {
			con.printf("%-13s  %s\n", name, value)
		}
	}
	line(true, "inputs", countAndNames(info.InputNames))
	line(true, "neurons", countAndNames(info.Classes[:info.Neurons]))
	line(info.Otherwise != nil, "otherwise", strconv.Quote(info.Classes[len(info.Classes)-1]))
	line(info.Rules > 0, "rules", strconv.Itoa(info.Rules))
	line(true, "dendrites", strconv.Itoa(info.Dendrites))
	line(true, "synapses", strconv.Itoa(info.Synapses))
	line(true, "sites", strconv.Itoa(info.Sites))
	line(true, "table bytes", strconv.Itoa(info.TableBytes))
	line(info.Probabilities, "probabilities", "yes")
	line(info.Memberships, "memberships", "yes")
	line(info.Outputs > 0, "outputs", strconv.Itoa(info.Outputs))
	return nil
}

func describe(net *ir.Net) netInfo {
	info := netInfo{
		Size: net.Size(), TableBytes: lower.TableBytes(net),
		Classes: net.Classes(), Otherwise: net.Otherwise,
		Probabilities: net.Softmax != nil, Memberships: net.Membership != nil,
	}
	for _, input := range net.Inputs {
		info.InputNames = append(info.InputNames, input.Name)
	}
	if net.Memory != nil {
		info.Outputs = len(net.Memory.Outputs)
	}
	return info
}

func countAndNames(names []string) string {
	const most = 6
	var shown []string
	for _, name := range names[:min(len(names), most)] {
		shown = append(shown, strconv.Quote(name))
	}
	if len(names) > most {
		shown = append(shown, "…")
	}
	return fmt.Sprintf("%d (%s)", len(names), strings.Join(shown, ", "))
}
