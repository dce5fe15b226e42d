package plot

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

// A view is a plane through the space of inputs.
type view struct {
	x, y  axis
	third axis      // the one input that is left, if the net has three and none is held
	held  []float64 // a row with the values of the other inputs
}

// newView fills in what the options leave open, from the rows or else from the net.
func newView(net *runtime.Net, rows [][]float64, options Options) (*view, error) {
	definition := net.Definition()
	extents := dataExtents(definition, rows)
	if len(rows) == 0 {
		extents = netExtents(definition)
		rows = randomRows(net, extents)
	}
	v := &view{held: typicalRow(net, rows, extents)}
	fixed, err := v.hold(definition, options.At)
	if err != nil {
		return nil, err
	}
	pair := [2]int{noInput, noInput}
	for i, name := range [2]string{options.X, options.Y} {
		if name == "" {
			continue
		}
		if pair[i], err = findInput(definition, name); err != nil {
			return nil, err
		}
		if fixed[pair[i]] {
			return nil, fmt.Errorf("the input %q cannot be both on an axis and held", name)
		}
	}
	if options.Y != "" && pair[0] == pair[1] {
		return nil, errors.New("the two axes need different inputs")
	}
	if pair = choosePair(net, rows, v.held, pair, fixed); pair[0] == noInput && pair[1] == noInput {
		return nil, errors.New("every input is held, so none is left for an axis")
	}
	if v.x, err = newAxis(definition, pair[0], extents, options.XRange); err != nil {
		return nil, err
	}
	if v.y, err = newAxis(definition, pair[1], extents, options.YRange); err != nil {
		return nil, err
	}
	third := noInput
	if len(definition.Inputs) == 3 && len(options.At) == 0 {
		third = 0 + 1 + 2 - pair[0] - pair[1]
	}
	v.third, err = newAxis(definition, third, extents, nil)
	return v, err
}

func (v *view) hold(net *ir.Net, at map[string]string) (fixed []bool, err error) {
	fixed = make([]bool, len(net.Inputs))
	for _, name := range slices.Sorted(maps.Keys(at)) {
		i, err := findInput(net, name)
		if err != nil {
			return nil, err
		}
		fixed[i] = true
		if in := net.Inputs[i]; in.Categorical() {
			v.held[i] = float64(1 + slices.Index(in.Categories, at[name]))
			if v.held[i] == 0 && at[name] != in.Category(0) {
				return nil, fmt.Errorf("the input %q has no category %q; it has %s", name, at[name], quoted(append([]string{in.Category(0)}, in.Categories...)))
			}
		} else if v.held[i], err = strconv.ParseFloat(at[name], 64); err != nil || !(math.Abs(v.held[i]) <= ir.MaxMagnitude) {
			return nil, fmt.Errorf("the input %q takes a number within ±1e100, not %q", name, at[name])
		}
	}
	return fixed, nil
}

func quoted(names []string) string {
	return listed(len(names), 12, func(i int) string { return strconv.Quote(names[i]) })
}

// findInput matches a name exactly, or else in any letter case where that is unique.
func findInput(net *ir.Net, name string) (int, error) {
	var names []string
	var alike []int
	for i, in := range net.Inputs {
		if in.Name == name {
			return i, nil
		}
		if names = append(names, in.Name); strings.EqualFold(in.Name, name) {
			alike = append(alike, i)
		}
	}
	if len(alike) != 1 {
		return 0, fmt.Errorf("the net has no input %q; it has %s", name, quoted(names))
	}
	return alike[0], nil
}

func newAxis(net *ir.Net, input int, extents []extent, span *ir.Interval) (axis, error) {
	a := axis{input: input}
	if input != noInput {
		a.Input = net.Inputs[input]
	}
	switch {
	case a.banded() && span != nil:
		return a, errors.New("only the axis of a numeric input takes a range")
	case a.banded():
		a.span = ir.Interval{Lo: -0.5, Hi: float64(len(a.Categories)) + 0.5}
	case span == nil:
		// A net that rejects is given room to show that.
		room := 0.06
		if net.Otherwise != nil {
			room = 0.2
		}
		a.span = extents[input].padded(room)
	case !hasWidth(*span) || span.Lo < -ir.MaxMagnitude || span.Hi > ir.MaxMagnitude:
		return a, fmt.Errorf("the range of %q must run from low to high, within ±1e100", a.Name)
	default:
		a.span = *span
	}
	return a, nil
}

// thin returns at most n of the items, evenly spread.
func thin[T any](items []T, n int) []T {
	if len(items) <= n {
		return items
	}
	few := make([]T, n)
	for i := range few {
		few[i] = items[int64(i)*int64(len(items))/int64(n)]
	}
	return few
}

// cost is roughly the steps that one row takes.
func cost(net *ir.Net) int {
	steps := len(net.Defs)
	net.EachSynapse(func(*ir.Synapse) { steps++ })
	for _, def := range net.Defs {
		switch e := def.Expr.(type) {
		case ir.Linear:
			steps += len(e.Terms)
		case ir.Metric:
			steps += len(e.Point)
		case ir.Signed:
			steps += min(len(net.Inputs), ir.MaxSigned)
		}
	}
	return steps
}
