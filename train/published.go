package train

import (
	"context"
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
	settings := problem.Settings{Neurons: len(p.Classes), Alpha: o.alpha(), Seed: o.Seed, Progress: o.Progress}
	if o.Positive != "" {
		settings.Neurons = 1
	}
	return r.grow(ctx, p, settings, o)
}

func (r *Result) grow(ctx context.Context, p *problem.Problem, settings problem.Settings, o Options) error {
	trainBoxes := merge.Train
	switch o.Method {
	case Eliminate:
		return eliminate.Train(ctx, p, settings)
	case Hyperbox:
		return hyperbox.Train(ctx, p, settings)
	case Rotated:
		return rotated.Train(ctx, p, settings)
	case Fuzzy:
		trainBoxes = fuzzy.Train
	}
	epsilon, err := trainBoxes(ctx, p, settings)
	if p.Net.Otherwise != nil {
		units := ""
		if o.Scale {
			units = ", in standard deviations"
		}
		r.notef("ε = %.12g: a point further than that from every core, along some input%s, gets the answer %q", epsilon, units, *p.Net.Otherwise)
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
