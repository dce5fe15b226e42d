package dataset

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// monthPattern matches the names of the months and their short forms, in a few languages.
var monthPattern = func() string {
	names := []string{"sept", "mrz", "janv", "févr", "juil"}
	for name := range strings.FieldsSeq(`january february march april may june july august september october november december
		januar februar märz mai juni juli oktober dezember janvier février mars avril juin juillet août septembre octobre novembre décembre
		enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre`) {
		names = append(names, name, string([]rune(name)[:3]))
	}
	slices.Sort(names)
	return `(?:` + strings.Join(slices.Compact(names), "|") + `)\.?`
}()

// datePattern matches dates and times of day, whether the day or the month comes first.
var datePattern = sync.OnceValue(func() *regexp.Regexp {
	const (
		day   = `[0-3]?\d(?:st|nd|rd|th)?`
		year  = `(?:[12]\d{3}|'?\d\d)`
		gap   = `(?:[-/., ]{1,2}| de | of )`
		clock = `\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)? ?(?:[a-z]{1,4})? ?(?:[-+]\d\d:?(?:\d\d)?)?`
	)
	date := strings.Join([]string{
		`[12]\d{3}[-/.] ?(?:0?[1-9]|1[0-2])[-/.] ?[0-3]?\d\.?`,
		`[0-3]?\d[-/.] ?[0-3]?\d[-/.] ?[12]\d{3}`,
		`[0-3]?\d[-/][0-3]?\d[-/]\d\d|\d\d[-/.][01]\d[-/.]\d\d`,
		`(?:19|20)\d\d[-/](?:0[1-9]|1[0-2])|(?:0?[1-9]|1[0-2])[-/](?:19|20)\d\d|[12]\d{3}-?(?:w\d\d|q[1-4])`,
		`\d{4}[年년] ?\d\d?[月월] ?(?:\d\d?[日일])?`,
		`[12]\d{7}t\d{4,6}z?`,
		day + gap + `?` + monthPattern + `(?:` + gap + `?` + year + `)?`,
		monthPattern + gap + `(?:` + day + gap + `)?(?:` + clock + ` )?` + year,
		`\d{4}` + gap + monthPattern + `(?:` + gap + day + `)?`,
	}, "|")
	return regexp.MustCompile(`(?i)^(?:(?:\pL{2,10}\.?,? )?(?:` + date + `)(?:(?:t|,? +| at )` + clock + `)?|` + clock + `)$`)
})

var (
	fullYear  = regexp.MustCompile(`(?:^|[^\d.,]|\d\.)(?:1[6-9]|2[0-2])\d\d`)
	datePart  = regexp.MustCompile(`\d+|\pL{3,}`)
	dateWords = strings.Fields("date datum fecha datetime timestamp dob")
)

// holdsDates reports whether a column certainly holds dates. Grades such as 10-20-10 only look like
// them, and a few months or hours are categories. So it takes whole dates, or the column's name, or
// more values than a month has days.
func (g *grid) holdsDates(c *column) bool {
	if c.texts == 0 {
		return g.holdsNumericDates(c)
	}
	plain := c.distinctTexts > 31 || hasWordOf(c.name, dateWords)
	return c.texts >= c.numbers && c.mostTexts(func(text string) bool {
		return len(text) < 64 && strings.ContainsAny(text, "0123456789") && (plain || isWholeDate(text)) && datePattern().MatchString(text)
	})
}

// isWholeDate reports whether a date has a day, a month and a year of four digits.
func isWholeDate(text string) bool {
	return fullYear.MatchString(text) && len(datePart.FindAllString(text, 3)) == 3
}

// holdsNumericDates recognises 20240131 and a spreadsheet's count of days under a name such as
// "date", and the milliseconds since 1970 that pandas writes to JSON.
func (g *grid) holdsNumericDates(c *column) bool {
	var isDate func(n int64) bool
	switch {
	case c.fractions > 0:
		return false
	case c.low >= 1900_00_00 && c.high < 2200_00_00 && hasWordOf(c.name, dateWords):
		isDate = func(n int64) bool {
			_, err := time.Parse("20060102", strconv.FormatInt(n, 10))
			return err == nil
		}
	case c.low >= 20_000 && c.high < 60_000 && endsInWordOf(c.name, dateWords): // 1954 to 2064
		return !hasWordOf(c.name, []string{"to", "since"}) // sales_to_date
	case g.format == jsonLines && c.low >= 5e11 && c.high < 4e12:
		isDate = func(n int64) bool { return n%1000 == 0 }
	default:
		return false
	}
	for r := range g.rowCount() {
		if value := g.at(r, c); !math.IsNaN(value) && !isDate(int64(value)) {
			return false
		}
	}
	return true
}
