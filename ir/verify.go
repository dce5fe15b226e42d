package ir

import (
	"errors"
	"fmt"
	"math"
)

// A Fault is a broken invariant of a net, at the place in its file if there is one.
type Fault struct {
	Pos     Pos
	Message string
}

func (f Fault) Error() string { return f.Message }

// Verify returns the net's [Net.Faults] as one error, or nil. All else assumes a net that passes.
func (n *Net) Verify() error {
	var errs []error
	for _, fault := range n.Faults() {
		errs = append(errs, fault)
	}
	return errors.Join(errs...)
}

// Faults lists the invariants that the net breaks. One that is sound in every other way is also
// checked for values that could overflow on a valid row.
func (n *Net) Faults() []Fault {
	v := verifier{net: n}
	v.inputs()
	if len(v.faults) == 0 {
		v.defs()
		v.classes()
		v.readouts()
	}
	if len(v.faults) == 0 {
		v.overflow()
	}
	return v.faults
}

type verifier struct {
	net    *Net
	faults []Fault
}

// require records a fault unless ok, which it returns.
func (v *verifier) require(ok bool, pos Pos, message string) bool {
	if !ok {
		v.faults = append(v.faults, Fault{pos, message})
	}
	return ok
}

func (v *verifier) distinct(what string, names []string) {
	seen := make(map[string]bool, len(names))
	for _, name := range names {
		if seen[name] {
			v.require(false, Pos{}, fmt.Sprintf("%s %q appears twice", what, name))
		}
		seen[name] = true
	}
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

func (v *verifier) inputs() {
	n := v.net
	v.require(len(n.Inputs) >= 1 && len(n.Inputs) <= MaxInputs, Pos{}, fmt.Sprintf("a net has 1 to %d inputs", MaxInputs))
	var names []string
	for i, in := range n.Inputs {
		names = append(names, in.Name)
		v.require(i < len(n.Defs) && n.Defs[i].Expr == Expr(Read(i)), Pos{}, "the definitions must start with the inputs")
		if in.Categorical() {
			v.require(len(in.Categories) <= MaxCategories, Pos{}, fmt.Sprintf("an input has at most %d categories", MaxCategories))
			v.distinct("category", append([]string{in.Category(0)}, in.Categories...))
		}
		v.require(in.Spread >= 0 && in.Spread <= MaxMagnitude, Pos{}, "a spread must be positive and at most 1e100")
		v.require(in.Spread == 0 || !in.Categorical(), Pos{}, "a categorical input has no spread")
		v.require(in.Other == "" || in.Categorical(), Pos{}, "a numeric input has no categories")
		if in.Range != nil {
			v.require(!in.Categorical(), Pos{}, "a categorical input has no range")
			v.interval(*in.Range, Pos{})
			v.bounded([]float64{in.Range.Lo, in.Range.Hi}, Pos{})
		}
		if in.StandIn != nil {
			v.require(math.Abs(*in.StandIn) <= MaxMagnitude, Pos{}, "a stand-in must lie within ±1e100")
			v.require(!in.Categorical() || *in.StandIn == float64(in.Code(*in.StandIn)), Pos{}, "the stand-in is not a category")
		}
	}
	v.bounded(n.Sentinels, Pos{})
	v.require(n.MaxMissing == nil || *n.MaxMissing >= 0, Pos{}, "the limit on gaps may not be negative")
	v.arrays(n.Arrays, names)
	for _, array := range n.Arrays {
		names = append(names, array.Name)
	}
	for _, def := range n.Defs {
		if def.Name != "" {
			names = append(names, def.Name)
		}
	}
	v.distinct("the name", names)
}

func (v *verifier) arrays(arrays []Array, names []string) {
	end := 0
	for _, array := range arrays {
		ok := array.First >= end && array.Len > 0 && array.First+array.Len <= len(names)
		for i := 0; ok && i < array.Len; i++ {
			ok = names[array.First+i] == ElementName(array.Name, i)
		}
		v.require(ok, Pos{}, fmt.Sprintf("array %q does not match its elements", array.Name))
		end = array.First + array.Len
	}
}

func (v *verifier) interval(i Interval, pos Pos) {
	v.require(i.Lo <= i.Hi && !math.IsInf(i.Lo, 1) && !math.IsInf(i.Hi, -1), pos, "an interval must run from low to high")
}

func (v *verifier) readouts() {
	n := v.net
	if s := n.Softmax; s != nil {
		v.require(s.Scale > 0 && finite(s.Scale), Pos{}, "the scale of probabilities must be positive")
		v.require(len(s.Offsets) == 0 || len(s.Offsets) == len(n.Neurons), Pos{}, "probabilities need an offset for each neuron")
		v.bounded(s.Offsets, Pos{})
	}
	if m := n.Membership; m != nil {
		v.require(m.Lo < m.Hi && finite(m.Hi-m.Lo), Pos{}, "membership needs a finite interval of some width")
	}
	v.require(len(n.Neurons) > 0 || n.Softmax == nil && n.Membership == nil && n.Memory == nil, Pos{},
		"a net without neurons has no probabilities, memberships or outputs")
	if t := n.Table; t != nil {
		v.require(t.Decimal == 0 || t.Decimal == '.' || t.Decimal == ',', Pos{}, "the decimal mark is a point or a comma")
		for _, column := range append([]Column{t.Label}, t.Ignored...) {
			v.require(column.Index >= 0, Pos{}, "a column's place may not be negative")
		}
	}
	outputs := 0
	if m := n.Memory; m != nil {
		outputs = len(m.Outputs)
		v.require(outputs >= 1 && outputs <= MaxInputs, Pos{}, fmt.Sprintf("a memory has 1 to %d outputs", MaxInputs))
		v.distinct("output", m.Outputs)
		v.arrays(m.Arrays, m.Outputs)
		v.image(m.KeyImage, len(n.Inputs))
		v.image(m.ValueImage, outputs)
	}
	for i := range n.Neurons {
		v.require(len(n.Neurons[i].Recall) == outputs, n.Neurons[i].Pos, "a neuron recalls one value for each output")
		v.bounded(n.Neurons[i].Recall, n.Neurons[i].Pos)
	}
}

func (v *verifier) bounded(values []float64, pos Pos) {
	for _, x := range values {
		if !v.require(math.Abs(x) <= MaxMagnitude, pos, "a value must lie within ±1e100") {
			return
		}
	}
}

func (v *verifier) image(im *Image, values int) {
	if im == nil {
		return
	}
	sides := min(im.Width, im.Height, im.Channels) >= 1 && max(im.Width, im.Height) <= values && im.Channels <= 4
	v.require(sides && int64(im.Width)*int64(im.Height)*int64(im.Channels) == int64(values), Pos{},
		fmt.Sprintf("the image must have %d values, in 1 to 4 channels", values))
}
