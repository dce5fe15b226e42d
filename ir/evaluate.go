package ir

import (
	"fmt"
	"math"
	"slices"
)

// Evaluate returns the net's answer for a row, as an index into [Net.Classes], and each neuron's
// score. An invalid row gives [Invalid] and NaN scores.
//
// This is the definition of what a net computes, written to be read. Package runtime is the fast way.
func (n *Net) Evaluate(row []float64) (class int, scores []float64) {
	scores = make([]float64, len(n.Neurons))
	sources, valid := n.Sources(row)
	if !valid {
		for j := range scores {
			scores[j] = math.NaN()
		}
		return Invalid, scores
	}
	for j := range n.Neurons {
		scores[j] = n.Neurons[j].Value(sources)
		if scores[j] > scores[class] {
			class = j
		}
	}
	for i := range n.Rules {
		if n.Rules[i].Value(sources) >= 0 {
			return n.Rules[i].Class, scores
		}
	}
	if n.Otherwise != nil && (len(scores) == 0 || scores[class] < 0) {
		return n.OtherwiseClass(), scores
	}
	return class, scores
}

// Value is what the block is worth, given the result of [Net.Sources].
func (b *Block) Value(sources []float64) float64 {
	var value float64
	switch b.Join {
	case Min:
		value = b.fold(sources, math.Inf(1), math.Min)
	case Max:
		value = b.fold(sources, math.Inf(-1), math.Max)
	case Sum:
		value = b.sum(sources)
	default:
		panic(fmt.Sprintf("ir: unknown join %d", b.Join))
	}
	if b.Inhibitory {
		return -value
	}
	return value
}

func (b *Block) fold(sources []float64, value float64, join func(x, y float64) float64) float64 {
	for i := range b.Synapses {
		value = join(value, b.Synapses[i].Value(sources[b.Synapses[i].Source]))
	}
	for i := range b.Blocks {
		value = join(value, b.Blocks[i].Value(sources))
	}
	return value
}

// sum adds the whole numbers, which is exact in any order, and then the other dendrites in order.
func (b *Block) sum(sources []float64) float64 {
	points := int64(b.Weight)
	for i := range b.Blocks {
		if d := &b.Blocks[i]; d.Adds && d.Value(sources) >= 0 {
			points += int64(d.Weight)
		}
	}
	value := float64(points)
	for i := range b.Blocks {
		if d := &b.Blocks[i]; !d.Adds {
			value += d.Value(sources)
		}
	}
	return value
}

// IsMissing reports whether the value v of input i is a gap: NaN, or one of the net's sentinels.
func (n *Net) IsMissing(i int, v float64) bool {
	return math.IsNaN(v) || !n.Inputs[i].Categorical() && slices.Contains(n.Sentinels, v)
}

// Sources returns the value of each definition for a row, with 0 in the place of a vector, and
// reports whether the row is valid.
func (n *Net) Sources(row []float64) (sources []float64, valid bool) {
	sources = make([]float64, len(n.Defs))
	gaps := 0
	for i := range n.Inputs {
		sources[i] = row[i]
		if n.IsMissing(i, row[i]) {
			if n.Inputs[i].StandIn == nil {
				return nil, false
			}
			sources[i] = *n.Inputs[i].StandIn
			gaps++
		}
		if math.Abs(sources[i]) > MaxMagnitude {
			return nil, false
		}
	}
	if n.MaxMissing != nil && gaps > *n.MaxMissing {
		return nil, false
	}
	vectors := map[Ref][]float64{AllInputs: sources[:len(n.Inputs)]}
	for r, def := range n.Defs {
		var value float64
		switch e := def.Expr.(type) {
		case Read:
			value = sources[e]
		case Indicator:
			if n.Inputs[e.Input].Code(sources[e.Input]) == e.Code {
				value = 1
			}
		case Member:
			if slices.Contains(e.Codes, n.Inputs[e.Input].Code(sources[e.Input])) {
				value = 1
			}
		case Missing:
			if n.IsMissing(e.Input, row[e.Input]) {
				value = 1
			}
		case Linear:
			for _, term := range e.Terms {
				value += float64(term.Coefficient * sources[term.Source])
			}
			value += e.Constant
		case Signed:
			vector := vectors[e.Vector]
			for j, v := range vector {
				if e.Negates(j, len(vector)) {
					v = -v
				}
				value += v
			}
		case Metric:
			for j, v := range vectors[e.Vector] {
				if e.Norm == D1 {
					value += e.Point[j].Gap(v)
				} else {
					value = max(value, e.Point[j].Gap(v))
				}
			}
		case Curve:
			value = e.At(sources[e.Source])
		case Entry:
			value = vectors[e.Vector][e.Index]
		case Vector:
			vector := make([]float64, len(e.Entries))
			for j, entry := range e.Entries {
				vector[j] = sources[entry]
				if e.Bytes {
					vector[j] = toByte(vector[j])
				}
			}
			vectors[Ref(r)] = vector
		default:
			panic(fmt.Sprintf("ir: unknown source %T", e))
		}
		sources[r] = value
	}
	return sources, true
}

func toByte(v float64) float64 { return math.RoundToEven(min(max(v, 0), 255)) }

// Code is the category that the value v stands for.
func (in Input) Code(v float64) int {
	if v >= 1 && v <= float64(len(in.Categories)) && v == math.Trunc(v) {
		return int(v)
	}
	return 0
}
