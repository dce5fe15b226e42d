package train

import (
	"cmp"
	"context"
	"slices"

	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/lsnnc/lsnnc/train/internal/eliminate"
	"github.com/lsnnc/lsnnc/train/internal/hyperbox"
	"github.com/lsnnc/lsnnc/train/internal/merge"
	"github.com/lsnnc/lsnnc/train/internal/rotated"
)

// A Method is a way to train a net.
type Method string

// Fit is the default. Those from Eliminate on are published, in the paper and the slides, and
// classify every training row correctly.
const (
	Fit       Method = "fit"       // the best on held-out rows of Boost, Metric and their mix
	Boost     Method = "boost"     // neurons that add up weighted tests of the inputs
	Metric    Method = "metric"    // gradient descent on a few boxes in a learned space
	Eliminate Method = "eliminate" // the paper's S0–S7, with boxes and star polytopes
	Hyperbox  Method = "hyperbox"  // elimination with boxes alone
	Merge     Method = "merge"     // unions of boxes, which no two classes share
	Fuzzy     Method = "fuzzy"     // merged boxes with sloped sides, which give memberships
	Rotated   Method = "rotated"   // elimination with a basis for each dendrite
)

// A method prepares the job's table as it needs, declares the job's net, and adds neurons to it.
type method struct {
	name    Method
	run     func(context.Context, *job) error
	options []option.Name // those that it uses, of [Options.specific]
}

var (
	learnedOptions   = []option.Name{"MaxBytes", "ClassWeight"}
	summingOptions   = append([]option.Name{"MaxDendrites", "Monotone"}, learnedOptions...)
	publishedOptions = []option.Name{"Positive", "Alpha", "Scale", "Fuzzy"}
	mergeOptions     = append([]option.Name{"Metric"}, publishedOptions...)
)

var methods = []method{
	{Fit, learned(runFit), summingOptions},
	{Boost, learned(runBoost), summingOptions},
	{Metric, learned(runMetric), learnedOptions},
	{Eliminate, published(eliminate.Train), publishedOptions},
	{Hyperbox, published(hyperbox.Train), publishedOptions},
	{Merge, published(merge.Train), mergeOptions},
	{Fuzzy, published(merge.Train), mergeOptions},
	{Rotated, published(rotated.Train), publishedOptions},
}

// Methods lists every method, the default first.
func Methods() []Method {
	names := make([]Method, len(methods))
	for i, m := range methods {
		names[i] = m.name
	}
	return names
}

// PublishedMethods lists the methods of the paper and the slides.
func PublishedMethods() []Method { return methodsWith("Alpha") }

func methodsWith(name option.Name) (names []Method) {
	for _, m := range methods {
		if slices.Contains(m.options, name) {
			names = append(names, m.name)
		}
	}
	return names
}

func (o Options) method() (m method, known bool) {
	i := slices.Index(Methods(), cmp.Or(o.Method, Fit))
	if i < 0 {
		return method{}, false
	}
	return methods[i], true
}
