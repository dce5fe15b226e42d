package boost

import "slices"

// Monotone asks that the probability of a class never falls as a numeric input rises or, with
// Falls, that it never rises.
type Monotone struct {
	Class, Input int
	Falls        bool
}

// A direction says which ways a score may move as an input rises.
type direction uint8

const (
	neverFalls direction = 1 << iota
	neverRises
)

// directions holds a direction for each constrained input, by class.
type directions map[int][]direction

// newDirections lets a constrained class's score move only the given way, and all others only the
// other way. Where two constraints then meet, a score cannot read the input.
func newDirections(constraints []Monotone, classes int) directions {
	if len(constraints) == 0 {
		return nil
	}
	ds := directions{}
	for _, m := range constraints {
		if ds[m.Input] == nil {
			ds[m.Input] = make([]direction, classes)
		}
		for class := range classes {
			if (class == m.Class) == m.Falls {
				ds[m.Input][class] |= neverRises
			} else {
				ds[m.Input][class] |= neverFalls
			}
		}
	}
	return ds
}

func (ds directions) of(f *feature, class int) direction {
	if byClass := ds[f.input()]; byClass != nil {
		return byClass[class]
	}
	return 0
}

// sign returns the sign that the weight of a box, with any further tests, needs for the dendrite to be monotone by itself, or 0 if
// it is free. It reports false if neither sign will do.
func (s *student) sign(class int, b box, further ...test) (sign float64, possible bool) {
	var positive, negative bool
	if s.directions == nil {
		return 0, true
	}
	for _, t := range append(gather(s.catalogue.tests, b.tests()), further...) {
		direction := s.directions.of(s.columns[t.column].feature, class)
		if direction == 0 || s.catalogue.cut(t) == 0 {
			continue
		}
		above := !t.bins.has(1)
		if direction&neverFalls != 0 {
			positive, negative = positive || above, negative || !above
		}
		if direction&neverRises != 0 {
			positive, negative = positive || !above, negative || above
		}
	}
	switch {
	case positive:
		return 1, !negative
	case negative:
		return -1, true
	}
	return 0, true
}

func (s *student) hasWrongSign() bool {
	return slices.ContainsFunc(s.neurons, func(n *neuron) bool {
		return slices.ContainsFunc(n.dendrites, func(d dendrite) bool { return d.weight*d.sign < 0 })
	})
}
