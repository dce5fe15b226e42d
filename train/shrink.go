package train

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/train/internal/boost"
	"github.com/lsnnc/lsnnc/train/internal/geometry"
	"github.com/lsnnc/lsnnc/train/internal/problem"
)

// ShrinkOptions say how [Shrink] works.
type ShrinkOptions struct {
	MaxDendrites int // at least 1
	Seed         uint64
	Progress     func(done float64) // if set, is told the share of the work done; calls never overlap
}

// Shrunk is a smaller net, and the rows on which to compare it with the one that it imitates.
type Shrunk struct {
	Net     *ir.Net
	Notes   []string // sentences on what the new net does otherwise
	HeldOut []int    // of the given rows, those that the new net did not learn from
}

// Shrink fits a summing net to the probabilities of any net or, if it has none, to its answers. It
// learns from the rows and from made-up rows near them, and needs no labels. The new net has the
// same inputs, classes and rules, and reads no input that the old one's neurons do not. If those fire
// only in a box, one more rule keeps the otherwise class outside it.
func Shrink(ctx context.Context, net *ir.Net, rows *dataset.Rows, options ShrinkOptions) (*Shrunk, error) {
	if options.MaxDendrites < 1 {
		return nil, errors.New("a net needs at least one dendrite")
	}
	teacher, err := newShrinkTeacher(net)
	if err != nil {
		return nil, err
	}
	table, heldOut, err := teacher.table(rows, options.Seed)
	if err != nil {
		return nil, err
	}
	shrunk := &Shrunk{Net: net, HeldOut: heldOut}
	if size := net.Size().Dendrites; size <= options.MaxDendrites && onlyAdds(net) {
		shrunk.notef("the net is a sum of no more than %d dendrites already, so it stays as it is", options.MaxDendrites)
		return shrunk, nil
	}
	model, err := boost.Imitate(ctx, table, teacher.logits, boost.Options{Seed: options.Seed, MaxDendrites: options.MaxDendrites, Progress: options.Progress})
	if err != nil {
		return nil, err
	}
	shrunk.replaceNeurons(model)
	shrunk.Net.DropUnusedDefs()
	if err := shrunk.Net.Verify(); err != nil {
		return nil, fmt.Errorf("shrinking gave a net that is not sound: %w", err)
	}
	return shrunk, nil
}

func (s *Shrunk) notef(format string, args ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
}

func onlyAdds(net *ir.Net) bool {
	return !slices.ContainsFunc(net.Neurons, func(n ir.Neuron) bool {
		return n.Join != ir.Sum || slices.ContainsFunc(n.Blocks, func(d ir.Block) bool { return !d.Adds })
	})
}

func (s *Shrunk) replaceNeurons(model *boost.Model) {
	old, net := s.Net, s.Net.Clone()
	net.Neurons = model.Neurons(net, problem.NewLet(net), model.Points)
	s.Net, net.Provenance, net.Membership, net.Otherwise = net, nil, nil, nil
	if old.Membership != nil {
		s.notef("the new net has no memberships, as a sum's score is no distance")
	}
	if rule, ok := outOfRange(old); ok {
		net.Rules = append(net.Rules, rule)
	} else if old.Softmax == nil && old.Otherwise != nil {
		s.notef("far from these rows, the new net need not answer %q where the old one does", *old.Otherwise)
	}
	if old.Softmax == nil {
		return
	}
	// The offsets are what separates the decision from the probabilities, as after tuning.
	net.Softmax = &ir.Softmax{Scale: 1 / model.Points}
	for class, offset := range old.Softmax.Offsets {
		shift := min(max(math.Round(offset*model.Points), -ir.MaxWeight/4), ir.MaxWeight/4)
		net.Neurons[class].Weight -= int32(shift)
		net.Softmax.Offsets = append(net.Softmax.Offsets, geometry.Shortest(shift/model.Points, 1e-6))
	}
	if old.Otherwise != nil {
		if old.OtherwiseClass() == len(old.Neurons) {
			net.RuleClasses = slices.Concat([]string{*old.Otherwise}, net.RuleClasses)
		}
		s.notef("the new net no longer answers %q for a row on which no neuron fires, as a sum's sign means nothing", *old.Otherwise)
	}
}
