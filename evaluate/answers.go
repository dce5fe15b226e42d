package evaluate

import (
	"math"
	"slices"
	"strconv"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/runtime"
)

// An answer is all that a report needs to know of what a net did with a row.
type answer struct {
	class int
	rule  int // the one that gave the class; no index of a rule if none did

	// support has each neuron's probability or, in a net without them, its lead over the best of the
	// others.
	support []float64
}

// answers are those to a batch of rows. A copy that has computed none has memory of its own.
type answers struct {
	net, ruleNet   *runtime.Net
	classes, rules []int
	support        []float64
}

func newAnswers(net *runtime.Net) (a answers, err error) {
	a.net = net
	if len(net.Definition().Rules) > 0 {
		a.ruleNet, err = runtime.New(rulesAlone(net.Definition()))
	}
	return a, err
}

// rulesAlone returns a net that answers 1+i where rule i is the first to apply, and else 0.
func rulesAlone(net *ir.Net) *ir.Net {
	alone := &ir.Net{
		Inputs: net.Inputs, Sentinels: net.Sentinels, MaxMissing: net.MaxMissing, Defs: net.Defs,
		Rules: slices.Clone(net.Rules), Otherwise: new(""),
	}
	for i := range alone.Rules {
		alone.Rules[i].Class = 1 + i
		alone.RuleClasses = append(alone.RuleClasses, strconv.Itoa(i))
	}
	return alone
}

func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }

func (a *answers) compute(values []float64) {
	width, neurons := a.net.NumInputs(), a.net.NumNeurons()
	count := len(values) / width
	a.classes, a.rules, a.support = resized(a.classes, count), resized(a.rules, count), resized(a.support, count*neurons)
	a.net.ClassifyBatch(values, a.classes)
	if a.ruleNet != nil {
		a.ruleNet.ClassifyBatch(values, a.rules)
	}
	for r := 0; r < count && neurons > 0; r++ {
		row, support := values[r*width:][:width], a.support[r*neurons:][:neurons]
		if a.net.HasProbabilities() {
			a.net.Probabilities(row, support)
		} else if a.net.Scores(row, support); neurons > 1 {
			toLeads(support)
		}
	}
}

func (a *answers) at(row int) answer {
	neurons := a.net.NumNeurons()
	return answer{a.classes[row], a.rules[row] - 1, a.support[row*neurons:][:neurons]}
}

// toLeads takes from each score the best of the others.
func toLeads(scores []float64) {
	first, second := math.Inf(-1), math.Inf(-1)
	for _, score := range scores {
		first, second = max(first, score), max(second, min(first, score))
	}
	for j, score := range scores {
		if score == first {
			scores[j] -= second
		} else {
			scores[j] -= first
		}
	}
}
