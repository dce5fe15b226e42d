package dataset

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestJSONLinesKeepTheirTypes(t *testing.T) {
	table, summary := mustRead(t, `{"x":1,"code":"7","on":true,"tags":["a"],"day":1706659200000,"class":0}
{"code":"10","x":null,"on":false,"day":1706745600000,"class":1}
{"x":2.5,"code":"7","tags":{"a":1},"on":true,"day":null,"class":1}
`, Options{})
	assert.Equal(t, "code[7 10] x on[False True] → class[0 1]", columns(table))
	assert.Equal(t, "1 1 2 2 NaN 1 1 2.5 2", printed(table.Values))
	assert.Contains(t, summary.String(), `left out: "tags" (nested, or of an unsupported type), "day" (dates)`)

	assert.ErrorContains(t, readError(`{"x":1,"class":0}`+"\n"+`{"x":2,"cl`, Options{}), "f:2: this line is not one whole JSON object")
	assert.ErrorContains(t, readError(`{"x":1,"x":2,"class":0}`, Options{}), `f:1: the key "x" appears twice`)
}

func TestAKeyMayFirstAppearLate(t *testing.T) {
	const n = 20_000
	text := lines("", n, func(i int) string { return fmt.Sprintf(`{"x": %v, "class": %d}`, scattered(i), i%2) }) + `{"x": 1, "late": 7, "class": 0}`
	table, _ := mustRead(t, text, Options{})
	assert.Equal(t, "x late → class[0 1]", columns(table))
	assert.Equal(t, "1 7", printed(table.Row(n)))
	requireStreamsAlike(t, text, table, Options{})

	_, err := stream(`{"x": 1, "latte": 7}`, netFor(table), Options{})
	require.ErrorContains(t, err, `no column for the input "late"; the file has "latte"`)
}

func TestEachRowMaySpellAKeyItsOwnWay(t *testing.T) {
	for _, before := range []int{1, 30_000} {
		text := lines("", before, func(int) string { return `{"unit price":1}` }) + `{"Unit_Price":2}`
		rows := mustStream(t, text, plainNet("unit price"), Options{})
		assert.Equal(t, 2.0, rows.Values[before])
	}
}
