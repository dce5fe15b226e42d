package main

import (
	"encoding/json"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

// An explainedRow is a runtime.Explanation in the data's own words.
type explainedRow struct {
	Row      int                `json:"row"`
	Class    *string            `json:"class"`
	RunnerUp *string            `json:"runner_up"`
	Margin   float64            `json:"margin"`
	ByRule   bool               `json:"by_rule"`
	Rule     string             `json:"rule,omitempty"`
	Dendrite string             `json:"dendrite,omitempty"`
	Line     int                `json:"line,omitempty"`
	Radius   float64            `json:"radius"`
	For      []explainedReason  `json:"for,omitempty"`
	Against  []explainedReason  `json:"against,omitempty"`
	Inputs   []explainedInput   `json:"inputs,omitempty"`
	Sums     []explainedSum     `json:"sums,omitempty"`
	ENeurons []explainedENeuron `json:"e_neurons,omitempty"`
	Error    string             `json:"error,omitempty"`
	*explainedChange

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

type explainedReason struct {
	Text   string  `json:"text"`
	Name   string  `json:"name,omitempty"`
	Weight float64 `json:"weight"`
}

func explainedReasons(reasons []runtime.Reason) (list []explainedReason) {
	for _, reason := range reasons {
		list = append(list, explainedReason(reason))
	}
	return list
}

type explainedSum struct {
	Class     string              `json:"class"`
	Score     float64             `json:"score"`
	Base      float64             `json:"base"`
	Dendrites []explainedDendrite `json:"dendrites"`
}

type explainedDendrite struct {
	Points   float64 `json:"points"`
	Weighted bool    `json:"weighted"`
	Tests    string  `json:"tests"`
	Name     string  `json:"name,omitempty"`
	Line     int     `json:"line"`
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

func explainRow(net *runtime.Net, words *netWords, row []float64) explainedRow {
	e := net.Explain(row)
	if e.Class == runtime.Invalid {
		return explainedRow{}
	}
	r := explainedRow{Class: new(net.Label(e.Class)), Margin: e.Margin, ByRule: e.ByRule, Rule: e.Rule, Dendrite: e.Dendrite, Line: e.Line, Radius: e.Radius}
	r.firesNone, r.decidedAt = firesNone(net, row, e.Class), position(e.Line, e.Column)
	r.For, r.Against = explainedReasons(e.For), explainedReasons(e.Against)
	shown := []ir.Pos{r.decidedAt}
	for _, sum := range e.Sums {
		explained := explainedSum{Class: net.Label(sum.Class), Score: sum.Score, Base: sum.Base, Dendrites: []explainedDendrite{}}
		for _, d := range sum.Dendrites {
			explained.Dendrites = append(explained.Dendrites, explainedDendrite{d.Points, d.Weighted, d.Tests, d.Name, d.Line})
			shown = append(shown, position(d.Line, d.Column))
		}
		r.Sums = append(r.Sums, explained)
	}
	r.ENeurons = words.eNeurons(shown, row)
	if e.RunnerUp != runtime.Invalid {
		r.RunnerUp = new(net.Label(e.RunnerUp))
	}
	for _, in := range e.Inputs {
		of := &net.Definition().Inputs[in.Input]
		r.Inputs = append(r.Inputs, explainedInput{
			Name: in.Name, Value: inputValue{of, in.Value}, Missing: net.Definition().IsMissing(in.Input, row[in.Input]),
			Weight: in.Weight, Toward: inputValue{of, in.Toward}, Radius: in.Radius,
		})
	}
	return r
}

func position(line, column int) ir.Pos { return ir.Pos{Line: int32(line), Column: int32(column)} }

// firesNone reports whether the class is the otherwise class, and has no neuron that fires.
func firesNone(net *runtime.Net, row []float64, class int) bool {
	if class != net.Definition().OtherwiseClass() {
		return false
	}
	scores := make([]float64, net.NumNeurons())
	net.Scores(row, scores)
	return class == len(scores) || scores[class] < 0
}
