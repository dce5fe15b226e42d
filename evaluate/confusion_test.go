package evaluate

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lsnnc/lsnnc/ir"
)

func netOf(otherwise *string, classes ...string) *ir.Net {
	net := &ir.Net{Otherwise: otherwise}
	for _, class := range classes {
		net.Neurons = append(net.Neurons, ir.Neuron{Block: ir.Block{Name: class}})
	}
	return net
}

func TestReport(t *testing.T) {
	c := NewConfusion(netOf(new("unknown"), "cat", "dog", "e\nel"))
	for label, answers := range map[string][]int{
		"cat": {0, 0, 0, 1}, "dog": {1, ir.Invalid}, "e\nel": {0}, "fox": {3, 0}, "": {0},
	} {
		for _, answer := range answers {
			c.Add(label, answer)
		}
	}
	c.AddProbabilities("cat", []float64{0.5, 0.5, 0})
	c.AddProbabilities("dog", []float64{0.875, 0.125, 0})
	c.AddProbabilities("dog", []float64{math.NaN(), math.NaN(), math.NaN()})
	c.AddProbabilities("fox", []float64{1, 0, 0})
	assert.Equal(t, `accuracy           44.44% (4 of 9 rows)
balanced accuracy  31.25%
log-loss           1.3863

class    rows  precision  recall
cat         4     60.00%  75.00%
dog         2     50.00%  50.00%
"e\nel"     1          -   0.00%
unknown     0      0.00%       -
fox         2          -   0.00%

label \ answer  cat  dog  "e\nel"  unknown  fox  (invalid)
cat               3    1        0        0    0          0
dog               0    1        0        0    0          1
"e\nel"           1    0        0        0    0          0
fox               1    0        0        1    0          0

Invalid, and counted as wrong: 1 row.
Without a label, and not counted: 1 row.
Never predicted: "e\nel".
With a label that the net lacks ("fox"), and counted as wrong: 2 rows.
Of those, answered "unknown": 1 row.
The log-loss is over the 2 rows with a probability for the label.
`, c.Report().String())
}

func TestOneClassAgainstTheRest(t *testing.T) {
	c := NewConfusion(netOf(new("other"), "cat"))
	c.Add("cat", 0)
	c.Add("dog", 1)
	c.Add("fox", 1)
	c.Add("fox", 0)
	assert.Equal(t, map[string]map[string]int{"cat": {"cat": 1}, "other": {"cat": 1, "other": 2}}, c.Report().Confusion)
}

func TestExtremesStayFinite(t *testing.T) {
	c := NewConfusion(netOf(nil, "cat", "dog"))
	_, err := json.Marshal(c.Report())
	require.NoError(t, err)
	c.Add("cat", 1)
	c.AddProbabilities("cat", []float64{0, 1})
	assert.InDelta(t, 34.54, *c.Report().LogLoss, 0.01)
}

func TestForeignLabelsAreBounded(t *testing.T) {
	c := NewConfusion(netOf(nil, "cat", "dog"))
	for i := range 5000 {
		c.Add(strconv.Itoa(i), 0)
	}
	r := c.Report()
	assert.Equal(t, 5000, r.Rows)
	assert.Len(t, r.Classes, 2+maxForeignLabels+1)
	assert.Regexp(t, `mistaken for  rows\n\(further labels\) +cat +4000\n`, r.String())
}

func TestLongNamesAreNumberedInTheMatrix(t *testing.T) {
	long := fmt.Sprintf("%0100d", 7)
	c := NewConfusion(netOf(nil, "cat", long))
	c.Add("cat", 1)
	assert.Contains(t, c.Report().String(), "label \\ answer  #1  #2\n#1 cat           0   1\n")
}
