package verify_test

import (
	"context"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/internal/shareddata"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/verify"
	"github.com/lsnnc/lsnnc/train"
	"github.com/stretchr/testify/require"
)

// randomPremise returns one to three conditions, whose numbers and categories come from the table's rows.
func randomPremise(random *rand.Rand, net *ir.Net, rows *dataset.Rows) ir.Block {
	var conditions []ir.Condition
	for _, i := range random.Perm(len(net.Inputs))[:1+random.IntN(3)] {
		c, value := ir.Condition{Source: ir.Ref(i), Interval: ir.Unbounded()}, math.NaN()
		for math.IsNaN(value) {
			value = rows.Row(random.IntN(rows.Len()))[i]
		}
		switch {
		case net.Inputs[i].Categorical():
			c.Codes = []int{int(value)}
		case random.IntN(2) == 0:
			c.Lo = value
		default:
			c.Hi = value
		}
		conditions = append(conditions, c)
	}
	given, _ := ir.NewBuilder(net).Conjunction(conditions)
	return given
}

// BenchmarkRandomClaims gives the default net of each business table 100 random claims, and ten seconds for each.
func BenchmarkRandomClaims(b *testing.B) {
	paths, err := filepath.Glob(shareddata.Path(b, "business") + "/*.csv.gz")
	require.NoError(b, err)
	for _, path := range paths {
		b.Run(strings.TrimSuffix(filepath.Base(path), ".csv.gz"), func(b *testing.B) {
			table, _, err := dataset.Load(path, dataset.Options{})
			require.NoError(b, err)
			trained, err := train.Train(b.Context(), table, train.Options{})
			require.NoError(b, err)
			rows, err := dataset.ReadAll(path, trained.Net, dataset.Options{})
			require.NoError(b, err)
			for b.Loop() {
				random, verdicts := rand.New(rand.NewPCG(1, 1)), tally{}
				for k := range 100 {
					net, decide := trained.Net.Clone(), verify.Never
					if k%2 == 0 {
						decide = verify.Always
					}
					ctx, cancel := context.WithTimeout(b.Context(), 10*time.Second)
					result, err := decide(ctx, net, randomPremise(random, net, rows), net.Neurons[random.IntN(len(net.Neurons))].Name)
					cancel()
					require.NoError(b, err)
					verdicts[result.Verdict]++
				}
				for verdict, name := range []string{"undecided", "proved", "refuted"} {
					b.ReportMetric(float64(verdicts[verify.Verdict(verdict)]), "%"+name)
				}
			}
		})
	}
}
