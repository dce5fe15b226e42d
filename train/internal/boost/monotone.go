package boost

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

// sign returns the sign that a box's weight needs for the dendrite to be monotone by itself, or 0 if
// it is free. It reports false if neither sign will do.
func (s *student) sign(class int, b box) (sign float64, possible bool) {
	var positive, negative bool
	for _, id := range b.tests() {
		t := s.catalogue.tests[id]
		byClass := s.directions[s.catalogue.columns[t.column].input()]
		if byClass == nil || s.catalogue.cut(t) == 0 {
			continue
		}
		above := !t.bins.has(1)
		if byClass[class]&neverFalls != 0 {
			positive, negative = positive || above, negative || !above
		}
		if byClass[class]&neverRises != 0 {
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
