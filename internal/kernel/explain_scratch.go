package kernel

import "unsafe"

// IsWide reports whether a net with these inputs is better explained by ExplainWide.
func IsWide(infos []InputInfo) bool { return countMoves(infos) > 512 }

// ExplainScratch is the number of floats that Explain needs, or with wide ExplainWide.
func (n *Net) ExplainScratch(model Model, infos []InputInfo, wide bool) int {
	floats := 3*n.Slots + 2*n.Neurons + 3*n.Inputs + countMoves(infos)
	if !wide {
		return floats
	}
	const depth = 6    // of nodes, for which maximaAfterMoves has room
	const padding = 16 // a float for each list that is carved
	var card Scorecard
	terms := 0
	switch k := model.(type) {
	case *SumNet:
		card = k.Card
	case *MixedNet:
		card, terms = k.Card, len(k.Terms)
	}
	traced := 2*n.Slots + n.Neurons + 2*(n.operands()+len(card.Features)+terms) + len(card.Groups)*(int(unsafe.Sizeof(groupCounts{}))/8+1)
	return floats + max(n.Slots+2*n.Inputs*(3+depth), traced) + padding
}
