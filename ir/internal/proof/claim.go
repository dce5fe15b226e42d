package proof

// A Claim compares what a node is worth with 0, or with the level: one more unknown, which all
// claims share.
type Claim struct {
	Node    *Node
	Below   bool // at most, rather than at least
	Strict  bool // and not equal
	AtLevel bool

	// Lenient waives Strict for synapses that have no inside: those on a category or on one number.
	Lenient bool
}

// The usual claims, which [Claim.Of] applies to a node.
var (
	Fires        = Claim{}
	ReachesLevel = Claim{AtLevel: true}
	BeatsLevel   = Claim{AtLevel: true, Strict: true}
)

// LevelAtLeast claims that the level is c or more.
func LevelAtLeast(c float64) Claim { return BeatsLevel.Not().Of(Constant(c)) }

// LevelAtMost claims that the level is c or less.
func LevelAtMost(c float64) Claim { return ReachesLevel.Of(Constant(c)) }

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

// Each returns the same claim about each of the nodes.
func (c Claim) Each(nodes []*Node) []Claim {
	claims := make([]Claim, len(nodes))
	for i, n := range nodes {
		claims[i] = c.Of(n)
	}
	return claims
}

// needsAll reports whether the claim holds when it holds of all the node's members, rather than any.
func (c Claim) needsAll() bool { return c.Node.Max == c.Below }

func (c Claim) sign() float64 {
	if c.Below {
		return -1
	}
	return 1
}
