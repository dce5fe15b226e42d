package geometry

// A Claim compares what a node is worth with 0, or with the level: one more unknown, which all
// claims share. The zero relation is "at least 0".
type Claim struct {
	Node    *Node
	Below   bool // at most, rather than at least
	Strict  bool // and not equal
	AtLevel bool
}

// Not returns the claim that holds exactly where c does not.
func (c Claim) Not() Claim {
	c.Below, c.Strict = !c.Below, !c.Strict
	return c
}

// Of returns the same claim about another node.
func (c Claim) Of(n *Node) Claim {
	c.Node = n
	return c
}

// NeedsAll reports whether the claim holds when it holds of all the node's members, rather than any.
func (c Claim) NeedsAll() bool { return c.Node.Max == c.Below }

func (c Claim) sign() float64 {
	if c.Below {
		return -1
	}
	return 1
}
