package train

import (
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/internal/plural"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

func inputIndex(inputs []ir.Input, name string) int {
	return slices.IndexFunc(inputs, func(in ir.Input) bool { return in.Name == name })
}

// dropRowsLackingRequired leaves out the rows that the net would not answer.
func (j *job) dropRowsLackingRequired() {
	var required, kept, dropped []int
	for _, name := range j.Require {
		required = append(required, inputIndex(j.table.Inputs, name))
	}
	for r := 0; r < j.table.Len() && required != nil; r++ {
		if slices.ContainsFunc(required, func(i int) bool { return math.IsNaN(j.table.Row(r)[i]) }) {
			dropped = append(dropped, r)
		} else {
			kept = append(kept, r)
		}
	}
	if dropped != nil {
		j.notef("left out %s with a gap in a required input", plural.Count(len(dropped), "row"))
		j.table = j.table.Select(kept)
	}
}

// declare makes the net, with all that it says of its inputs, and its answer for rejected rows.
func (j *job) declare() {
	net := problem.Declare(j.table)
	for _, name := range j.Require {
		net.Inputs[inputIndex(net.Inputs, name)].StandIn = nil
	}
	if limit := max(len(net.Inputs)/2, mostGaps(j.table)); !j.StandIns && limit < len(net.Inputs)-len(j.Require) {
		net.MaxMissing = &limit
	}
	net.Sentinels = j.table.Sentinels()
	if j.Like != nil {
		net.Arrays = j.Like.Arrays
	}
	if j.Reject {
		net.Otherwise = new(freeName("unknown", j.table.Classes))
		if *net.Otherwise != "unknown" {
			j.notef(`"unknown" is one of the labels, so rejected rows get the answer %q`, *net.Otherwise)
		}
	}
	j.net = net
}

// mostGaps is the most that any row has.
func mostGaps(table *dataset.Table) (most int) {
	for r := range table.Len() {
		gaps := 0
		for _, v := range table.Row(r) {
			if math.IsNaN(v) {
				gaps++
			}
		}
		most = max(most, gaps)
	}
	return most
}

// reads reports whether the neurons may read input i.
func (j *job) reads(i int) bool { return !slices.Contains(j.Unread, j.table.Inputs[i].Name) }
