package runtime_test

import (
	"math"
	"testing"

	"github.com/lsnnc/lsnnc/runtime"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type reasons = []runtime.Reason

func TestReasonsOfAScorecard(t *testing.T) {
	net, err := runtime.Parse("loan.lnn", []byte(`lnn 1
		input age, income missing 50, home in (own, rent) missing own
		rule decline underage { age < 18 }
		neuron decline sum { base 100; dendrite adds 30 { home in (rent) } }
		neuron approve sum {
			dendrite adds 10 { home in (rent) }
			dendrite young adds -60 { age < 25 }
			dendrite adds 210 { income > 40 }
			dendrite adds -35 { income is missing }
		}`))
	require.NoError(t, err)
	young, renting := runtime.Reason{Text: "age < 25", Name: "young", Weight: 60}, runtime.Reason{Text: "home in (rent)", Weight: 20}
	for _, c := range []struct {
		row         []float64
		class       string
		pro, contra reasons
	}{
		{[]float64{22, 90, 2}, "approve", reasons{{Text: "income > 40", Weight: 210}}, reasons{young, renting}},
		{[]float64{22, math.NaN(), 2}, "decline", reasons{young, {Text: "income is missing", Weight: 35}, renting}, reasons{{Text: "income > 40", Weight: 210}}},
		{[]float64{40, 30, 1}, "decline", reasons{{Text: "income is low", Weight: 210}}, reasons{{Text: "age is high", Weight: 60}}}, // no dendrite fires
		{[]float64{16, 90, 1}, "decline", reasons{{Text: "age < 18", Name: "underage", Weight: math.Nextafter(18, 0) - 16}}, nil},
		{[]float64{math.NaN(), 90, 1}, "Invalid", nil, nil},
	} {
		e := net.Explain(c.row)
		assert.Equal(t, c.class, net.Label(e.Class), c.row)
		assert.Equal(t, c.pro, e.For, c.row)
		assert.Equal(t, c.contra, e.Against, c.row)
	}
}

func TestReasonsOfOtherNetsCompareEachInputWithItsTypicalValue(t *testing.T) {
	net, err := runtime.Parse("size.lnn", []byte(`lnn 1
		input length range [0, 10], width missing 3, shape in (round, flat) missing round
		let size = length + width - 4*shape[flat]
		neuron large { dendrite { size >= 6 } }
		otherwise small`))
	require.NoError(t, err)
	e := net.Explain([]float64{12, 1, 2})
	assert.Equal(t, reasons{{Text: "length is high", Weight: 7}}, e.For)
	assert.Equal(t, reasons{{Text: "shape is flat", Weight: 4}, {Text: "width is low", Weight: 2}}, e.Against)
}
