package importer

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/ir"
)

func unpack(t testing.TB, name string) []byte {
	file, err := os.Open(filepath.Join("testdata", name+".gz"))
	require.NoError(t, err)
	defer file.Close()
	reader, err := gzip.NewReader(file)
	require.NoError(t, err)
	data, err := io.ReadAll(reader)
	require.NoError(t, err)
	return data
}

func imported(t *testing.T, model string, options Options) *ir.Net {
	result, err := Import([]byte(model), options)
	require.NoError(t, err)
	return result.Net
}

func probabilities(net *ir.Net, row []float64) []float64 {
	_, scores := net.Evaluate(row)
	best, total := slices.Max(scores), 0.0
	for j, score := range scores {
		scores[j] = math.Exp(net.Softmax.Scale * (score - best))
		total += scores[j]
	}
	for j := range scores {
		scores[j] /= total
	}
	return scores
}

// requireLibrarysProbabilities compares a net with what testdata/make.py recorded for a model.
func requireLibrarysProbabilities(t *testing.T, net *ir.Net, name string) {
	records, err := csv.NewReader(bytes.NewReader(unpack(t, name+".csv"))).ReadAll()
	require.NoError(t, err)
	for _, record := range records[1:] {
		values := make([]float64, len(record))
		for i, cell := range record {
			switch {
			case cell == "":
				values[i] = math.NaN()
			case i < len(net.Inputs) && net.Inputs[i].Categorical():
				values[i] = float64(slices.Index(net.Inputs[i].Categories, strings.TrimSuffix(cell, ".0")) + 1)
			default:
				values[i], err = strconv.ParseFloat(cell, 64)
				require.NoError(t, err)
			}
		}
		row, want := values[:len(net.Inputs)], values[len(net.Inputs):]
		require.InDeltaSlice(t, want, probabilities(net, row), Tolerance, "%q", record)
	}
}

func TestProbabilitiesAreTheLibrarys(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.model.gz")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".model.gz")
		t.Run(name, func(t *testing.T) {
			var options Options
			if name == "xgboost-sentinel" {
				options.Sentinels = []float64{-999}
			}
			requireLibrarysProbabilities(t, imported(t, string(unpack(t, name+".model")), options), name)
		})
	}
}

func TestNames(t *testing.T) {
	for name, income := range map[string]string{"lightgbm-binary": "net_income", "xgboost-binary": "net income"} {
		model := string(unpack(t, name+".model"))
		net := imported(t, model, Options{})
		assert.Equal(t, []string{"0", "1"}, net.Classes())
		assert.Equal(t, income, net.Inputs[0].Name)
		assert.Equal(t, []string{"other", "owner", "rent", "Zoë's"}, net.Inputs[3].Categories)
		assert.Equal(t, "unseen", net.Inputs[3].Category(0))
		assert.Equal(t, []string{"same"}, net.Inputs[4].Categories)

		net = imported(t, model, Options{Classes: []string{"no", "yes"}, Inputs: strings.Split("abcdefg", "")})
		assert.Equal(t, []string{"no", "yes"}, net.Classes())
		assert.Equal(t, "g", net.Inputs[6].Name)

		_, err := Import([]byte(model), Options{Classes: []string{"a", "b", "c"}})
		assert.ErrorContains(t, err, "takes 2 names for them and not 3")
		_, err = Import([]byte(model), Options{Classes: []string{"a", "a"}})
		assert.ErrorContains(t, err, `class "a" appears twice`)
	}
}

// handWritten is a LightGBM model of two numbers, with a tree of one split on the first for each pair of leaves.
func handWritten(leaves ...string) string {
	text := "tree\nversion=v3\nnum_class=1\nnum_tree_per_iteration=1\nmax_feature_idx=1\nobjective=binary sigmoid:1\n" +
		"feature_names=x y\nfeature_infos=[0:2] [0:2]\n"
	for _, pair := range leaves {
		text += "\nTree=0\nnum_leaves=2\nnum_cat=0\nsplit_feature=0\nthreshold=1\ndecision_type=2\nleft_child=-1\nright_child=-2\nleaf_value=" + pair + "\n"
	}
	return text + "\nend of trees\n\nparameters:\nend of parameters\n"
}

func TestEqualBoxesMerge(t *testing.T) {
	assert.Equal(t, 1, imported(t, handWritten("1 2", "3 5"), Options{}).Size().Dendrites)
	assert.Equal(t, 0, imported(t, handWritten("1 2", "2 1"), Options{}).Size().Dendrites)
}

func TestRoundingErrorsThatAllAgreeStayWithinTolerance(t *testing.T) {
	const trees = 99
	leaf := 0.499 * imported(t, handWritten(slices.Repeat([]string{"0 0"}, trees)...), Options{}).Softmax.Scale
	net := imported(t, handWritten(slices.Repeat([]string{"0 " + strconv.FormatFloat(leaf, 'g', -1, 64)}, trees)...), Options{})
	off := 1/(1+math.Exp(-trees*leaf)) - probabilities(net, []float64{2, 0})[1]
	assert.Less(t, off, Tolerance)
	assert.Greater(t, off, Tolerance/2, "the weights are longer than they need be")
}

func TestHeavyLeavesAreSpreadOverDendrites(t *testing.T) {
	net := imported(t, handWritten("0.5 100000"), Options{})
	for x, logit := range map[float64]float64{0: 0.5, 2: 100000, math.NaN(): 0.5} {
		_, scores := net.Evaluate([]float64{x, 0})
		assert.InDelta(t, logit, net.Softmax.Scale*scores[1], 1e-4)
	}
}

func TestPandasCategoriesThatCouldBeEitherInputs(t *testing.T) {
	model := handWritten("1 2") + "\npandas_categorical:[[\" low\", \" middle\", \" high\"]]\n"
	_, err := Import([]byte(model), Options{})
	require.ErrorContains(t, err, "does not show which")
	net := imported(t, model, Options{Categories: map[string]Categories{"x": {" low", " middle", " high"}}})
	assert.Equal(t, []string{"low", "middle", "high"}, net.Inputs[0].Categories)
	assert.InDelta(t, 1/(1+math.Exp(-1)), probabilities(net, []float64{2, 0})[1], Tolerance)
	assert.InDelta(t, 1/(1+math.Exp(-2)), probabilities(net, []float64{3, 0})[1], Tolerance)
}
