package dataset

import (
	"fmt"
	"math/bits"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// withColumn makes a table of 60 rows whose first column is under test.
func withColumn(name string, value func(i int) any) string {
	return lines(name+",y,class", 60, func(i int) string {
		text := fmt.Sprint(value(i))
		if strings.Contains(text, ",") {
			text = `"` + text + `"`
		}
		return text + "," + cells(scattered(i), ab(i/30))
	})
}

func cycle(words ...string) func(int) any { return func(i int) any { return words[i%len(words)] } }

func TestColumnsAreUnderstood(t *testing.T) {
	const dropped = "y → class[a b]"
	for name, c := range map[string]struct {
		text, want string
		options    Options
	}{
		"label by position":  {text: "1.5,7,a\n2.5,8,a\n", options: Options{Label: "2"}, want: "x1 x3[a] → x2[7 8]"},
		"only few-valued":    {text: lines("x,k,y", 40, func(i int) string { return cells(scattered(i), i%2, scattered(i+9)) }), want: "x y → k[0 1]"},
		"many class numbers": {text: lines("x,k", 200, func(i int) string { return cells(scattered(i), i%25) }), want: "x → k[0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24]"},
		"one row":            {text: "x,y\n1,a\n", want: "x → y[a]"},
		"XOR":                {text: "0,0,0\n0,1,1\n1,0,1\n1,1,0\n", want: "x1 x2 → x3[0 1]"},
		"tiny and rising":    {text: "x,y,class\n1,1,a\n2,4,a\n3,9,b\n4,16,b\n", want: "x y → class[a b]"},
		"parity in order": {text: lines("", 1024, func(i int) string {
			return replaced(fmt.Sprintf("%010b%d", i, bits.OnesCount(uint(i))%2), "0", "0 ", "1", "1 ")
		}), want: "x1 x2 x3 x4 x5 x6 x7 x8 x9 x10 → x11[0 1]"},
		"a count alone":         {text: lines("x,c", 50, func(i int) string { return cells(i, ab(i/25)) }), want: "x → c[a b]"},
		"row counter":           {text: withColumn("t", func(i int) any { return i + 1 }), want: dropped},
		"shuffled counter":      {text: withColumn("t", func(i int) any { return i * 7 % 60 }), want: dropped},
		"counter kept":          {text: withColumn("t", func(i int) any { return i + 1 }), options: Options{Use: []string{"T"}}, want: "t " + dropped},
		"counter with a gap":    {text: withColumn("t", func(i int) any { return i + 1 }) + ",7.5,a\n", want: dropped},
		"a few ids":             {text: withColumn("shop_id", func(i int) any { return i % 4 }), want: "shop_id " + dropped},
		"a sweep of x":          {text: withColumn("x", func(i int) any { return i }), want: "x " + dropped},
		"uneven tabs":           {text: lines("", 40, func(i int) string { return fmt.Sprint(scattered(i), strings.Repeat("\t", 1+i/39), "7\t", ab(i)) }), want: "x1 x2 → x3[a b]"},
		"tabs and blanks":       {text: "1.5\tclass 1\n2.5\tclass 2\n", want: "x1 → x2[class 1 class 2]"},
		"sorted measurements":   {text: withColumn("lumen", func(i int) any { return 200 + i*i*i + i }), want: "lumen " + dropped},
		"a sweep of voltage":    {text: withColumn("input voltage", func(i int) any { return 10 * i }), want: "input voltage " + dropped},
		"dash in the first row": {text: "v,c\n-,a\n2.5,b\n-,a\n", options: Options{Categorical: []string{"v"}}, want: "v[2.5 -] → c[a b]"},
		"shuffled ids":          {text: withColumn("customerID", func(i int) any { return 9000 + i*37%101 }), want: dropped},
		"invoice codes":         {text: withColumn("v", func(i int) any { return fmt.Sprint("INV ", 1000+i) }), want: dropped},
		"telephones":            {text: withColumn("v", func(i int) any { return fmt.Sprint("+1 555 ", 1000+i) }), want: dropped},
		"names":                 {text: withColumn("who", func(i int) any { return fmt.Sprint("user", i) }), want: dropped},
		"sorted income":         {text: withColumn("income", func(i int) any { return 20000 + 37*i*i + i }), want: "income " + dropped},
		"sorted ages":           {text: withColumn("age", func(i int) any { return 18 + i }), want: "age " + dropped},
		"rising fractions":      {text: withColumn("time", func(i int) any { return float64(i) / 4 }), want: "time " + dropped},
		"amount paid":           {text: withColumn("paid", func(i int) any { return i * 37 % 101 }), want: "paid " + dropped},
		"compact dates":         {text: withColumn("birth_date", func(i int) any { return 20240101 + i%28 }), want: dropped},
		"numbered orders":       {text: withColumn("order_no", func(i int) any { return 500 + i }), want: dropped},
		"sorted years":          {text: withColumn("t", func(i int) any { return 1970 + i }), want: "t " + dropped},
		"sorted elevation":      {text: withColumn("elevation", func(i int) any { return 2000 + 3*i + i%2 }), want: "elevation " + dropped},
		"updated balance":       {text: withColumn("updated_balance", func(i int) any { return 20000 + i*377%1001 }), want: "updated_balance " + dropped},
		"time stamps":           {text: withColumn("timestamp", func(i int) any { return 1_700_000_000 + i*i }), want: "timestamp " + dropped},
		"grades like dates":     {text: withColumn("v", cycle("10-10-10", "12-12-12")), want: "v[10-10-10 12-12-12] " + dropped},
		"a few months":          {text: withColumn("v", cycle("Jan-2018", "Feb-2018")), want: "v[Feb-2018 Jan-2018] " + dropped},
		"leading zeros":         {text: withColumn("v", cycle("01141", "90210")), want: "v[01141 90210] " + dropped},
		"one leading zero":      {text: withColumn("v", func(i int) any { return fmt.Sprintf("%0*d", 1+i/59*2, i%13) }), want: "v " + dropped},
		"gaps among numbers":    {text: withColumn("v", cycle("1", "2", `\N`, "NULL", "#N/A", "N/A", "<NA>", "None", "n/a")), want: "v " + dropped},
		"gaps among words":      {text: withColumn("v", cycle("p", `\N`, "NULL", "#N/A", "N/A", "<NA>", "None")), want: "v[None p] " + dropped},
		"seats":                 {text: withColumn("v", func(i int) any { return fmt.Sprint(10+i%20, "AB"[i%2:][:1]) }), want: "v[10A 11B 12A 13B 14A 15B 16A 17B 18A 19B 20A 21B 22A 23B 24A 25B 26A 27B 28A 29B] " + dropped},
		"serial dates":          {text: withColumn("order date", func(i int) any { return 45300 + i%9 }), want: dropped},
		"sales to date":         {text: withColumn("sales_to_date", func(i int) any { return 45300 + i%9 }), want: "sales_to_date " + dropped},
		"empty column":          {text: withColumn("v", cycle("", "NA")), want: dropped},
		"months":                {text: withColumn("v", cycle("may", "jun")), want: "v[jun may] " + dropped},
		"levels":                {text: withColumn("v", cycle("2", "10", "4", "5more")), want: "v[2 4 10 5more] " + dropped},
		"ranges":                {text: withColumn("v", cycle("10-19", "20-29", "36 months")), want: "v[10-19 20-29 36 months] " + dropped},
		"truth values":          {text: withColumn("v", cycle("TRUE", "FALSE", "TRUE", "false", "True", "FALSE")), want: "v[FALSE TRUE] " + dropped},
		"case that matters":     {text: withColumn("v", func(i int) any { return []string{"k", "K"}[i/30] }), want: "v[K k] " + dropped},
		"case kept":             {text: withColumn("v", cycle("k", "K")), options: Options{Categorical: []string{"v"}}, want: "v[K k] " + dropped},
		"None, Na and other":    {text: withColumn("v", cycle("None", "Na", "other", "NA")), want: "v[Na None] " + dropped},
		"Namibia":               {text: withColumn("v", cycle("NA", "ZA")), options: Options{NotMissing: []string{"NA"}}, want: "v[NA ZA] " + dropped},
		"postcodes":             {text: withColumn("v", cycle("01067", "900", "900.0")), options: Options{Categorical: []string{"1"}}, want: "v[900 01067] " + dropped},
		"rare category":         {text: withColumn("v", func(i int) any { return []string{"p", "q", "r"}[i/59+min(i/30, 1)] }), want: "v[p q] " + dropped},
		"name with a comma":     {text: withColumn(`"v, w"`, cycle("p")), options: Options{Ignore: []string{"v", " w"}}, want: dropped},
		"further gap words":     {text: withColumn("v", cycle("1.5", "n/a", "-999.0")), options: Options{Missing: []string{"N/A", "-999"}}, want: "v " + dropped},
		"labels 1 and 1.0":      {text: "x,c\n1,10\n3,2\n2,2.0\n5,2\n4,02\n", options: Options{Label: "c"}, want: "x → c[02 2 10]"},
		"labels as spelled":     {text: "x,c\n1,1.0\n3,2.50\n", options: Options{Label: "c"}, want: "x → c[1.0 2.50]"},
		"labels by case":        {text: "x,c\n1,hid\n3,hId\n2,hid\n", want: "x → c[hId hid]"},
		"labels as typed":       {text: "x,c\n1,yes\n3,no\n2,Yes\n4,NO\n5,no\n6,yes.\n7,ｙｅｓ\n8,yes\n", options: Options{Label: "c"}, want: "x → c[no yes]"},
		"labels kept apart":     {text: "x,c\n1,a\n3,A\n", options: Options{Label: "c", Categorical: []string{"c"}}, want: "x → c[A a]"},
		"end of a dump":         {text: "COPY t (x, c) FROM stdin;\n1.5\ta\n2.5\tb\n3.5\ta\n\\.\n", want: "x1 → x2[a b]"},
		"labels merged":         {text: "x,c\n1,hid\n3,hId\n2,hid\n", options: Options{MergeCase: true}, want: "x → c[hid]"},
		"label NA":              {text: "x,c\n1,NA\n3,None\n", options: Options{NotMissing: []string{"NA"}}, want: "x → c[NA None]"},
		"0 as gap and class":    {text: "x,c\n0,0\n3,1\n4,0\n", options: Options{Missing: []string{"0"}}, want: "x → c[0 1]"},
		"text with a header":    {text: "cap,odor,eat\nx,p,no\nx,a,yes\nb,a,yes\nb,p,no\n", options: Options{Label: "eat"}, want: "cap[b x] odor[a p] → eat[no yes]"},
		"text without":          {text: "x,p,no\nx,a,yes\nb,a,yes\nb,p,no\n", want: "x1[b x] x2[a p] → x3[no yes]"},
		"pandas header":         {text: lines("0,1,2", 20, func(i int) string { return cells(scattered(i), scattered(i+5), i%2) }), want: "0 1 → 2[0 1]"},
		"wavelengths":           {text: lines("400,410,420,fruit", 20, func(i int) string { return cells(scattered(i), scattered(i+5), scattered(i+7), ab(i)) }), want: "400 410 420 → fruit[a b]"},
		"header by option":      {text: "7,3,1\n1,2,0\n5,4,1\n", options: Options{Header: new(true), Label: "3"}, want: "7 1 → 3[2 4]"},
		"no header by option":   {text: "p,u\nq,v\np,w\n", options: Options{Header: new(false)}, want: "x1[p q] → x2[u v w]"},
		"separator by option":   {text: "x:c\n1:a\n3:b\n", options: Options{Separator: ":"}, want: "x → c[a b]"},
		"lines skipped":         {text: "9,9\nx,c\n1,a\n3,b\n", options: Options{SkipLines: 1}, want: "x → c[a b]"},
		"NA declared in ARFF":   {text: "@relation r\n@attribute v {NA,1}\n@attribute d date\n@attribute c {NA,EU}\n@data\nNA,x,NA\n1,y,EU\n", want: "v[1 NA] → c[EU NA]"},
	} {
		t.Run(name, func(t *testing.T) {
			table, _ := mustRead(t, c.text, c.options)
			assert.Equal(t, c.want, columns(table))
			requireStreamsAlike(t, c.text, table, Options{Separator: c.options.Separator, SkipLines: c.options.SkipLines})
		})
	}
}

func TestDatesAreLeftOut(t *testing.T) {
	for _, date := range []string{"2024-01-31", "2024/1/3", "31/01/2024", "1/31/24", "31.01.2024", "31.01.24", "31 Jan 2024", "31-JAN-24",
		"January 31st, 2024", "Wed, 31 Jan 2024 10:00:00 GMT", "2024-01-31T10:00:00.5+01:00", "2024-01-31 10:00", "1/31/2024 9:05 PM",
		"3. März 2024", "Jan-24", "2024-01", "10:15:00", "2024年1月31日", "Wed Jan 31 10:00:00 UTC 2024"} {
		table, summary := mustRead(t, withColumn("date", cycle(date)), Options{})
		assert.Len(t, table.Inputs, 1, date)
		assert.Contains(t, summary.String(), `left out: "date" (dates)`)
	}
}

func TestRefusals(t *testing.T) {
	stray := func(word string) string {
		return withColumn("v", func(i int) any { return map[bool]any{true: word, false: scattered(i)}[i == 7] })
	}
	for _, c := range []struct {
		text, want string
		options    Options
	}{
		{text: " \n,,\n", want: "f: the file is empty"},
		{text: "x,y,class\n", want: "f: the file has a header but no rows"},
		{text: `[{"x": 1, "c": "a"}]`, want: "this is a JSON array"},
		{text: "1\n2\n", want: "has one column"},
		{text: "x,y,c\n1,2,a\n3,b\n4,5,a\n", want: "f:3: this row has 2 cells, but the header has 3"},
		{text: "1,2\n1,2,3,a\n3,4,5,b\n", want: "f:1: this row has 2 cells, but the other rows have 4"},
		{text: "3.5,a\n1,2,a\n3,4,b\n", want: "f:1: this row has 2 cells, but the other rows have 3"},
		{text: "red,2,x\nred,1,2,a\nblue,3,4,b\n", want: "f:1: this row has 3 cells, but the other rows have 4"},
		{text: "x,c\n-,a\n2.5,b\n1.5,a\n", want: `f:2:1: "-" in column "x" is not a number`},
		{text: "+1 1:0.5 3:2\n-1 1:1e-3 2:4\n", want: "LIBSVM"},
		{text: "x,y,c\n5,1,3,5,a\n4,9,3,0,b\n", want: "f:2: this row has 5 cells, but the header has 3; a cell that holds a comma needs quotes"},
		{text: "x,y,z,c\n1.5,2,a\n2.5,3,b\n", want: "f:2: this row has 3 cells, but the header has 4"},
		{text: "x,c\n1,a\n2,\"b\n3,a\n", want: "f:3: a quote opens in this row and is never closed"},
		{text: "x,c\n1,a\n2,\"b\n3,\"a\n", want: "f:3: a quote opens in this row and does not close at the end of a cell"},
		{text: stray("oops"), want: `f:9:1: "oops" in column "v" is not a number`},
		{text: stray("inf"), want: `f:9:1: "inf" in column "v" is not a number`},
		{text: stray("0x10"), want: `"0x10" in column "v" is not a number`},
		{text: stray("1e300"), want: `f:9:1: 1e+300 in column "v" is beyond the limit of ±1e100`},
		{text: "abc,2.5,1,a\n1.5,2.5,2,a\n2.5,1,3,b\n", want: `f:1:1: "abc" in column "x1" is not a number`},
		{text: withColumn("v", func(i int) any { return fmt.Sprint("$", scattered(i)) }), want: `f:2:1: column "v" holds numbers with a unit or a symbol, such as "$0.5"`},
		{text: withColumn("v", func(i int) any { return fmt.Sprintf([]string{"%d", "(%d)"}[i%2], i) }), want: `such as "(1)"`},
		{text: "x;class\n1.234;a\n950;b\n", want: "could have a decimal mark or a thousands separator"},
		{text: "x\tclass\n1,234\ta\n950\tb\n", want: "could have a decimal mark or a thousands separator"},
		{text: "x,x,c\n1,2,a\n3,4,b\n", want: `f:1:2: columns 1 and 2 are both called "x"`},
		{text: "x,c\n1,NA\n3,EU\n", want: `f:2:2: the label "NA" could be a class or a missing value`},
		{text: "x,class\n1,\n3,\n", want: `the label "class" is missing in every row`},
		{text: "x,c\n1,K\xf6ln\n3,Oslo\n", want: `f:2:2: "K\xf6ln" is not UTF-8 text`},
		{text: "x\x00,\x00c\x00\n\x001\x00,\x00a\x00", want: "not a text file"},
		{text: gzipped(clean)[:60], want: "the compressed file is cut short"},
		{text: lines("kind,x,n", 40, func(i int) string { return cells(ab(i), scattered(i), i%3) }), want: "add one of:\n  Label: \"kind\"   (a, b)\n  Label: \"n\"   (0, 1, 2)"},
		{text: "label,x,class\na,1,p\nb,3,q\n", want: "add one of:\n  Label: \"label\"   (a, b)\n  Label: \"class\"   (p, q)"},
		{text: lines("x,y", 40, func(i int) string { return cells(scattered(i), scattered(i+1)) }), want: "no column has few enough"},
		{text: lines("x,target", 40, func(i int) string { return cells(i%2, scattered(i)) }), want: `"target" has too many different values`},
		{text: lines("id,c", 40, func(i int) string { return cells(i, ab(i)) }), want: `no column is left as an input; left out: "id" (a counter)`},
		{text: clean, options: Options{Label: "kin"}, want: `Label: there is no column "kin" among "size", "rate", "town", "kind"`},
		{text: "x,class\n1,m\n2,f\n3,m\n4,M\n", want: `f:5:2: the labels "m" and "M" differ only in letter case; say MergeCase: true if they are one class, or Categorical: "class" if`},
		{text: lines("x,class", 20, func(i int) string { return cells(scattered(i), "notspam") }) + "1,NotSpam\n", want: "differ only in letter case"},
		{text: clean, options: Options{Separator: "ab"}, want: "Separator is"},
		{text: arffHeader + "{7 1}\n", want: `f:9: "7" is not the index of an attribute`},
		{text: lines("x,c", 5000, func(i int) string { return cells(i%9, i) }), options: Options{Label: "c"}, want: "limit of 4096 classes"},
		{text: strings.Repeat("1,", MaxColumns+5) + "1\n", want: "limit of 131072 columns"},
		{text: clean + strings.Repeat(",", MaxColumns+5) + "1\n", want: "f:6: the table has more than the limit of 131072 columns"},
		{text: clean + strings.Repeat("x", MaxRowBytes+1), want: "f:6: this row is longer than the limit of 8 MB"},
	} {
		_, _, err := Read("f", strings.NewReader(c.text), c.options)
		assert.ErrorContains(t, err, c.want)
	}
}

func TestSummaryTellsEverythingThatWasLeftOut(t *testing.T) {
	table, summary := mustRead(t, "Report\n\nid;x;town;class\n1;1,5;Oslo;a\n2;;oslo;b\n3;2;Oslo;\n4;3;Rome;a\n;Total;;\n", Options{})
	assert.Equal(t, `f: 3 rows, 2 inputs, label "class" (by its name), 2 classes
  separated by semicolons, decimal commas
  left out: "id" (a counter); Use: "id" keeps one
  passed over 1 row above the table
  left out 2 rows with a missing label: line 6, 8
  taken as one category of "town": "Oslo" and "oslo"; Categorical: "town" keeps them apart
  categories: "town" (2)
  1 missing value in "x"`, summary.String())
	assert.Equal(t, "1.5 1 NaN 1 3 2", printed(table.Values))
	assert.Equal(t, []int32{4, 5, 7}, table.Lines)
}

func TestNAIsAMissingLabelUnlessItCouldBeAClass(t *testing.T) {
	for _, text := range []string{
		lines("x,c", 40, func(i int) string { return cells(scattered(i), ab(i)) }) + "1.5,NA\n",
		"x,c\n1.5,0.0\n2.5,1.0\n3.5,NaN\n",
	} {
		table, summary := mustRead(t, text, Options{})
		assert.Len(t, table.Classes, 2)
		assert.Contains(t, summary.String(), "left out 1 row with a missing label")
	}
}

func TestRowsThatAreNotDataAreCounted(t *testing.T) {
	const text = "x,y,class\n1.5,2,a\n,,\n\n# second batch\n2.5,3,b\n"
	want := []string{"passed over 1 comment line", "passed over 1 row of empty cells"}
	table, summary := mustRead(t, text, Options{})
	assert.Equal(t, want, notes(summary))
	rows, err := stream(text, netFor(table), Options{})
	require.NoError(t, err)
	assert.Equal(t, want, notes(rows.Summary))
}

func TestUnlabelledTablesKeepEveryNumber(t *testing.T) {
	table, _ := mustRead(t, lines("", 30, func(i int) string { return cells(i+1, i+2, i+3) }), Options{Unlabelled: true})
	require.Equal(t, 30, table.Len())
	assert.Equal(t, []float64{30, 31, 32}, table.Row(29))
	assert.Nil(t, table.Layout)
}
