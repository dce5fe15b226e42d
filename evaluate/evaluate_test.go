package evaluate

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/runtime"
)

func parse(t testing.TB, source string) *runtime.Net {
	net, err := runtime.Parse("n.lnn", []byte("lnn 1\n"+source))
	require.NoError(t, err)
	return net
}

func stream(t testing.TB, net *runtime.Net, data string) *Report {
	rows, err := dataset.NewReader("f", strings.NewReader(data), net.Definition(), dataset.Options{})
	require.NoError(t, err)
	report, err := Stream(net, rows, nil)
	require.NoError(t, err)
	return report
}

const signs = `input x
probabilities { scale 0.25 }
neuron down { dendrite { x <= 0 } }
neuron up { dendrite { x >= 0 } }
`

func TestFaultyRowsCountAsWrong(t *testing.T) {
	report := stream(t, parse(t, signs), "x,class\n1,up\n-1,up\n,up\n1,2,up\n7\n3,\n")
	assert.Equal(t, []int{5, 1, 3, 1}, []int{report.Rows, report.Correct, report.Invalid, report.Unlabelled})
}

func TestRulesHits(t *testing.T) {
	report := stream(t, parse(t, signs+"rule review huge { x >= 10 }\nrule up { x >= 5 }\nrule up { x >= 100 }"),
		"x,class\n1,up\n6,up\n7,down\n10,review\n100,review\n101,up\n,up\n")
	assert.Equal(t, []Rule{{"huge", "review", 3, 2}, {"", "up", 2, 1}, {"", "up", 0, 0}}, report.Rules)
	assert.Contains(t, report.String(), "rule  answer  hits  right\nhuge  review     3      2\n")
}

// The figures are those of scikit-learn's roc_auc_score, average_precision_score and log_loss.
func TestFiguresAreScikitLearns(t *testing.T) {
	net := parse(t, signs)
	table := &dataset.Table{Inputs: net.Definition().Inputs, Classes: []string{"down", "up"}}
	var weights []float64
	for r := range 100 {
		x := r%7 - 3
		table.Values, table.Labels = append(table.Values, float64(x)), append(table.Labels, int32(min(max(x+r%5-2, 0), 1)))
		weights = append(weights, float64(1+r%3))
	}
	figures := func() []float64 {
		r, err := Table(net, table)
		require.NoError(t, err)
		return []float64{r.Accuracy, *r.AUC, *r.AveragePrecision, *r.LogLoss, *r.CalibrationError}
	}
	assert.InDeltaSlice(t, []float64{0.8200000000000, 0.9137931034483, 0.8591836734694, 0.4540379008441, 0.1408964141011}, figures(), 1e-12)
	table.Weights = weights
	assert.InDeltaSlice(t, []float64{0.8190954773869, 0.9130434782609, 0.8573270782161, 0.4542065160526, 0.1362779730031}, figures(), 1e-12)
}

func TestANetWithoutProbabilitiesRanksByItsLead(t *testing.T) {
	report := stream(t, parse(t, strings.Replace(signs, "probabilities { scale 0.25 }", "", 1)), "x,class\n1,down\n2,up\n3,down\n4,up\n")
	assert.Equal(t, 0.75, *report.AUC)
	assert.Nil(t, report.CalibrationError)
}

func TestImportance(t *testing.T) {
	net := parse(t, `input idle, minor, major
probabilities { scale 1 }
neuron no { dendrite { 3*major + minor <= 0 } }
neuron yes { dendrite { 3*major + minor >= 0 } }`)
	names := func(rows []float64) (names []string) {
		importances, err := Importance(net, rows)
		require.NoError(t, err)
		assert.Zero(t, importances[2].Share)
		assert.InDelta(t, 1, importances[0].Share+importances[1].Share, 1e-12)
		return []string{importances[0].Name, importances[1].Name}
	}
	assert.Equal(t, []string{"major", "minor"}, names(nil))
	assert.Equal(t, []string{"minor", "major"}, names([]float64{0, -2, 0.1, 5, 2, 0}))
}

func BenchmarkStream(b *testing.B) {
	var data strings.Builder
	data.WriteString("x,class\n")
	for r := range 3_000_000 {
		fmt.Fprintf(&data, "%.6f,%s\n", float64(r*7919%3_000_017)/1e6-1, []string{"up", "down"}[r%2])
	}
	for b.Loop() {
		stream(b, parse(b, signs), data.String())
	}
}
