package dataset

import (
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/lsnnc/lsnnc/internal/shareddata"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

const (
	cleanHeader = "size,rate,town,kind\n"
	cleanRows   = "1234.5,0.25,Köln,class 1\n20,-1.5,Oslo,class 2\n15000,3,Oslo,class 1\n7.75,2.5,Köln,class 2\n"
	clean       = cleanHeader + cleanRows
	arffHeader  = "% about\n@RELATION r\n@attribute 'size' REAL\n@attribute rate\tnumeric % per day\n" +
		"@attribute town{Oslo, 'Köln'}\n@attribute \"kind\" {'class 1','class 2'}\n\n@data\n"
)

func replaced(text string, pairs ...string) string {
	return strings.NewReplacer(pairs...).Replace(text)
}

func savedForms() map[string]string {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(replaced(clean, ",", "\t", "\n", "\r\n"))
	german := replaced(clean, ",", ";", ".", ",")
	half := strings.Index(clean, "15000")
	return map[string]string{
		"clean":                 clean,
		"CRLF":                  replaced(clean, "\n", "\r\n"),
		"CR":                    replaced(clean, "\n", "\r"),
		"no last line end":      strings.TrimSpace(clean),
		"byte-order mark":       "\ufeff" + clean,
		"UTF-16":                utf16,
		"gzip":                  gzipped(utf16),
		"tabs":                  replaced(clean, ",", "\t"),
		"bars":                  replaced(clean, ",", " | "),
		"spaces":                replaced(clean, ",class 1", `  "class 1"`, ",class 2", "\t\"class 2\" ", ",", "   ", "\n", "\n  "),
		"NumPy header":          "# " + replaced(clean, ",class 1", ` "class 1"`, ",class 2", ` "class 2"`, ",", " "),
		"decimal commas":        german,
		"quoted decimal commas": `"` + strings.TrimSuffix(replaced(german, ";", `","`, "\n", "\"\n\""), `"`),
		"thousands commas":      replaced(clean, "1234.5", `"1,234.5"`, "15000", `"15,000"`),
		"thousands points":      replaced(german, "1234,5", "1.234,5", "15000", "15.000"),
		"thousands spaces":      replaced(german, "1234,5", "1\u00a0234,5", "15000", "15 000", "-", "−"),
		"exponents":             replaced(clean, "1234.5", "1.2345E+03", "15000", "15e3", "0.25", "+.25"),
		"padded cells":          replaced(clean, ",", " ,\u00a0", "Oslo", "Oslo\x00") + "\x1a",
		"single quotes":         replaced(clean, "Oslo", "'Oslo'", "size", "'size'"),
		"separate accents":      replaced(clean, "ö", "o\u0308"),
		"trailing separators":   replaced(clean, "\n", ",,\n"),
		"trailing in rows only": cleanHeader + replaced(cleanRows, "\n", ",\n"),
		"trailing in header":    replaced(cleanHeader, "\n", ",\n") + cleanRows,
		"empty rows":            "\n,,,\n" + replaced(clean, "\n", "\n \n,,,\n\n"),
		"code fence":            "```csv\n" + clean + "```\n",
		"Markdown":              replaced("|"+cleanHeader+"---,---:,:---:,---\n"+cleanRows, ",", " | ", "\n", " |\n| "),
		"psql":                  replaced(cleanHeader, ",", " | ") + "-----+------+------+-----\n" + replaced(cleanRows, ",", " | ") + "(4 rows)\n",
		"sqlcmd":                cleanHeader + "----,----,----,----\n" + cleanRows + "\n(4 rows affected)\n",
		"comments":              "# by hand\n" + clean[:half] + "# March, April\n" + clean[half:],
		"footnote":              clean + "Source: our own count,,,\n",
		"sep line":              "sep=;\r\n" + german,
		"title":                 "Sales, by town, in 2024\n\n" + clean,
		"padded title":          "Sales,,,\n" + clean,
		"export details":        "Exported,2024-01-31,,\nRows,4,,\n# by hand\n" + clean,
		"group names":           "measured,measured,,given\n" + clean,
		"units":                 cleanHeader + "cm,(1/s),,\n" + cleanRows,
		"repeated header":       clean[:half] + "\ufeff" + cleanHeader + clean[half:],
		"totals":                clean + "Total,4.25,,\n",
		"R row names":           cleanHeader + "1,1234.5,0.25,Köln,class 1\n2,20,-1.5,Oslo,class 2\n3,15000,3,Oslo,class 1\n4,7.75,2.5,Köln,class 2\n",
		"line break in a cell":  "note," + cleanHeader + "\"a\n1,2,\"\"x\"\",y\",1234.5,0.25,Köln,class 1\n5\" nail,20,-1.5,Oslo,class 2\n\"Big\" Joe,15000,3,Oslo,class 1\nd,7.75,2.5,Köln,class 2\n",
		"ARFF":                  arffHeader + replaced(cleanRows, "class 1", "'class 1' % one", "class 2", "'class\\0402'", "Oslo", ` "Oslo" `) + "%\n",
		"JSON lines": `{"size":1234.5,"rate":0.25,"town":"K\u00f6ln","kind":"class 1"}
{"size": 20, "rate": -1.5, "town": " Oslo", "kind": "class 2"}

{"size":15e3,"rate":"3","town":"Oslo","kind":"class 1"}
{"size":7.75,"rate":2.5,"town":"Köln","kind":"class 2"}`,
		"sparse ARFF": arffHeader + "{0 1234.5, 1 0.25, 2 Köln}\n{0 20,1 -1.5,3 'class 2'}\n{0 15000,1 3}\n{0 7.75,1 2.5,2 'Köln',3 'class 2'}\n",
	}
}

func TestSavedFormsReadAlike(t *testing.T) {
	reference, _ := mustRead(t, clean, Options{Label: "kind"})
	for name, text := range savedForms() {
		t.Run(name, func(t *testing.T) {
			table, _, err := Read("f", iotest.OneByteReader(strings.NewReader(text)), Options{Label: "kind"})
			require.NoError(t, err)
			assert.Equal(t, "size rate town[Köln Oslo] → kind[class 1 class 2]", norm.NFC.String(columns(table)))
			assert.Equal(t, []float64{1234.5, 0.25, 1, 20, -1.5, 2, 15000, 3, 2, 7.75, 2.5, 1}, table.Values)
			assert.Equal(t, []int32{0, 1, 0, 1}, table.Labels)
			if name == "footnote" {
				return // It is a row without a label.
			}
			requireStreamsAlike(t, text, table, Options{})
			if reference.Lines = table.Lines; name != "thousands points" {
				requireStreamsAlike(t, text, reference, Options{})
			}
		})
	}
}

func TestPublicFiles(t *testing.T) {
	for name, want := range map[string]struct {
		rows, inputs, classes int
		label                 string
	}{
		"inputs/iris-r-row-names.csv": {150, 4, 3, "Species"},
		"inputs/iris-id-column.csv":   {150, 4, 3, "Species"},
		"inputs/iris-excel-de.csv":    {150, 4, 3, "Species"},
		"inputs/iris-label-first.tsv": {150, 4, 3, "Species"},
		"inputs/iris.arff":            {150, 4, 3, "class"},
		"inputs/weather.numeric.arff": {14, 4, 2, "play"},
		"inputs/labor.arff":           {57, 16, 2, "class"},
		"inputs/ecoli.data":           {336, 7, 8, "x9"},
		"inputs/german.csv":           {1000, 20, 2, "x21"},
		"inputs/horse-colic.csv":      {300, 27, 2, "x28"},
		"data/glass.csv":              {214, 9, 6, "class"},
		"data/vowel.csv":              {990, 9, 11, "class"},
		"data/vehicle.csv":            {846, 18, 4, "class"},
		"data/digits.csv":             {1797, 64, 10, "class"},
		"data/satellite.csv":          {6435, 36, 6, "class"},
	} {
		t.Run(name, func(t *testing.T) {
			path := shareddata.Path(t, name)
			table, summary, err := Load(path, Options{})
			require.NoError(t, err)
			t.Log(summary)
			assert.Equal(t, []int{want.rows, want.inputs, want.classes}, []int{table.Len(), len(table.Inputs), len(table.Classes)})
			assert.Equal(t, want.label, summary.Label)
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			requireStreamsAlike(t, string(text), table, Options{})
		})
	}
}

func TestRowsKeepTheirOrderAndLinesAcrossBlocks(t *testing.T) {
	const n = 30_000
	text := lines("note,x,class", n, func(i int) string { return "\"one\r\n\"\"two\"\",\"," + cells(float64(i)+0.5, ab(i)) })
	table, _ := mustRead(t, text, Options{Ignore: []string{"note"}})
	require.Equal(t, n, table.Len())
	for i := range n {
		if table.Values[i] != float64(i)+0.5 || int(table.Lines[i]) != 2+2*i {
			t.Fatalf("row %d is %v, on line %d", i, table.Values[i], table.Lines[i])
		}
	}
	requireStreamsAlike(t, gzipped(text), table, Options{})
}

func TestTheTailDecidesToo(t *testing.T) {
	head := lines("x;class", 60_000, func(i int) string { return replaced(cells(i*7%500, ab(i)), ",", ";") })

	table, _ := mustRead(t, head+"1.234;a\n2,5;b\n", Options{})
	assert.Equal(t, []float64{1234, 2.5}, table.Values[60_000:])

	rows, err := stream(head+"1.234;a\n2,5;b\n", netFor(table), Options{})
	require.NoError(t, err)
	assert.Equal(t, []float64{1234, 2.5}, rows.Values[60_000:], "the net has the mark")

	_, _, err = Read("f", strings.NewReader(head+"many;a\n"), Options{})
	assert.ErrorContains(t, err, `f:60002:1: "many" in column "x" is not a number`)

	table, _ = mustRead(t, head+"1;c\n", Options{})
	assert.Equal(t, []string{"a", "b", "c"}, table.Classes)
}
