package dataset

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

const wekaHeader = "@relation r\n@attribute x numeric\n@attribute c {a b,'?' 'é'}\n@attribute k {no,yes}\n@data"

func TestARFFIsReadAsWekaReadsIt(t *testing.T) {
	for rows, want := range map[string]string{
		"\n1,a,no%checked\n% a comment\n2,b,yes % too\n": "1 a no 2 b yes",
		"\n1,a no\n2\tb,,yes\n":                          "1 a no 2 b yes",
		" 1,a,no\n2,b,yes\n":                             "1 a no 2 b yes",
		"\n1,'?',no\n?,?,yes\n":                          "1 ? no NaN NaN yes",
		"\n'1','\\351',no\n2,\"\\142\",'yes\n":           "1 é no 2 b yes",
		"\n{}\n{0,2,,1 b 2 yes,}\n":                      "0 a no 2 b yes",
	} {
		table, _ := mustRead(t, wekaHeader+rows, Options{})
		got := ""
		for r := range table.Len() {
			category := "NaN"
			if code := table.Row(r)[1]; code > 0 {
				category = table.Inputs[1].Category(int(code))
			}
			got += " " + printed(table.Row(r)[:1]) + " " + category + " " + table.Classes[table.Labels[r]]
		}
		assert.Equal(t, want, got[1:], rows)
		assert.Nil(t, table.Weights)
		requireStreamsAlike(t, wekaHeader+rows, table, Options{})
	}
	table, _ := mustRead(t, wekaHeader+"\n1,a,no,{2}\n2,b,yes {0.5}\n{0 3}, {4}\n4,a,no\n", Options{})
	assert.Equal(t, []float64{2, 0.5, 4, 1}, table.Weights)
}

func TestARFFFaultsNameTheirLine(t *testing.T) {
	for row, want := range map[string]string{
		"1,zz,no":    `"zz" is not declared as a value of attribute "c"`,
		"1,A,no":     `"A" is not declared`,
		"NA,a,no":    `"NA" is not a number`,
		"1,,no":      `"no" is not declared`,
		"1,'a,no":    `"a,no" is not declared`,
		"1,a":        "this row has 2 values, but there are 3 attributes",
		"1,a,no,7":   "this row has more values",
		"1,a,no,{x}": "a row's weight is a number",
		"{1 a,1 b}":  "index 1 comes after index 1",
		"{1 a,0 5}":  "index 0 comes after index 1",
		"{0 5":       "a sparse row must end with }",
	} {
		assert.ErrorContains(t, readError(wekaHeader+"\n2,b,yes\n"+row+"\n", Options{}), "f:7: "+want)
	}
}

func TestNoGuessOverridesADeclaration(t *testing.T) {
	table, summary := mustRead(t, `@relation r
@attribute date numeric
@attribute code real
@attribute zip string
@attribute who {p,P,1,1.0,Total}
@attribute bag relational
  @attribute inner numeric
@end bag
@attribute k {1,1.0}
@data
20240101,007,'007',p,'1',1
20240102,010,10,P,'2',1.0
20240103,011,10,1,'3',1
20240104,012,10,1.0,'4',1
20240105,013,10,Total,'5',1
`, Options{})
	assert.Equal(t, "date code zip[007 10] who[1 1.0 P Total p] → k[1 1.0]", columns(table))
	assert.Equal(t, []string{"bag"}, summary.LeftOut)
}
