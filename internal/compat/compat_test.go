package compat

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/lsnnc/lsnnc/ir"
)

func TestChangesOfNamesAndScores(t *testing.T) {
	old := &ir.Net{Inputs: []ir.Input{{Name: "size (cm)"}}, Neurons: []ir.Neuron{{Block: ir.Block{Name: "a"}}}, Otherwise: new("b")}
	next := &ir.Net{Inputs: []ir.Input{{Name: "size (cm)", Alias: "Width"}}, Neurons: append(old.Neurons, ir.Neuron{Block: ir.Block{Name: "b"}})}
	assert.Equal(t, []string{
		`changed Go name: Size to Width`,
		`the number of scores changed from 1 to 2`,
		`the answer where no neuron fires changed from "b" to the best one's`,
	}, Changes(old, next))
}

func TestChanges(t *testing.T) {
	old := &ir.Net{RuleClasses: []string{"no", "yes"}, Inputs: []ir.Input{
		{Name: "age", StandIn: new(40.0)}, {Name: "zip"}, {Name: "home", Categories: []string{"own", "rent"}}, {Name: "debt", StandIn: new(0.0)}, {Name: "gone"},
	}}
	next := &ir.Net{RuleClasses: []string{"maybe", "no", "yes"}, Sentinels: []float64{-999}, MaxMissing: new(2), Softmax: &ir.Softmax{}, Inputs: []ir.Input{
		{Name: "age", StandIn: new(41.0)}, {Name: "zip", Categories: []string{"01"}},
		{Name: "home", Categories: []string{"own", "boat"}, StandIn: new(0.0)}, {Name: "income"}, {Name: "debt"},
	}}
	assert.Empty(t, Changes(next, next))
	assert.Equal(t, []string{
		`new input: "income" (place 3)`,
		`removed input: "gone"`,
		`moved input: "debt" (place 3 to 4)`,
		`"zip" held numbers, and now holds categories`,
		`new category of "home": "boat" (code 2)`,
		`removed category of "home": "rent"`,
		`new class: "maybe" (code 0)`,
		`moved classes: "no" (code 0 to 1), "yes" (code 1 to 2)`,
		`may now be missing: "home"`,
		`may no longer be missing: "debt"`,
		`changed stand-in: "age" from 40 to 41`,
		`the numbers that mean a gap changed from none to [-999]`,
		`the limit on gaps in a row changed from none to 2`,
		`probabilities are now given`,
	}, Changes(old, next))
}
