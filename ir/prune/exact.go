package prune

import "github.com/lsnnc/lsnnc/ir"

// Exact returns a copy of the net without the parts that cannot affect a float64 score: dominated
// synapses, repeated and dominated blocks, and unused definitions. It relies only on rounding being
// monotone, never on identities of the reals, and takes time close to linear in the net's size.
func Exact(net *ir.Net) *ir.Net {
	net = net.Clone()
	dropDominated(net, false)
	net.DropUnusedDefs()
	return net
}
