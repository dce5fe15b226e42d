package ir

import (
	"fmt"
	"strings"
)

// Monotone says that the probability of a class never falls as a numeric input rises or, with
// Decreasing, that it never rises. It compares rows that differ in that input alone, and have it.
type Monotone struct {
	Class, Input string
	Decreasing   bool
}

// String is the form that [ParseMonotone] reads.
func (m Monotone) String() string {
	if m.Decreasing {
		return m.Class + ":-" + m.Input
	}
	return m.Class + ":+" + m.Input
}

// ParseMonotone reads a class and its signed inputs, such as "approve:+income,-debt". Only a colon
// or a comma that a sign follows ends a name, so names need no quotes.
func ParseMonotone(text string) ([]Monotone, error) {
	class, rest := cutBeforeSign(text, ":")
	if rest == "" {
		return nil, fmt.Errorf("%q is not a class and its signed inputs, such as approve:+income,-debt", text)
	}
	var all []Monotone
	for rest != "" {
		m := Monotone{Class: class, Decreasing: rest[0] == '-'}
		m.Input, rest = cutBeforeSign(rest[1:], ",")
		all = append(all, m)
	}
	return all, nil
}

// cutBeforeSign cuts text at the first separator that a sign follows. The rest starts with that sign.
func cutBeforeSign(text, separator string) (name, rest string) {
	for i := range text {
		after, found := strings.CutPrefix(text[i:], separator)
		if after = strings.TrimSpace(after); found && strings.IndexAny(after, "+-") == 0 {
			return strings.TrimSpace(text[:i]), after
		}
	}
	return strings.TrimSpace(text), ""
}
