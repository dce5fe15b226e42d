package train

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

// DefaultAlpha is the α of the paper's experiments.
const DefaultAlpha = 0.49

// An Alpha sets the paper's α for one class, one kind of neuron, or both. The most specific counts,
// and a class is more specific than a kind.
type Alpha struct {
	Class string // empty for every class
	Kind  string // "N" for the faces of boxes, "E" for those of L1 polytopes, or empty for both
	Value float64
}

// String returns the setting as [ParseAlphas] reads it.
func (a Alpha) String() string {
	text := strconv.FormatFloat(a.Value, 'g', -1, 64)
	if a.Kind != "" {
		text = a.Kind + "=" + text
	}
	if a.Class != "" {
		text = a.Class + ":" + text
	}
	return text
}

// ParseAlphas reads a list such as "0.3", "N=0.49,E=0.2" or "setosa:N=0.1,E=0". A class holds for
// the rest of the list, or up to the next.
func ParseAlphas(text string) (alphas []Alpha, err error) {
	var class, pending string // a class may hold commas
	for piece := range strings.SplitSeq(text, ",") {
		pending += piece
		a, setting := Alpha{Class: class}, pending
		if at := strings.LastIndex(pending, ":"); at >= 0 {
			a.Class, setting = strings.TrimSpace(pending[:at]), pending[at+1:]
		}
		if kind, value, found := strings.Cut(setting, "="); found {
			a.Kind, setting = strings.ToUpper(strings.TrimSpace(kind)), value
		}
		if a.Value, err = strconv.ParseFloat(strings.TrimSpace(setting), 64); err != nil || !slices.Contains([]string{"", "N", "E"}, a.Kind) {
			pending += ","
			continue
		}
		alphas, class, pending = append(alphas, a), a.Class, ""
	}
	if pending != "" {
		return nil, fmt.Errorf("expected a number, N=0.49,E=0.2 for the kinds of neuron, or either after CLASS: for one class, not %q", text)
	}
	return alphas, nil
}

const alphaOption option.Name = "Alpha"

func (o Options) alphas() []Alpha {
	if o.Alpha == nil {
		return o.AlphaFor
	}
	return append([]Alpha{{Value: *o.Alpha}}, o.AlphaFor...)
}

func (o Options) validateAlphas() error {
	var errs []error
	used := map[string]bool{"": true, "N": !o.mergesInD1(), "E": o.Method == Eliminate || o.mergesInD1()}
	all := o.alphas()
	for i, a := range all {
		switch {
		case !(a.Value >= 0 && a.Value < 0.5):
			errs = append(errs, option.Errorf("%v must be at least 0 and below 0.5, not %v", alphaOption, a.Value))
		case slices.ContainsFunc(all[:i], func(b Alpha) bool { return a.Class == b.Class && a.Kind == b.Kind }):
			errs = append(errs, option.Errorf("%v sets the same α again", option.Set(alphaOption, a.String())))
		case !used[a.Kind] && !slices.ContainsFunc(all, func(b Alpha) bool { return a.Class == b.Class && b.Kind != "" && used[b.Kind] }):
			errs = append(errs, option.Errorf("%v has no effect: this method grows no %s neurons", option.Set(alphaOption, a.String()), a.Kind))
		}
	}
	return errors.Join(errs...)
}

func (o Options) mergesInD1() bool { return o.Metric == "d1" }

// alphaOf resolves the settings for one class.
func (o Options) alphaOf(class string) problem.Alpha {
	of := func(kind string) float64 {
		value := DefaultAlpha
		for _, scope := range [][2]string{{"", ""}, {"", kind}, {class, ""}, {class, kind}} {
			for _, a := range o.alphas() {
				if scope == [2]string{a.Class, a.Kind} {
					value = a.Value
				}
			}
		}
		return value
	}
	return problem.Alpha{N: of("N"), E: of("E")}
}
