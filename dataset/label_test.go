package dataset

import (
	"testing"

	"github.com/lsnnc/lsnnc/internal/option"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestALabelIsTakenOnlyWhereItIsPlain(t *testing.T) {
	table := func(header string) string {
		return lines(header, 40, func(i int) string { return cells(i%2, scattered(i), ab(i/3), ab(i/7)) })
	}
	for text, want := range map[string]string{
		table("Target,x,p,q"):    "Target",
		table("p,x,class,label"): "label",
		table(""):                "x4",
		lines(",class,x,p", 40, func(i int) string { return cells(i, ab(i), scattered(i), ab(i/3)) }): "class",
		"@relation r\n@attribute p {a,b}\n@attribute q {a,b}\n@data\na,b\nb,a\n":                      "q",
	} {
		_, summary := mustRead(t, text, Options{})
		assert.Equal(t, want, summary.Label)
	}
	err := readError(table("survived,fare,class,-port of call"), Options{})
	require.Error(t, err)
	assert.Equal(t, `f: the label could be any of these columns; add one of:
  --label survived   (0, 1)
  --label class   (a, b)
  --label='-port of call'   (a, b)`, option.AsFlags(err))
}

func TestGapsAreNoClasses(t *testing.T) {
	for _, gap := range []string{`\N`, "#N/A", "NULL", "<NA>", "nan", "?"} {
		table, _ := mustRead(t, "x,class\n1,a\n2,"+gap+"\n3,b\n", Options{})
		assert.Equal(t, []string{"a", "b"}, table.Classes, gap)
		assert.Equal(t, []int32{2, 4}, table.Lines)
	}
}

func TestNAIsAValueWhereTheFileShowsIt(t *testing.T) {
	for text, want := range map[string]string{
		"v,class\nEU,a\nNA,b\n,a\nAS,b\nEU,a\n":                                                "2 3 NaN 1 2",
		"v,class\nEU,a\nNA,b\nEU,a\n":                                                          "1 NaN 1",
		"v,class\nred,a\nNA,b\n,a\nred,b\n":                                                    "1 NaN NaN 1",
		"\"v\",\"class\"\n\"EU\",\"a\"\n\"NA\",\"b\"\nNA,\"a\"\n\"EU\",\"b\"\n":                "1 2 NaN 1",
		"\"v\",\"class\"\n\"EU\",\"0\"\n\"NA\",\"1\"\n\"EU\",\"1\"\n":                          "1 NaN 1",
		`{"v":"EU","class":0}` + "\n" + `{"v":"NA","class":1}` + "\n" + `{"v":null,"class":1}`: "1 2 NaN",
	} {
		table, _ := mustRead(t, text, Options{})
		assert.Equal(t, want, printed(table.Values), text)
		requireStreamsAlike(t, text, table, Options{})
	}
}
