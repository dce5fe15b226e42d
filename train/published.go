package train

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/train/internal/eliminate"
	"github.com/lsnnc/lsnnc/train/internal/fuzzy"
	"github.com/lsnnc/lsnnc/train/internal/hyperbox"
	"github.com/lsnnc/lsnnc/train/internal/merge"
	"github.com/lsnnc/lsnnc/train/internal/problem"
	"github.com/lsnnc/lsnnc/train/internal/rotated"
)

var publishedMethods = map[Method]func(context.Context, *problem.Problem, problem.Settings) error{
	Eliminate: eliminate.Train,
	Hyperbox:  hyperbox.Train,
	Merge:     merge.Train,
	Fuzzy:     fuzzy.Train,
	Rotated:   rotated.Train,
}

// maxSynapses stops a published method before its net exhausts the memory.
const maxSynapses = 10_000_000

// runPublished runs one of the published methods, on rows of which no two are equal.
func (r *Result) runPublished(ctx context.Context, table *dataset.Table, p *problem.Problem, o Options) error {
	if o.Positive != "" {
		rest := restName(table.Classes, o.Positive)
		p.OneAgainstRest(o.Positive, rest)
		p.Net.Otherwise = &rest
	}
	if !o.Reject {
		p.DropUnseenCategories()
	}
	if o.Scale {
		p.Standardise()
	}
	r.noteConflicts(table, p.Classes, p.Deduplicate())
	for _, class := range p.DropEmptyClasses() {
		if o.Positive == "" {
			r.notef("the class %q has no neuron: each of its rows equals a row that keeps another label", class)
		} else if class == o.Positive {
			return fmt.Errorf("each row of the class %q equals more rows of other classes, so --positive has nothing to learn", class)
		}
	}
	settings := problem.Settings{
		Neurons: len(p.Classes), Alpha: o.alpha(), Seed: o.Seed,
		MaxSynapses: maxSynapses, Progress: o.Progress, Notef: r.notef,
	}
	if o.Positive != "" {
		settings.Neurons = 1
	}
	err := publishedMethods[o.Method](ctx, p, settings)
	if errors.Is(err, problem.ErrTooLarge) {
		return fmt.Errorf("%w, of over %d million synapses; --method fit makes a small one", err, maxSynapses/1_000_000)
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

func (r *Result) noteConflicts(table *dataset.Table, classes []string, conflicts []problem.Conflict) {
	const listed = 10
	overruled := 0
	for i, conflict := range conflicts {
		overruled += conflict.Overruled
		if i < listed {
			r.notef("conflicting duplicates: %s have the same inputs but different labels; the net answers %q",
				places(table, conflict.Rows...), classes[conflict.Kept])
		}
	}
	if len(conflicts) > listed {
		r.notef("%d more sets of conflicting duplicates keep their commonest label; in all, %d rows get another label than their own",
			len(conflicts)-listed, overruled)
	}
}
