package schema_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/internal/netgen"
	"github.com/lsnnc/lsnnc/internal/schema"
	"github.com/lsnnc/lsnnc/ir"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const orders = `lnn 1
input unit_price, "größe (cm)", city in ("Málaga", "007", true), v[2]
table { label paid at 6; ignore City at 7; missing ("-999", "-"); decimal comma }
neuron big { dendrite { unit_price >= 50 } }
`

func parse(t testing.TB, text string) *ir.Net {
	net, err := dsl.Parse("net.lnn", []byte(text))
	require.NoError(t, err)
	return net
}

func TestDecode(t *testing.T) {
	s, gap := schema.Of(parse(t, orders)), math.NaN()
	for text, want := range map[string][5]float64{
		`{}`:                             {gap, gap, gap, gap, gap},
		`null`:                           {gap, gap, gap, gap, gap},
		`{"unit_price": 80}`:             {80, gap, gap, gap, gap},
		`{"UnitPrice":0,"Größe":-1.5e2}`: {0, -150, gap, gap, gap},
		`{"unitprice":1.234,"GRÖßE (CM)":true}`:                           {1.234, 1, gap, gap, gap},
		`{"gro\u0308ße (cm)":"2.400"}`:                                    {gap, 2400, gap, gap, gap},
		`{"unit_price":-999.0,"Größe":"-"}`:                               {gap, gap, gap, gap, gap},
		`{"unit_price":1e999,"city":null}`:                                {math.Inf(1), gap, gap, gap, gap},
		`{"city":" ma\u0301laga"}`:                                        {gap, gap, 1, gap, gap},
		`{"city":7,"City":"Málaga"}`:                                      {gap, gap, 2, gap, gap},
		`{"city":true,"v":[1, null]}`:                                     {gap, gap, 3, 1, gap},
		`{"city":"Oslo","v[1]":"3,5"}`:                                    {gap, gap, 0, gap, 3.5},
		` { "more" : {"unit_price":[1,"}\"\\"]} , "v[2]":1, "V":[4,5] } `: {gap, gap, gap, 4, 5},
	} {
		x := make([]float64, 5)
		require.NoError(t, s.Decode([]byte(text), x), text)
		assert.True(t, netgen.SameNumbers(want[:], x), "%s gives %v", text, x)

		if encoded, err := s.Encode(x); !math.IsInf(x[0], 0) {
			require.NoError(t, err)
			require.True(t, json.Valid(encoded), "%s", encoded)
			require.NoError(t, s.Decode(encoded, x))
			assert.True(t, netgen.SameNumbers(want[:], x), "%s gives %v", encoded, x)
		}
		for n := range len(strings.TrimSpace(text)) {
			assert.Error(t, s.Decode([]byte(strings.TrimSpace(text)[:n]), x), "%s cut at %d", text, n)
		}
	}
}

func TestNumbersAreReadAsStrconvReadsThem(t *testing.T) {
	s, x, random := schema.Of(parse(t, orders)), make([]float64, 5), rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		text := strconv.FormatFloat(random.NormFloat64()*math.Pow10(random.IntN(24)-8), "feE"[random.IntN(3)], random.IntN(18), 64)
		want, _ := strconv.ParseFloat(text, 64)
		require.NoError(t, s.Decode([]byte(`{"unit_price":`+text+`}`), x))
		require.True(t, x[0] == want || want == -999, text)
	}
}

func TestDecodeNamesTheInputThatItCannotRead(t *testing.T) {
	s := schema.Of(parse(t, orders))
	for text, want := range map[string]string{
		`[1, 2]`:                           `a row must be a JSON object`,
		`{"v":[1,2],"unit_price":"cheap"}`: `input "unit_price": cannot read "cheap" as a number`,
		`{"city":["Málaga"]}`:              `input "city": expected a single value`,
		`{"unit_price":1,"UnitPrice":2}`:   `input "unit_price" is given twice`,
		`{"v":[1]}`:                        `input "v" must be an array of 2 numbers`,
		`{"v":[1,2,3]}`:                    `input "v" must be an array of 2 numbers`,
	} {
		x := make([]float64, 5)
		assert.EqualError(t, s.Decode([]byte(text), x), want)
		assert.True(t, math.IsNaN(x[0]) && math.IsNaN(x[3]), "%s leaves %v", text, x)
	}
}

