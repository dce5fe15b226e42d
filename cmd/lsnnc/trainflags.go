package main

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train"
)

// trainFlags are shared by train and crossval.
type trainFlags struct {
	Method   train.Method `group:"Training" default:"fit" placeholder:"M" help:"fit (the default), boost, metric, eliminate, hyperbox, merge, fuzzy or rotated."`
	Seed     uint64       `group:"Training" placeholder:"N" help:"Starts the random choices."`
	Reject   bool         `group:"Training" help:"Answer \"unknown\" for rows unlike the training data."`
	Rules    string       `group:"Training" placeholder:"FILE" help:"Copy this file's rule blocks into the net."`
	StandIns bool         `group:"Training" help:"Answer a row however many of its inputs are missing."`
	Require  []string     `group:"Training" placeholder:"COLUMN" help:"Inputs without which a row gets no answer."`

	MaxBytes    *int        `group:"For fit, boost and metric" placeholder:"N" help:"A budget for all the net's tables."`
	ClassWeight classWeight `group:"For fit, boost and metric" placeholder:"W" help:"Move the decision toward some classes: balanced, or CLASS=WEIGHT,..."`

	MaxDendrites *int     `group:"For fit and boost" placeholder:"N" help:"Make a scorecard of at most N dendrites over the inputs themselves."`
	Monotone     []string `group:"For fit and boost" sep:"none" placeholder:"CLASS:+INPUT,-INPUT" help:"The class's probability never falls as a + input rises, and never rises with a - input."`

	Positive string `group:"For the published methods" placeholder:"CLASS" help:"Train one neuron, for this class against the rest."`
	Alpha    alphas `group:"For the published methods" placeholder:"A" help:"The share of the gap to another class that a region takes: from 0 to below 0.5, and 0.49 by default. N=0.49,E=0.2 sets it for each kind of neuron, and CLASS:A for one class."`
	Fuzzy    bool   `group:"For the published methods" help:"Give the faces slopes, and the net memberships."`
	Metric   string `group:"For the published methods" placeholder:"dinf|d1" help:"How merged regions reach out from their cores: as boxes (the default) or as L1 polytopes."`
	Scale    bool   `group:"For the published methods" help:"Standardise the inputs inside the net."`

	tableFlags
}

// trainOptions returns the library's options, once it has checked them.
func (f *trainFlags) trainOptions() (train.Options, error) {
	maxBytes, bytesErr := nonZero("--max-bytes", f.MaxBytes)
	maxDendrites, dendritesErr := nonZero("--max-dendrites", f.MaxDendrites)
	options := train.Options{
		Method: f.Method, Seed: f.Seed, Reject: f.Reject, StandIns: f.StandIns, Require: f.Require,
		MaxBytes: maxBytes, MaxDendrites: maxDendrites, ClassWeight: train.ClassWeight(f.ClassWeight),
		Positive: f.Positive, AlphaFor: f.Alpha.list, Fuzzy: f.Fuzzy, Metric: f.Metric, Scale: f.Scale,
	}
	for _, text := range f.Monotone {
		constraints, err := ir.ParseMonotone(text)
		if err != nil {
			return options, fmt.Errorf("--monotone: %w", err)
		}
		options.Monotone = append(options.Monotone, constraints...)
	}
	return options, cmp.Or(bytesErr, dendritesErr, options.Validate())
}

// typedFlags writes out a command's flags that are not at their defaults, but for the named ones,
// always in the same order and spelling.
func typedFlags(parsed *kong.Context, except ...string) string {
	var words []string
	for _, flag := range parsed.Selected().Flags {
		if flag.Target.IsZero() || flag.HasDefault && flag.Default == fmt.Sprint(flag.Target) || slices.Contains(except, flag.Name) {
			continue
		}
		switch value := reflect.Indirect(flag.Target).Interface().(type) {
		case bool:
			words = append(words, option.Set(option.Name(flag.Name), value).Flag())
		case []string:
			for _, item := range value {
				words = append(words, option.Set(option.Name(flag.Name), item).Flag())
			}
		default:
			words = append(words, option.Set(option.Name(flag.Name), fmt.Sprint(value)).Flag())
		}
	}
	return strings.Join(words, " ")
}

// nonZero refuses a 0 that the library would take to mean that the flag was not given.
func nonZero[T int | float64](name string, flag *T) (T, error) {
	switch {
	case flag == nil:
		return 0, nil
	case *flag == 0:
		return 0, fmt.Errorf("%s cannot be 0", name)
	}
	return *flag, nil
}

type alphas struct{ list []train.Alpha }

func (a *alphas) UnmarshalText(text []byte) error {
	more, err := train.ParseAlphas(string(text))
	a.list = append(a.list, more...)
	return err
}

func (a alphas) String() string {
	words := make([]string, len(a.list))
	for i, alpha := range a.list {
		words[i] = alpha.String()
	}
	return strings.Join(words, ",")
}

type classWeight train.ClassWeight

func (w classWeight) String() string {
	var words []string
	for _, class := range slices.Sorted(maps.Keys(w.ByClass)) {
		words = append(words, fmt.Sprintf("%s=%v", class, w.ByClass[class]))
	}
	return cmp.Or(strings.Join(words, ","), "balanced")
}

// UnmarshalText reads "balanced" or a list such as "fraud=10,ok=1". A label may hold = and commas.
func (w *classWeight) UnmarshalText(text []byte) error {
	if strings.EqualFold(string(text), "balanced") {
		w.Balanced = true
		return nil
	}
	if w.ByClass == nil {
		w.ByClass = map[string]float64{}
	}
	pending := ""
	for piece := range strings.SplitSeq(string(text), ",") {
		pending += piece
		at := strings.LastIndex(pending, "=")
		weight, err := strconv.ParseFloat(strings.TrimSpace(pending[at+1:]), 64)
		if at < 0 || err != nil {
			pending += ","
			continue
		}
		class := strings.TrimSpace(pending[:at])
		if _, twice := w.ByClass[class]; twice {
			return fmt.Errorf("%q has two weights", class)
		}
		w.ByClass[class], pending = weight, ""
	}
	if pending != "" {
		return fmt.Errorf("expected balanced, or weights such as fraud=10,ok=1, not %q", text)
	}
	return nil
}
