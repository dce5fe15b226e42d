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

func tallyFor(net *ir.Net) *tally {
	t := newTally(nil)
	t.switchTo(net)
	return t
}

// count adds a row that no rule answered.
func (t *tally) count(label string, class int, probabilities ...float64) {
	t.add(label, 1, answer{class, -1, append(probabilities, 0, 0, 0)})
}

func TestReport(t *testing.T) {
	net := netOf(new("unknown"), "cat", "dog", "e\nel")
	net.Softmax = &ir.Softmax{Scale: 1}
	c := tallyFor(net)
	for _, class := range []int{0, 0, 0, 1} {
		c.count("cat", class, 0.5, 0.5, 0)
	}
	c.count("dog", 1, 0.25, 0.75, 0)
	c.count("dog", ir.Invalid, math.NaN(), math.NaN(), math.NaN())
	c.count("e\nel", 0, 0.75, 0, 0.25)
	c.count("fox", 3, 0.25, 0.25, 0.5)
	c.count("fox", 0, 1, 0, 0)
	c.count("", 0, 1, 0, 0)
	assert.Equal(t, `accuracy           44.44% (4 of 9 rows)
balanced accuracy  31.25%
auc                0.7857
average precision  0.7222 (mean of the classes)
log-loss           0.7411
calibration error  0.3333

class    rows  precision  recall     auc  average precision
cat         4     60.00%  75.00%  0.5000             0.6667
dog         2     50.00%  50.00%  1.0000             1.0000
"e\nel"     1          -   0.00%  0.8571             0.5000
unknown     0      0.00%       -       -                  -
fox         2          -   0.00%       -                  -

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
The log-loss is over the 6 rows with a probability for the label.
`, c.report().String())
}

func TestOneClassAgainstTheRest(t *testing.T) {
	c := tallyFor(netOf(new("other"), "cat"))
	c.count("cat", 0)
	c.count("dog", 1)
	c.count("fox", 1)
	c.count("fox", 0)
	assert.Equal(t, map[string]map[string]int{"cat": {"cat": 1}, "other": {"cat": 1, "other": 2}}, c.report().Confusion)
}

func TestExtremesStayFinite(t *testing.T) {
	net := netOf(nil, "cat", "dog")
	net.Softmax = &ir.Softmax{Scale: 1}
	c := tallyFor(net)
	_, err := json.Marshal(c.report())
	require.NoError(t, err)
	c.count("cat", 1, 0, 1)
	assert.InDelta(t, 34.54, *c.report().LogLoss, 0.01)
}

func TestForeignLabelsAreBounded(t *testing.T) {
	c := tallyFor(netOf(nil, "cat", "dog"))
	for i := range 5000 {
		c.count(strconv.Itoa(i), 0)
	}
	r := c.report()
	assert.Equal(t, 5000, r.Rows)
	assert.Len(t, r.Classes, 2+maxForeignLabels+1)
	assert.Regexp(t, `mistaken for  rows\n\(further labels\) +cat +4000\n`, r.String())
}

func TestLongNamesAreNumberedInTheMatrix(t *testing.T) {
	long := fmt.Sprintf("%0100d", 7)
	c := tallyFor(netOf(nil, "cat", long))
	c.count("cat", 1)
	assert.Contains(t, c.report().String(), "label \\ answer  #1  #2\n#1 cat           0   1\n")
}
