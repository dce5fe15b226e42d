package main

import (
	"encoding/json"
	"math"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

// An explainedRow is a runtime.Explanation in the data's own words.
type explainedRow struct {
	Row      int              `json:"row"`
	Class    *string          `json:"class"`
	RunnerUp *string          `json:"runner_up"`
	Margin   float64          `json:"margin"`
	ByRule   bool             `json:"by_rule"`
	Dendrite string           `json:"dendrite,omitempty"`
	Line     int              `json:"line,omitempty"`
	Radius   float64          `json:"radius"`
	Inputs   []explainedInput `json:"inputs,omitempty"`
	Error    string           `json:"error,omitempty"`

	firesNone bool
	decidedAt ir.Pos
}

type explainedInput struct {
	Name    string     `json:"name"`
	Value   inputValue `json:"value"`
	Missing bool       `json:"missing,omitempty"`
	Weight  float64    `json:"weight"`
	Toward  inputValue `json:"toward"`
	Radius  float64    `json:"radius"`
}

// An inputValue is a number or a category.
type inputValue struct {
	of    *ir.Input
	value float64
}

func (v inputValue) MarshalJSON() ([]byte, error) {
	if v.of.Categorical() {
		return json.Marshal(v.of.Category(int(v.value)))
	}
	return json.Marshal(v.value)
}

func explainRow(net *runtime.Net, row []float64) explainedRow {
	e := net.Explain(row)
	if e.Class == runtime.Invalid {
		return explainedRow{}
	}
	r := explainedRow{Class: new(net.Label(e.Class)), Margin: e.Margin, ByRule: e.ByRule, Dendrite: e.Dendrite, Line: e.Line, Radius: e.Radius}
	r.firesNone, r.decidedAt = e.Class == net.NumNeurons(), ir.Pos{Line: int32(e.Line), Column: int32(e.Column)}
	if e.RunnerUp != runtime.Invalid {
		r.RunnerUp = new(net.Label(e.RunnerUp))
	}
	for _, in := range e.Inputs {
		of := &net.Definition().Inputs[in.Input]
		r.Inputs = append(r.Inputs, explainedInput{
			Name: in.Name, Value: inputValue{of, in.Value}, Missing: math.IsNaN(row[in.Input]),
			Weight: in.Weight, Toward: inputValue{of, in.Toward}, Radius: in.Radius,
		})
	}
	return r
}
