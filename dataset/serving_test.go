package dataset

import (
	"strings"
	"testing"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func mustStream(t *testing.T, text string, net *ir.Net, options Options) *Rows {
	t.Helper()
	rows, err := stream(text, net, options)
	require.NoError(t, err)
	return rows
}

func TestTheNetsMarkSettlesANumberWhateverItsNeighbours(t *testing.T) {
	const refused = "+Inf"
	for _, c := range []struct {
		mark      rune
		trained   *ir.Interval
		separator string
		want      string
	}{
		{',', nil, ";", "2400"}, {'.', nil, ",", "2.4"}, {',', nil, "\t", "2400"}, {'.', nil, "\t", "2.4"},
		{0, nil, ",", "2.4"}, {0, nil, ";", refused},
		{'.', &ir.Interval{Lo: 0, Hi: 10}, ";", "2.4"}, {'.', &ir.Interval{Lo: 0, Hi: 5000}, ";", refused},
		{',', &ir.Interval{Lo: 10, Hi: 5000}, ",", "2400"}, {',', &ir.Interval{Lo: 0, Hi: 5000}, ",", refused},
	} {
		net := plainNet("x", "y")
		net.Table, net.Inputs[0].Range = &ir.Table{Label: ir.Column{Name: "class", Index: 2}, Decimal: c.mark}, c.trained
		for _, neighbour := range []string{"7", "1.5", `"1,5"`} {
			rows := mustStream(t, replaced("x;y\n2.400;1\n"+neighbour+";1\n", ";", c.separator), net, Options{})
			assert.Equal(t, c.want, printed(rows.Values[:1]), "%+v beside %s", c, neighbour)
			assert.Contains(t, []float64{7, 1.5}, rows.Values[2])
		}
	}
}

func TestTheMarkIsRecorded(t *testing.T) {
	for text, want := range map[string]rune{"x;class\n1,5;a\n2;b\n": ',', "x,class\n1.250,a\n2,b\n": '.', "x;class\n7;a\n2;b\n": 0} {
		table, _ := mustRead(t, text, Options{})
		assert.Equal(t, want, table.Layout.Decimal)
	}
}

func TestEveryRowIsGivenWithoutLabels(t *testing.T) {
	for text, want := range map[string][]int{
		"x,y\n1,2\n,\n\n3,4\nTotal,6\n":   {2, 3, 5, 6},
		"x,y\n-,-\n1,2\n":                 {2, 3},
		",\n1,2\n":                        {1, 2},
		"x,y,who\n1,2,Al\n,,Bo Li\n":      {2, 3},
		`{"x":1,"y":2}` + "\n{}\n{oops\n": {1, 2, 3},
	} {
		assert.Equal(t, want, mustStream(t, text, plainNet("x", "y"), Options{Unlabelled: true}).Lines, text)
	}
	assert.Equal(t, []int{2, 3, 4}, mustStream(t, "x\n1\n\n2\n\n", plainNet("x"), Options{Unlabelled: true}).Lines)
}

func TestTheNetSaysWhatIsAGap(t *testing.T) {
	net := ir.New([]ir.Input{
		{Name: "unit_price", StandIn: new(0.0)},
		{Name: "member", StandIn: new(0.0)},
		{Name: "use", Categories: []string{"other", "NA", "Málaga"}, Other: "unseen", StandIn: new(0.0)},
	})
	net.Sentinels, net.MaxMissing = []float64{-999}, new(1)
	rows := mustStream(t, "Unit Price,member,use\n-999.0,True,other\n1,FALSE,NA\n1,0,MA\u0301LAGA\n1,0,car\n-999,0,\n", net, Options{})
	assert.Equal(t, "NaN 1 1 1 0 2 1 0 3 1 0 0", printed(rows.Values[:12]))
	require.Len(t, rows.Faults, 1)
	assert.EqualError(t, rows.Faults[0].Err, "f:6: this row has 2 missing values, and the net answers with 1 at most")
}

func TestAChangeOfUnitsIsPointedOut(t *testing.T) {
	net := plainNet("grams")
	net.Inputs[0].Range = &ir.Interval{Lo: 2700, Hi: 6300}
	for scale, warns := range map[float64]bool{1: false, 1e-3: true, 1e3: true} {
		text := lines("grams", 50, func(i int) string { return cells(scale * (2500 + 40*scattered(i))) }) + "90000\n"
		if got := notes(mustStream(t, text, net, Options{}).Summary); warns {
			require.Len(t, got, 1)
			assert.Regexp(t, `^warning: far outside the training range.* values of "grams" \(trained on 2700 to 6300\)`, got[0])
		} else {
			assert.Empty(t, got)
		}
	}
}

func TestCopiesAreUntouched(t *testing.T) {
	for _, text := range []string{
		"id,x,note\n007,1,\" a,\"\"b\"\"\"\n1.50,oops, NA\n",
		`{"id":"007","x":1,"note":" a,\"b\""}` + "\n" + `{"id":1.50,"x":"oops","note":" NA"}`,
	} {
		rows := mustStream(t, text, plainNet("x"), Options{Copy: []string{"note", "ID"}})
		assert.Equal(t, []string{` a,"b"`, "007", " NA", "1.50"}, rows.Copies)
	}
}

func TestLabelsFindTheNetsClasses(t *testing.T) {
	for _, c := range []struct{ trained, later, want string }{
		{"spam ham", "Spam HAM.", "spam ham"},
		{"<=50K >50K", "<=50K. >50K.", "<=50K >50K"},
		{"0 1", "True no", "1 0"},
		{"hid other", "hId Hid", "hId hid"},
	} {
		file := func(labels string) string {
			return lines("x,class", 2, func(i int) string { return cells(scattered(i), strings.Fields(labels)[i]) })
		}
		table, _ := mustRead(t, file(c.trained), Options{})
		assert.Equal(t, strings.Fields(c.want), mustStream(t, file(c.later), netFor(table), Options{}).Labels)
	}
}

func TestRetrainingKeepsTheSpellingOfClasses(t *testing.T) {
	for first, want := range map[string]string{"x,class\n1,ham\n3,spam\n": "x → class[ham spam]", "x,class\n1,Spam\n3,spam\n": "x → class[Ham Spam spam]"} {
		table, _ := mustRead(t, first, Options{Categorical: []string{"class"}})
		table, _ = mustRead(t, "x,class\n1,Ham\n3,Spam\n4,Spam\n7,spam\n", Options{Like: netFor(table)})
		assert.Equal(t, want, columns(table))
	}
}

func TestANumberJustPastTheRangeIsNotMultipliedByAThousand(t *testing.T) {
	table, _ := mustRead(t, "x;class\n1,5;a\n2,5;b\n", Options{})
	net := netFor(table)
	net.Inputs[0].Range = &ir.Interval{Lo: 1.5, Hi: 2.5}
	rows := mustStream(t, "x,note\n2.875,p\n", net, Options{})
	require.Len(t, rows.Faults, 1)
	assert.ErrorContains(t, rows.Faults[0].Err, "could have a decimal mark or a thousands separator")
}
