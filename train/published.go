package train

import (
	"context"
	"errors"
	"slices"

	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

// maxSynapses stops a published method before its net exhausts the memory.
const maxSynapses = 10_000_000

// A publishedMethod learns from rows of plain numbers, of which no two are equal.
type publishedMethod func(context.Context, *problem.Problem, problem.Settings) error

func published(learn publishedMethod) func(context.Context, *job) error {
	return func(ctx context.Context, j *job) error { return j.runPublished(ctx, learn) }
}

func (j *job) runPublished(ctx context.Context, learn publishedMethod) error {
	for _, a := range j.AlphaFor {
		if a.Class != "" && !slices.Contains(j.table.Classes, a.Class) {
			return option.Errorf("%v names the class %q, but the classes are %s", alphaOption, a.Class, list(j.table.Classes, 12))
		}
	}
	j.declare()
	p := problem.New(j.net, j.table, j.reads)
	if j.Positive != "" {
		rest := restName(j.table.Classes, j.Positive)
		p.OneAgainstRest(j.Positive, rest)
		p.Net.Otherwise = &rest
	}
	if !j.Reject {
		p.DropUnseenCategories()
	}
	if j.Scale {
		p.Standardise()
	}
	j.noteConflicts(p.Classes, p.Deduplicate())
	for _, class := range p.DropEmptyClasses() {
		if j.Positive == "" {
			j.notef("the class %q has no neuron: each of its rows equals a row that keeps another label", class)
		} else if class == j.Positive {
			return option.Errorf("each row of the class %q equals more rows of other classes, so %v has nothing to learn", class, option.Name("Positive"))
		}
	}
	settings := problem.Settings{
		Neurons: len(p.Classes), Fuzzy: j.Fuzzy || j.Method == Fuzzy, D1: j.mergesInD1(), Seed: j.Seed,
		MaxSynapses: maxSynapses, Progress: j.Progress, Notef: j.notef,
	}
	if j.Positive != "" {
		settings.Neurons = 1
	}
	for _, class := range p.Classes[:settings.Neurons] {
		settings.Alphas = append(settings.Alphas, j.alphaOf(class))
	}
	err := problem.ErrTooLarge
	if settings.Neurons <= maxSynapses/len(p.Features) { // each takes a synapse for every feature, at least
		err = learn(ctx, p, settings)
	}
	if errors.Is(err, problem.ErrTooLarge) {
		return option.Errorf("%w, of over %d million synapses; %v makes a small one", err, maxSynapses/1_000_000, option.Set("Method", Fit))
	}
	return err
}

// restName is the answer for all but the positive class: the other class, if there is just one.
func restName(classes []string, positive string) string {
	if len(classes) == 2 {
		return classes[1-slices.Index(classes, positive)]
	}
	return freeName("other", []string{positive})
}

func (j *job) noteConflicts(classes []string, conflicts []problem.Conflict) {
	const listed = 10
	overruled := 0
	for i, conflict := range conflicts {
		overruled += conflict.Overruled
		if i < listed {
			j.notef("conflicting duplicates: %s have the same inputs but different labels; the net answers %q",
				places(j.table, conflict.Rows...), classes[conflict.Kept])
		}
	}
	if len(conflicts) > listed {
		j.notef("%d more sets of conflicting duplicates keep their commonest label; in all, %d rows get another label than their own",
			len(conflicts)-listed, overruled)
	}
}
