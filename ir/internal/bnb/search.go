package bnb

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"
)

// A Verdict is the outcome of a search.
type Verdict uint8

// The verdicts.
const (
	Unknown Verdict = iota // the search was cut short
	Found
	None // proved
)

// A Query asks for a row that meets one of some cases, and that Confirm takes.
type Query struct {
	Cases   iter.Seq[Case]
	Bounds  []Bound // for all the cases
	Confirm func(row []float64) bool

	// Start is where the search starts, and what the row that it finds is brought near to.
	Start []float64

	// Budget bounds the work, in steps of about a nanosecond, unless it is 0.
	Budget int64
}

type searcher struct {
	Query
	evaluator
	ctx    context.Context
	random *rand.Rand
}

// firstEffort is the work that each case gets in the first round, for each kind of search.
const firstEffort = 100_000

// Search answers a query. The same query gives the same row, unless the context ends.
//
// It goes round the open cases with growing effort, so a hard one does not hide an easy one.
func (p *Problem) Search(ctx context.Context, q Query) ([]float64, Verdict) {
	s := &searcher{Query: q, evaluator: evaluator{Problem: p, values: make([]float64, len(p.nodes))}, ctx: ctx, random: rand.New(rand.NewPCG(1, 1))}
	within := p.everything()
	if !p.bound(within, q.Bounds) {
		return nil, None
	}
	for cases, round := q.Cases, 0; ; round++ {
		var open []Case
		for c := range cases {
			if ctx.Err() != nil || q.Budget > 0 && s.work > q.Budget {
				return nil, Unknown
			}
			switch row, verdict := s.try(c, within.clone(), round); verdict {
			case Found:
				s.approach(row, within, func() bool { return s.meets(c, row) && s.confirm(row) })
				return row, Found
			case Unknown:
				open = append(open, c)
			}
		}
		if len(open) == 0 {
			return nil, None
		}
		cases = slices.Values(open)
	}
}

func (s *searcher) meets(c Case, row []float64) bool {
	s.evaluate(row)
	return s.violation(c) == violation{}
}

func (s *searcher) confirm(row []float64) bool {
	for _, m := range s.Models {
		s.work += 100 * m.cost
	}
	return s.Confirm(row)
}

// try spends one round's effort on a case.
func (s *searcher) try(c Case, within box, round int) ([]float64, Verdict) {
	if !s.bound(within, c.Bounds) {
		return nil, None
	}
	effort := int64(firstEffort) << min(2*round, 40)
	b := &brancher{intervals: &intervals{Problem: s.Problem}, ctx: s.ctx, start: s.Start, maxDepth: (8 + 4*round) * (8 + len(s.Inputs))}
	b.accept = func(row []float64) bool { return s.meets(c, row) && s.confirm(row) }
	defer func() { s.work += b.work }()
	// Tables for a large forest wait until the effort can pay for them.
	affordable := slices.DeleteFunc(slices.Clone(c.Inequalities), func(i *Inequality) bool { return int64(i.size()) > 10_000+effort/1000 })
	root := b.root(affordable, within, min(16<<min(round, 20), maxRegions))
	if root == nil {
		return nil, None
	}
	if row := s.descend(c, root.box, max(b.work, effort>>(round/2))); row != nil {
		return row, Found
	}
	if len(affordable) < len(c.Inequalities) {
		return nil, Unknown
	}
	b.budget = b.work + effort
	verdict := b.search(root, 0)
	return b.found, verdict
}

// maxRegions bounds a partition. Larger ones give tighter bounds, and take longer to make and to search.
const maxRegions = 1024
