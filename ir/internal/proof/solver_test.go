package proof

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func netOf(inputs int) *ir.Net {
	all := make([]ir.Input, inputs)
	for i := range all {
		all[i].Name = fmt.Sprint("x", i)
	}
	return ir.New(all)
}

func sumOf(net *ir.Net, coefficients ...float64) ir.Ref {
	var sum ir.Linear
	for i, c := range coefficients {
		sum.Terms = append(sum.Terms, ir.Term{Coefficient: c, Source: ir.Ref(i)})
	}
	return net.Define("", sum)
}

func solve(net *ir.Net, claims ...Claim) Verdict {
	return NewSpace(net).NewSolver().Solve(1e9, claims...)
}

func TestOpenAndClosedFaces(t *testing.T) {
	net := netOf(2)
	corner := Fires.Of(minimum(atLeast(0, 1), atLeast(1, 1)))
	touches := atMost(sumOf(net, 1, 1), 2)
	assert.Equal(t, Feasible, solve(net, corner, Fires.Of(touches)))
	assert.Equal(t, Infeasible, solve(net, corner, Claim{Node: touches, Strict: true}))

	// The search cannot see a sliver that is one float wide, but neither may it prove it away.
	sliver := atMost(touches.Source, math.Nextafter(2, 3))
	assert.Equal(t, Unknown, solve(net, corner, Claim{Node: sliver, Strict: true}))
}

// Random half-spaces that add up to about 0 ≥ 1 have a certificate of no round numbers.
func TestCertificatesOfAnyNumbers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := 1; n <= 12; n++ {
		net := netOf(n)
		var claims []Claim
		opposite := make([]float64, n)
		for range n {
			normal, weight := make([]float64, n), 0.5+random.Float64()
			for i := range normal {
				normal[i] = random.NormFloat64() * math.Pow(10, float64(i%5-2))
				opposite[i] -= weight * normal[i]
			}
			claims = append(claims, Fires.Of(atLeast(sumOf(net, normal...), 0)))
		}
		last := sumOf(net, opposite...)
		assert.Equal(t, Infeasible, solve(net, append(claims, Fires.Of(atLeast(last, 1)))...), n)
		assert.Equal(t, Feasible, solve(net, append(claims, Fires.Of(atLeast(last, -1)))...), n)
	}
}

// Without jumping back over the disjunctions that a proof ignores, this would take 2⁴⁰ cases.
func TestIrrelevantDisjunctionsAreNotRetried(t *testing.T) {
	const n = 40
	net := netOf(n + 1)
	claims := []Claim{Fires.Of(minimum(atLeast(n, 0), atMost(n, 1))), Fires.Of(Maximum(atLeast(n, 2), atLeast(n, 3), atMost(n, -1)))}
	for i := range ir.Ref(n) {
		claims = append(claims, Fires.Of(Maximum(atLeast(i, 1), atMost(i, -1))))
	}
	assert.Equal(t, Infeasible, solve(net, claims...))
	assert.Equal(t, Feasible, solve(net, claims[1:]...))
	assert.Equal(t, Unknown, NewSpace(net).NewSolver().Solve(100, claims...))
}

func TestRaysFindOnlyFacets(t *testing.T) {
	const n = 6
	random := rand.New(rand.NewPCG(3, 4))
	net := netOf(n)
	var block ir.Block
	for k := range uint64(1 << (n - 1)) {
		source := net.Define("", ir.Signed{Index: k + 1, Vector: ir.AllInputs})
		block.Synapses = append(block.Synapses, ir.Within(source, -2-float64(random.IntN(4)), 2+float64(random.IntN(4))))
	}
	space := NewSpace(net)
	node := space.Node(&block)
	faces := space.NewSolver().Facets(Fires.Of(node))
	require.Greater(t, len(faces), 10)
	require.Less(t, len(faces), len(node.Members))
	for i, member := range node.Members {
		others := Fires.Each(node.Members)
		others[i] = others[i].Not()
		if faces[member] {
			assert.Equal(t, Feasible, solve(net, others...), i)
		}
	}
}

func TestLongChainsOfDefinitionsAreCut(t *testing.T) {
	net := netOf(1)
	last := ir.Ref(0)
	for range 5 * maxChain {
		last = net.Define("", ir.Linear{Terms: []ir.Term{{Coefficient: 1, Source: last}}})
	}
	assert.Equal(t, Infeasible, solve(net, Fires.Of(atLeast(last, 1)), Fires.Of(atMost(last, 0))))
}
