package dataset

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestStrayQuotesSwallowNoRows(t *testing.T) {
	for _, separator := range []string{",", "\t"} {
		text := replaced(lines("item,x,class", 50, func(i int) string {
			return cells(map[bool]string{true: `"`, false: "pipe"}[i == 10 || i == 30], scattered(i), ab(i))
		}), ",", separator)
		const want = "f:12: a quote opens in this row and swallows the rows up to line 32"
		assert.ErrorContains(t, readError(text, Options{}), want)
		_, err := stream(text, plainNet("x"), Options{})
		assert.ErrorContains(t, err, want)
	}
	table, _ := mustRead(t, "x,class\n1,\"High St\nLondon, UK\"\n2,b\n", Options{})
	assert.Equal(t, []string{"High St\nLondon, UK", "b"}, table.Classes)

	for _, cell := range []string{`"5\" disk"`, `"5\""`, `"\"big\", he said"`} {
		assert.ErrorContains(t, readError("\"x\",\"class\"\n1,"+cell+"\n2,\"b\"\n", Options{}), "escaped with a backslash")
	}
}

func TestTheLastRowIsARow(t *testing.T) {
	head := lines("class,town,x", 20, func(i int) string { return cells(ab(i), "Rome", 10) })
	for last, rows := range map[string]int{"a,New York,\n": 21, "a,,\n": 21, "a,Total,7\n": 21, "Total,,200\n": 20} {
		table, _ := mustRead(t, head+last, Options{})
		assert.Equal(t, rows, table.Len(), last)
	}
	assert.ErrorContains(t, readError(head+"Source: our count,,\n", Options{}), "f:22:1: the last row has a label that no other has")
}

func TestReadingDoesNotDependOnTheOrderOfRows(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	rows := strings.SplitAfter(lines("", 3000, func(i int) string {
		amount := fmt.Sprintf("%d.%03d", 1+i%9, i%1000)
		if i == 2900 {
			amount = "2,5"
		}
		return strings.Join([]string{fmt.Sprint(i + 1), fmt.Sprint(500 + 3*i), amount, []string{"oslo", "Oslo", fmt.Sprint("t", i%700)}[i%3], fmt.Sprint("g", i%40), ab(i / 7)}, ";")
	}), "\n")
	read := func() (*Table, []string) {
		table, _ := mustRead(t, "n;height;amount;town;who;class\n"+strings.Join(rows, ""), Options{Group: "who"})
		var contents []string
		for r := range table.Len() {
			contents = append(contents, fmt.Sprint(table.Row(r), table.Labels[r], table.Groups[r]))
		}
		slices.Sort(contents)
		return table, contents
	}
	first, want := read()
	require.Len(t, first.Inputs, 3)
	require.Equal(t, ',', first.Layout.Decimal)
	for range 3 {
		random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
		table, got := read()
		assert.Equal(t, first.Inputs, table.Inputs)
		assert.Equal(t, first.Layout, table.Layout)
		assert.True(t, slices.Equal(want, got))
	}
}

func TestManyCategoriesNeverStopTraining(t *testing.T) {
	const distinct = ir.MaxCategories + 100
	text := lines("v,class", 3*distinct+1, func(i int) string { return fmt.Sprint("v", (i+distinct-1)%distinct, ",", ab(i)) })
	table, summary := mustRead(t, text, Options{})
	assert.Len(t, table.Inputs[0].Categories, ir.MaxCategories)
	assert.Contains(t, table.Inputs[0].Categories, fmt.Sprint("v", distinct-1), "the commonest")
	assert.Contains(t, summary.String(), "only the commonest are listed")

	table, _ = mustRead(t, lines("ticket,class", 3000, func(i int) string {
		return fmt.Sprint(map[bool]string{true: "A/5 "}[i/3%20 == 0], 20000+i/3, ",", ab(i))
	}), Options{})
	assert.Len(t, table.Inputs[0].Categories, 1000)
}

func TestWeightsGroupsAndTimes(t *testing.T) {
	const text = "who,day,w,x,class\nbo,13/01/1970,2,1.5,a\nal,02/01/1970,0,2.5,b\nbo,01/01/1970 00:01,0.5,3.5,b\nal,03/01/1970,1,4.5,a\n"
	options := Options{Group: "who", Time: "day", Weights: "w"}
	table, summary := mustRead(t, text, options)
	assert.Equal(t, "x → class[a b]", columns(table))
	assert.Equal(t, []float64{2, 0.5, 1}, table.Weights)
	assert.Equal(t, []int32{1, 1, 0}, table.Groups)
	assert.Equal(t, []float64{12 * 86400, 60, 2 * 86400}, table.Times)
	assert.Contains(t, summary.String(), "left out 1 row with the weight 0: line 3")

	part := table.Select([]int{2, 0})
	assert.Equal(t, []any{[]float64{1, 2}, []int32{0, 1}, []float64{2 * 86400, 12 * 86400}}, []any{part.Weights, part.Groups, part.Times})

	rows, err := stream(text, netFor(table), Options{Weights: "w"})
	require.NoError(t, err)
	assert.Equal(t, []float64{2, 0, 0.5, 1}, rows.Weights)
	_, err = stream(replaced(text, ",0.5,", ",-1,"), netFor(table), Options{Weights: "w"})
	assert.ErrorContains(t, err, `f:4:3: the weight "-1"`)

	for _, c := range [][3]string{
		{",0.5,", ",-1,", `f:4:3: the weight "-1" in column "w" is not a number from 0 up`},
		{",0.5,", ",,", `f:4:3: the weight ""`},
		{"13/01", "12/01", "the day or the month could come first"},
		{"03/01/1970", "soon", `f:5:2: "soon" in column "day" cannot put the rows in order`},
		{"al,03", ",03", `f:5:1: column "who" holds the groups, so no row may lack a value`},
	} {
		assert.ErrorContains(t, readError(replaced(text, c[0], c[1]), options), c[2])
	}
	assert.ErrorContains(t, readError(text, Options{Label: "w", Weights: "w"}), `column "w" is already the label`)
}

func TestATableLikeANetsKeepsItsInterface(t *testing.T) {
	old, _ := mustRead(t, "n,zip,town,gone,paid\n5,10,Rome,1.5,y\n9,20,Oslo,2.5,n\n", Options{Label: "paid", Categorical: []string{"zip"}, Missing: []string{"-"}})
	text := lines("Paid,extra,TOWN,zip,n", 60, func(i int) string {
		return cells(ab(i), scattered(i), []string{"rome", "Bern", "-"}[i%3], 10+20*(i%2), i+1)
	})
	table, _ := mustRead(t, text, Options{Like: netFor(old)})
	assert.Equal(t, "n zip[10 20 30] town[Oslo Rome Bern] extra → Paid[a b]", columns(table))
	assert.Equal(t, "1 1 2 0.5 2 3 3 37.5 3 1 NaN 74.5", printed(table.Values[:12]))

	err := readError("n,zip,town,paid\nfew,10,Rome,y\nmany,20,Oslo,n\n", Options{Like: netFor(old)})
	assert.ErrorContains(t, err, "the net that is trained again takes numbers there")
}
