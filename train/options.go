package train

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/lsnnc/lsnnc/ir"
)

// Options say how to train. The zero value trains with the default method, and setting
// an option that the method does not use is an error.
type Options struct {
	Method Method // empty for Fit
	Seed   uint64 // every method takes one, though Merge and Fuzzy make no random choice

	// Reject makes the net answer "unknown" for rows unlike its training data.
	Reject bool

	// A net answers a row with gaps unless they are over half of its inputs, and more than any training
	// row has. StandIns lifts that limit. Require names the inputs that may never be missing.
	StandIns bool
	Require  []string

	// Like, if set, is an earlier net whose interface stays: its inputs keep their places, its classes
	// and categories their codes, and new ones go last. Its rules are not copied.
	Like *ir.Net

	// Unread names inputs that the net declares but no neuron reads: those for rules to be added
	// later, and those of Like that are no longer of use, which the table need not have.
	Unread []string

	// MaxBytes, unless zero, is a budget for all the net's tables. It is for Fit, Boost and Metric.
	MaxBytes int

	// MaxDendrites, unless zero, bounds the net, which is then a scorecard over the inputs themselves.
	// It is for Fit and Boost.
	MaxDendrites int

	// Monotone are constraints that the probabilities keep exactly. They are for Fit and Boost.
	Monotone []ir.Monotone

	// ClassWeight moves the decision toward some classes. It is for Fit, Boost and Metric.
	ClassWeight ClassWeight

	// Positive, unless empty, trains one neuron for this class against all the others. It excludes
	// Reject, and is for the published methods.
	Positive string

	// Alpha is the paper's α, from 0 to below 0.5: the share of the gap to another class that a
	// region's faces take. Nil means DefaultAlpha. It is for the published methods.
	Alpha *float64

	// AlphaFor overrides Alpha for some classes or kinds of neuron.
	AlphaFor []Alpha

	// Fuzzy gives the synapses of a published method slopes, and the net memberships.
	Fuzzy bool

	// Metric is "dinf", which is the default, or "d1": how merged regions reach out from their cores.
	Metric string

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

// Validate reports the options that are out of range or do not go together. [Train] calls it; call
// it earlier to fail before reading a large file.
func (o Options) Validate() error {
	method, known := o.method()
	if !known {
		return option.Errorf("%v is not one of %s", option.Set("Method", o.Method), list(Methods(), len(methods)))
	}
	var errs []error
	refuse := func(wrong bool, format string, args ...any) {
		if wrong {
			errs = append(errs, option.Errorf(format, args...))
		}
	}
	for _, name := range o.specific() {
		refuse(!slices.Contains(method.options, name), "%v is not used by %v; it is for %s",
			name, option.Set("Method", method.name), list(methodsWith(name), len(methods)))
	}
	const classWeight option.Name = "ClassWeight"
	refuse(o.Positive != "" && o.Reject, "%v excludes %v: its one neuron already leaves the rest to another class", option.Name("Positive"), option.Name("Reject"))
	refuse(!slices.Contains([]string{"", "dinf", "d1"}, o.Metric), "%v is neither dinf nor d1", option.Set("Metric", o.Metric))
	errs = append(errs, o.validateAlphas())
	refuse(o.MaxBytes < 0, "%v must be positive, not %d", option.Name("MaxBytes"), o.MaxBytes)
	refuse(o.MaxDendrites < 0, "%v must be positive, not %d", option.Name("MaxDendrites"), o.MaxDendrites)
	refuse(o.ClassWeight.Balanced && len(o.ClassWeight.ByClass) > 0, "%v is either balanced or a weight for each class", classWeight)
	for _, class := range slices.Sorted(maps.Keys(o.ClassWeight.ByClass)) {
		weight := o.ClassWeight.ByClass[class]
		refuse(!(weight > 0) || math.IsInf(weight, 1), "%v for %q must be a positive number, not %v", classWeight, class, weight)
	}
	return errors.Join(errs...)
}

// specific returns the options that are set, of those that only some methods use.
func (o Options) specific() (names []option.Name) {
	for name, set := range map[option.Name]bool{
		"MaxBytes": o.MaxBytes != 0, "ClassWeight": o.ClassWeight.isSet(), "MaxDendrites": o.MaxDendrites != 0, "Monotone": len(o.Monotone) > 0,
		"Positive": o.Positive != "", "Alpha": len(o.alphas()) > 0, "Fuzzy": o.Fuzzy, "Metric": o.Metric != "", "Scale": o.Scale,
	} {
		if set {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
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
