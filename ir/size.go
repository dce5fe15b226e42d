package ir

// Size counts a net's parts as the paper does. Synapses and sites include those of rules.
type Size struct {
	Inputs    int `json:"inputs"`
	Neurons   int `json:"neurons"`
	Rules     int `json:"rules"`
	Dendrites int `json:"dendrites"`
	Synapses  int `json:"synapses"`
	Sites     int `json:"sites"`
}

// Size counts the net's parts.
func (n *Net) Size() Size {
	size := Size{Inputs: len(n.Inputs), Neurons: len(n.Neurons), Rules: len(n.Rules)}
	for i := range n.Neurons {
		size.Dendrites += len(n.Neurons[i].Blocks)
	}
	for _, root := range n.Roots() {
		root.Walk(size.addSynapses)
	}
	return size
}

// addSynapses counts one block's own synapses. Those of one sign and weight share a site.
func (size *Size) addSynapses(b *Block) {
	type site struct {
		excites bool
		bound   float64
	}
	sites := map[site]bool{}
	for _, s := range b.Synapses {
		if s.HasLo() {
			size.Synapses++
			sites[site{true, s.Lo}] = true
		}
		if s.HasHi() {
			size.Synapses++
			sites[site{false, s.Hi}] = true
		}
	}
	size.Sites += len(sites)
}
