package train

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// A Method is a way to train a net.
type Method string

// Fit is the default. The others come from the paper and the slides, and classify every training
// row correctly.
const (
	Fit       Method = "fit"       // gradient descent on a few dendrites: small, fast and accurate
	Eliminate Method = "eliminate" // the paper's S0–S7, with boxes and star polytopes
	Hyperbox  Method = "hyperbox"  // elimination with boxes alone
	Merge     Method = "merge"     // unions of boxes, which no two classes share
	Fuzzy     Method = "fuzzy"     // merged boxes with sloped sides, which give memberships
	Rotated   Method = "rotated"   // elimination with a basis for each dendrite
)

// Methods lists every method, the default first.
func Methods() []Method { return []Method{Fit, Eliminate, Hyperbox, Merge, Fuzzy, Rotated} }

// DefaultAlpha is the α of the paper's experiments.
const DefaultAlpha = 0.49

// Options are the flags of lsnnc train. The zero value trains with the default method, and setting
// an option that the method does not use is an error.
type Options struct {
	Method Method // empty for Fit
	Seed   uint64 // every method takes one, though Merge and Fuzzy make no random choice

	// Reject makes the net answer "unknown" for rows unlike its training data.
	Reject bool

	// StandIns gives every input a stand-in for missing values, not only those that have gaps.
	StandIns bool

	// MaxBytes, unless zero, is a budget for all the net's tables. It is for Fit.
	MaxBytes int

	// ClassWeight moves the decision toward some classes. It is for Fit.
	ClassWeight ClassWeight

	// Positive, unless empty, trains one neuron for this class against all the others. It excludes
	// Reject, and is for the published methods.
	Positive string

	// Alpha is the paper's α, from 0 to below 0.5: the share of the gap to another class that a
	// region's faces take. Nil means DefaultAlpha. It is for the published methods.
	Alpha *float64

	// Scale standardises the inputs inside the net. It is for the published methods.
	Scale bool

	// Progress, if set, is told the share of the work that is done, from 0 to 1. Calls never overlap.
	Progress func(done float64)
}

// A ClassWeight says how much a mistake on each class costs. The zero value counts all alike.
type ClassWeight struct {
	Balanced bool               // in inverse proportion to the class's number of rows
	ByClass  map[string]float64 // by label; a class that is not listed weighs 1
}

func (w ClassWeight) isSet() bool { return w.Balanced || len(w.ByClass) > 0 }

// Validate reports the options that are out of range or do not go together, by the names of their
// flags. [Train] calls it; call it earlier to fail before reading a large file.
func (o Options) Validate() error {
	if o.Method != "" && !slices.Contains(Methods(), o.Method) {
		return fmt.Errorf("--method %q is not one of %s", o.Method, list(Methods(), len(Methods())))
	}
	var errs []error
	refuse := func(wrong bool, format string, args ...any) {
		if wrong {
			errs = append(errs, fmt.Errorf(format, args...))
		}
	}
	if o.published() {
		const format = "%s is for --method fit, and %s does not use it"
		refuse(o.MaxBytes != 0, format, "--max-bytes", o.Method)
		refuse(o.ClassWeight.isSet(), format, "--class-weight", o.Method)
	} else {
		const format = "%s is not used by --method fit, the default; it is for %s"
		others := list(Methods()[1:], len(Methods()))
		refuse(o.Positive != "", format, "--positive", others)
		refuse(o.Alpha != nil, format, "--alpha", others)
		refuse(o.Scale, format, "--scale", others)
	}
	refuse(o.Positive != "" && o.Reject, "--positive excludes --reject: its one neuron already leaves the rest to another class")
	refuse(!(o.alpha() >= 0 && o.alpha() < 0.5), "--alpha must be at least 0 and below 0.5, not %v", o.alpha())
	refuse(o.MaxBytes < 0, "--max-bytes must be positive, not %d", o.MaxBytes)
	refuse(o.ClassWeight.Balanced && len(o.ClassWeight.ByClass) > 0, "--class-weight is either balanced or a weight for each class")
	for _, class := range slices.Sorted(maps.Keys(o.ClassWeight.ByClass)) {
		weight := o.ClassWeight.ByClass[class]
		refuse(!(weight > 0) || math.IsInf(weight, 1), "--class-weight for %q must be a positive number, not %v", class, weight)
	}
	return errors.Join(errs...)
}

func (o Options) published() bool { return o.Method != "" && o.Method != Fit }

func (o Options) alpha() float64 {
	if o.Alpha == nil {
		return DefaultAlpha
	}
	return *o.Alpha
}

// list writes out at most limit items for a message.
func list[T any](items []T, limit int) string {
	words := make([]string, min(len(items), limit))
	for i := range words {
		words[i] = fmt.Sprint(items[i])
	}
	if len(items) > limit {
		return fmt.Sprintf("%s and %d more", strings.Join(words, ", "), len(items)-limit)
	}
	return strings.Join(words, ", ")
}
