package verify

import (
	"context"
	"slices"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/internal/bnb"
	"github.com/lsnnc/lsnnc/ir/internal/proof"
)

// premiseNet returns a net that reads rows as net does, and whose one rule, if any, is given.
func premiseNet(net *ir.Net, given ir.Block) *ir.Net {
	premise := &ir.Net{Inputs: net.Inputs, Sentinels: net.Sentinels, MaxMissing: net.MaxMissing, Defs: slices.Clone(net.Defs), Otherwise: new("holds")}
	if len(given.Synapses)+len(given.Blocks) > 0 {
		premise.Rules = []ir.Rule{{Block: requireValues(premise, given.Clone())}}
	}
	premise.DropUnusedDefs()
	return premise
}

// requireValues makes each comparison in a block fail where an input that it reads is missing.
func requireValues(net *ir.Net, b ir.Block) ir.Block {
	if _, allowsGap := net.AsOrMissing(&b); allowsGap {
		return b
	}
	for i := range b.Blocks {
		b.Blocks[i] = requireValues(net, b.Blocks[i])
	}
	for _, s := range b.Synapses {
		guarded := ir.Block{Synapses: []ir.Synapse{s}}
		if _, testsGap := net.Defs[s.Source].Expr.(ir.Missing); !testsGap {
			for _, input := range proof.InputsUnder(net, s.Source) {
				if net.Inputs[input].StandIn != nil {
					guarded.Synapses = append(guarded.Synapses, ir.IsFalse(net.Define("", ir.Missing{Input: input})))
				}
			}
		}
		b.Blocks = append(b.Blocks, guarded)
	}
	b.Synapses = nil
	return b
}

// holds is the case in which a premise holds.
func holds(premise *bnb.Model) bnb.Case {
	if len(premise.Net.Rules) == 0 {
		return premise.Valid()
	}
	return premise.Valid().And(premise.Fires(0))
}

// meets reports whether a row is valid, and a premise holds on it.
func meets(premise *ir.Net, row []float64) bool {
	sources, valid := premise.Sources(row)
	return valid && (len(premise.Rules) == 0 || premise.Rules[0].Value(sources) >= 0)
}

// vacuous reports whether it can quickly show that no valid row meets a premise.
func vacuous(ctx context.Context, premise *ir.Net) bool {
	p := bnb.New(premise)
	_, verdict := p.Search(ctx, bnb.Query{
		Cases: slices.Values([]bnb.Case{holds(p.Models[0])}), Start: p.Typical(), Budget: quickWork,
		Confirm: func(row []float64) bool { return meets(premise, row) },
	})
	return verdict == bnb.None
}
