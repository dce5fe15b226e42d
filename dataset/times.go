package dataset

import (
	"math"
	"strings"
	"time"
)

// The spellings of dates that can put rows in order. Go's "2" and "1" also take two digits.
var (
	plainDates      = []string{"2006-1-2", "2006/1/2", "2006-1", "2.1.2006", "2 Jan 2006", "2-Jan-2006", "2 January 2006", "Jan 2, 2006", "January 2, 2006"}
	dayFirstDates   = []string{"2/1/2006", "2-1-2006", "2/1/06"}
	monthFirstDates = []string{"1/2/2006", "1-2-2006", "1/2/06"}
	clocks          = []string{"", "T15:04:05Z07:00", "T15:04:05", " 15:04:05", " 15:04:05Z07:00", " 15:04:05Z07", " 15:04:05 MST", "T15:04", " 15:04", " 3:04 PM", " 3:04:05 PM"}
)

// A dateParser tries the spelling that last fitted before the others.
type dateParser struct {
	layouts []string
	last    int
}

func newDateParser(orders []string) *dateParser {
	p := &dateParser{}
	for _, date := range append(orders[:len(orders):len(orders)], plainDates...) {
		for _, clock := range clocks {
			p.layouts = append(p.layouts, date+clock)
		}
	}
	return p
}

// seconds returns Unix time.
func (p *dateParser) seconds(text string) (float64, bool) {
	for range p.layouts {
		if t, err := time.Parse(p.layouts[p.last], strings.TrimSpace(text)); err == nil {
			return float64(t.Unix()) + float64(t.Nanosecond())/1e9, true
		}
		p.last = (p.last + 1) % len(p.layouts)
	}
	return 0, false
}

// rowTimes reads a column of numbers or of dates. Whether the day or the month comes first must show.
func (g *grid) rowTimes(c *column) ([]float64, error) {
	if err := g.requireValues(c); err != nil {
		return nil, err
	}
	dayFirst, dayFault := g.wordTimes(c, newDateParser(dayFirstDates))
	monthFirst, monthFault := g.wordTimes(c, newDateParser(monthFirstDates))
	seconds := dayFirst
	switch {
	case dayFault != nil && monthFault != nil:
		w := dayFault
		if monthFault.line > w.line {
			w = monthFault
		}
		return nil, g.errorAt(int(w.line), c.index+1, "%s in column %s cannot put the rows in order; write all as numbers, or as dates such as 2024-01-31", quote(w.text), quote(c.name))
	case dayFault != nil:
		seconds = monthFirst
	case monthFault == nil:
		for i, w := range c.words {
			if dayFirst[i] != monthFirst[i] {
				return nil, g.errorAt(int(w.line), c.index+1, "in %s of column %s, the day or the month could come first; write dates as 2024-01-31", quote(w.text), quote(c.name))
			}
		}
	}
	times := make([]float64, g.rowCount())
	for r := range times {
		if times[r] = g.at(r, c); math.IsNaN(times[r]) {
			index, _ := wordIndex(times[r])
			times[r] = seconds[index]
		}
	}
	return times, nil
}

// wordTimes returns the time of each word, or the first word that has none.
func (g *grid) wordTimes(c *column, dates *dateParser) (seconds []float64, fault *word) {
	seconds = make([]float64, len(c.words))
	allNumbers := c.numbers > 0 || c.mostTexts(isNumberText)
	for i, w := range c.words {
		ok := w.rows == 0
		if !ok && allNumbers {
			seconds[i], ok = g.readNumber(w.text)
		} else if !ok {
			seconds[i], ok = dates.seconds(w.text)
		}
		if !ok || math.IsNaN(seconds[i]) {
			return nil, &c.words[i]
		}
	}
	return seconds, nil
}