func TestACodeIsNotTakenForAnUnknownCategory(t *testing.T) {
	s := schema.Of(parse(t, strings.Replace(orders, `"007"`, "Oslo", 1)))
	assert.EqualError(t, s.Decode([]byte(`{"city":2}`), make([]float64, 5)), `input "city": give the category's text, not the number 2`)
}

func TestKeysMatchAsColumnsDo(t *testing.T) {
	x := make([]float64, 4)
	s := schema.Of(parse(t, `lnn 1; input "unit price", net_weight, age, Age; otherwise a; rule b r { age > 1 }`))
	require.NoError(t, s.Decode([]byte(`{"Unit_price":1,"net weight":2,"age":3,"Age":4}`), x))
	assert.Equal(t, []float64{1, 2, 3, 4}, x)
	assert.EqualError(t, s.Decode([]byte(`{"AGE":3}`), x), `"AGE" could be any of several inputs; spell it exactly`)

	s = schema.Of(parse(t, `lnn 1; input t, n; otherwise a; rule b r { t > 1 }`))
	require.NoError(t, s.Decode([]byte(`{"t":5,"n":6,"y":7,"0":8}`), x[:2]), "keys are no words for true and false")
	assert.Equal(t, []float64{5, 6}, x[:2])
}

func TestAnUnlistedCategoryStaysUnlistedThroughJSON(t *testing.T) {
	for _, declaration := range []string{`in (Other, web)`, `in (OTHER, "(other)")`, `in (web) otherwise NA`} {
		s, x := schema.Of(parse(t, "lnn 1; input c "+declaration+"; neuron b sum { base 0 }")), []float64{0}
		data, err := s.Encode(x)
		require.NoError(t, err)
		require.NoError(t, s.Decode(data, x))
		assert.Equal(t, []float64{0}, x, "%s", data)
	}
}

func TestFingerprintFollowsTheNetAndNotItsLayout(t *testing.T) {
	of := func(old, new string) string {
		return schema.Fingerprint(parse(t, strings.Replace(orders, old, new, 1)))
	}
	assert.Equal(t, of("", ""), of("{ dendrite", "{ # dear\n\n dendrite"))
	for _, change := range [][2]string{{"50", "51"}, {"007", "008"}, {"comma", "point"}} {
		assert.NotEqual(t, of("", ""), of(change[0], change[1]), change)
	}
}

// A customer is a plain struct, and a customerRow decodes as the generated Input does.
type (
	customer struct {
		Age           float64 `json:"age"`
		Workclass     string  `json:"workclass"`
		Education     string  `json:"education"`
		MaritalStatus string  `json:"marital status"`
		CapitalGain   float64 `json:"capital gain"`
		HoursPerWeek  float64 `json:"hours per week"`
		DebtRatio     float64 `json:"debt ratio"`
	}
	customerRow struct {
		schema *schema.Schema
		x      [7]float64
	}
)

func (c *customerRow) UnmarshalJSON(data []byte) error { return c.schema.Decode(data, c.x[:]) }

func BenchmarkUnmarshal(b *testing.B) {
	row := customerRow{schema: schema.Of(parse(b, `lnn 1
		input age, workclass in (Private, "State-gov"), education in (Bachelors, Masters)
		input "marital status" in (Married, "Never-married"), "capital gain", "hours per week", "debt ratio"
		neuron old { dendrite { age >= 50 } }`))}
	data, err := json.Marshal(customer{39, "State-gov", "Bachelors", "Never-married", 2174, 40, 0.3125})
	require.NoError(b, err)
	for _, target := range []any{new(customer), &row} {
		b.Run(fmt.Sprintf("%T", target), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := json.Unmarshal(data, target); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
