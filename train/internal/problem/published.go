package problem

import (
	"errors"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
)

// Settings are what a published method needs besides the rows.
type Settings struct {
	Neurons     int     // the first so many classes get a neuron
	Alphas      []Alpha // one for each neuron
	Fuzzy       bool
	D1          bool // merged regions are balls in d₁
	Seed        uint64
	MaxSynapses int // past which the method gives up with [ErrTooLarge]; an interval counts once
	Progress    func(done float64)
	Notef       func(format string, args ...any) // tells the person who is training
}

// Alpha is the share of the gap to another class that a class's N and E neurons take.
type Alpha struct{ N, E float64 }

// LeastAlpha sets a fuzzy net's memberships, which every class's margins must be able to reach.
func (s Settings) LeastAlpha() float64 {
	least := 0.5
	for _, alpha := range s.Alphas {
		least = min(least, alpha.N, alpha.E)
	}
	return least
}

// ErrTooLarge is the error for a net beyond [Settings.MaxSynapses].
var ErrTooLarge = errors.New("classifying every row would take too large a net")

// Entries returns the rows for an index, each with its number.
func (p *Problem) Entries() []geometry.Entry {
	entries := make([]geometry.Entry, p.Len())
	for r := range entries {
		entries[r] = geometry.Entry{Box: geometry.Point(p.Row(r)), Class: p.Labels[r], ID: int32(r)}
	}
	return entries
}

// Source returns the net's source for an axis, and defines it unless it is a feature.
func (p *Problem) Source(axis *geometry.Axis) ir.Ref {
	switch {
	case axis.Centre != nil:
		point := make([]ir.Interval, len(p.Features))
		for j := range point {
			point[j] = ir.Interval{Lo: axis.Centre.Lo[j], Hi: axis.Centre.Hi[j]}
		}
		return p.Net.Define("", ir.Metric{Norm: ir.D1, Vector: p.Vector(), Point: point})
	case axis.Weights != nil:
		return p.Net.Define("", p.Sum(axis.Weights))
	}
	return p.Features[axis.Feature]
}

// Vector returns the vector of all features.
func (p *Problem) Vector() ir.Ref {
	if p.vector == 0 {
		p.vector = p.Let("v", ir.Vector{Entries: slices.Clone(p.Features)})
	}
	return p.vector
}

// Sum returns the weighted sum of all features.
func (p *Problem) Sum(weights []float64) ir.Linear {
	terms := make([]ir.Term, len(weights))
	for j, w := range weights {
		terms[j] = ir.Term{Coefficient: w, Source: p.Features[j]}
	}
	return ir.Linear{Terms: terms}
}

// OneAgainstRest makes a class the first, and joins all others as a second with the given name.
func (p *Problem) OneAgainstRest(positive, rest string) {
	first := int32(slices.Index(p.Classes, positive))
	for r, label := range p.Labels {
		p.Labels[r] = 1
		if label == first {
			p.Labels[r] = 0
		}
	}
	p.Classes = []string{positive, rest}
}

// DropUnseenCategories leaves out the indicators that no row sets.
// Their synapses would rule out every class alike for a new category, whatever the other inputs say.
func (p *Problem) DropUnseenCategories() {
	var kept []int
	for j := range p.Features {
		unseen := p.IsIndicator(j)
		for r := 0; unseen && r < p.Len(); r++ {
			unseen = p.Row(r)[j] == 0
		}
		if !unseen {
			kept = append(kept, j)
		}
	}
	if len(kept) == len(p.Features) {
		return
	}
	values := make([]float64, 0, p.Len()*len(kept))
	for r := range p.Len() {
		for _, j := range kept {
			values = append(values, p.Row(r)[j])
		}
	}
	for i, j := range kept {
		p.Features[i] = p.Features[j]
	}
	p.Features, p.Values = p.Features[:len(kept)], values
}
