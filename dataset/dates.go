package dataset

import (
	"math"
	"regexp"
	"slices"
	"strings"
)

// datePattern matches dates and times of day. They are left out and never parsed, so it does not
// matter whether the day or the month comes first.
var datePattern = func() *regexp.Regexp {
	const (
		day   = `[0-3]?\d(?:st|nd|rd|th)?`
		month = `(?:jan|j[äa]n|f[eé][bv]|m[aä]r|mrz|a[pvb]r|ma[iyg]|ju[nli]|a[uo][gû]|ago|se[pt]|o[ckut]t|nov|d[eéi][czs]|ene)\pL{0,6}\.?`
		year  = `(?:\d{4}|'?\d\d)`
		gap   = `(?:[-/., ]{1,2}| de | of )`
		clock = `\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)? ?(?:[a-z]{1,4})? ?(?:[-+]\d\d:?(?:\d\d)?)?`
	)
	date := strings.Join([]string{
		`\d{4}[-/.] ?[01]?\d[-/.] ?[0-3]?\d\.?`,
		`[0-3]?\d[-/.] ?[0-3]?\d[-/.] ?\d{4}`,
		`[0-3]?\d[-/][0-3]?\d[-/]\d\d|\d\d[-/.][01]\d[-/.]\d\d`,
		`[12]\d{3}[-/](?:0[1-9]|1[0-2])|(?:0?[1-9]|1[0-2])[-/][12]\d{3}|[12]\d{3}-?(?:w\d\d|q[1-4])`,
		`\d{4}[年년] ?\d\d?[月월] ?(?:\d\d?[日일])?`,
		`[12]\d{7}t\d{4,6}z?`,
		day + gap + `?` + month + `(?:` + gap + `?` + year + `)?`,
		month + gap + `(?:` + day + gap + `)?(?:` + clock + ` )?` + year,
		`\d{4}` + gap + month + `(?:` + gap + day + `)?`,
	}, "|")
	return regexp.MustCompile(`(?i)^(?:(?:\pL{2,10}\.?,? )?(?:` + date + `)(?:(?:t|,? +| at )` + clock + `)?|` + clock + `)$`)
}()

func isDate(text string) bool {
	return len(text) < 64 && strings.ContainsAny(text, "0123456789") && datePattern.MatchString(text)
}

var (
	dateWords = strings.Fields("date datum fecha datetime timestamp created updated dob")
	timeWords = strings.Fields("time ts epoch unix")
)

// holdsNumericDates recognises 20240131, and under a name such as "date" also a spreadsheet's count
// of days and Unix time.
func (g *grid) holdsNumericDates(c *column) bool {
	isDayCount := c.low >= 10_000 && c.high < 80_000
	isUnixTime := c.low >= 5e8 && c.high < 3e9 || c.low >= 5e11 && c.high < 3e12
	for _, word := range nameWords(c.name) {
		if slices.Contains(dateWords, word) && (isDayCount || c.low >= 1e8) || slices.Contains(timeWords, word) && isUnixTime {
			return true
		}
	}
	if c.low < 1900_00_00 || c.high >= 2100_00_00 || c.numbers < 3 {
		return false
	}
	for r := range g.rowCount() {
		if value := g.at(r, c); !math.IsNaN(value) {
			if month, day := int(value)/100%100, int(value)%100; month < 1 || month > 12 || day < 1 || day > 31 {
				return false
			}
		}
	}
	return true
}
