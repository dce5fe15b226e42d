package dsl

import (
	"math"
	"strconv"
	"unicode/utf8"

	"github.com/lsnnc/lsnnc/ir"
)

// spelling returns the bytes of a name, which may be part of the file.
func (p *parser) spelling(t token) []byte {
	text := p.bytes(t)
	if t.kind != quoted {
		return text
	}
	plain := true
	for _, c := range text {
		plain = plain && c != '\\'
	}
	if !utf8.Valid(text) {
		p.syntaxError(t, "this name is not UTF-8: save the file as UTF-8")
	} else if !plain {
		unquoted, err := strconv.Unquote(string(text))
		if err == nil {
			return []byte(unquoted)
		}
		p.syntaxError(t, `this name has an unknown escape; a backslash is written \\`)
	}
	return text[1 : len(text)-1]
}

// nameOf returns a name and its token.
func (p *parser) nameOf(ph *phrase, n *name) (string, token) {
	t := ph.at(n.Text)
	return string(p.spelling(t)), t
}

// eachName calls visit on each name of a list.
func (p *parser) eachName(list token, visit func(name string, at token)) {
	var item phrase
	for s := within(p.text, list); p.nextItem(&s, &item); {
		if n := p.names.parse(p, &item); n != nil {
			visit(p.nameOf(&item, n))
		}
	}
}

// magnitude is the value of an unsigned number or of inf.
func (p *parser) magnitude(t token) float64 {
	if t.kind == wordInf {
		return math.Inf(1)
	}
	text := p.bytes(t)
	if len(text) <= 9 && skipDigits(text, 0) == len(text) {
		whole := 0
		for _, digit := range text {
			whole = 10*whole + int(digit-'0')
		}
		return float64(whole)
	}
	value, err := strconv.ParseFloat(string(text), 64)
	if err != nil {
		p.errorf(t, "this number is too large for a float64")
		return 1
	}
	return value
}

// withSign applies a sign, which may be absent.
func (p *parser) withSign(ph *phrase, sign leaf, magnitude float64) float64 {
	if sign != nil && p.text[ph.at(sign).start] == '-' {
		return -magnitude
	}
	return magnitude
}

func (p *parser) number(ph *phrase, n *number) float64 {
	return p.withSign(ph, n.Sign, p.magnitude(ph.at(n.Magnitude)))
}

// extent spans a number with its sign.
func (n *number) extent(ph *phrase) token {
	if n.Sign == nil {
		return ph.at(n.Magnitude)
	}
	return span(ph.at(n.Sign), ph.at(n.Magnitude))
}

// moderate is a number that must lie within the range of a valid input.
func (p *parser) moderate(ph *phrase, n *number, what string) float64 {
	value := p.number(ph, n)
	if math.Abs(value) > ir.MaxMagnitude {
		p.errorf(n.extent(ph), "%s must lie within ±1e100", what)
	}
	return value
}

// positive is a number that must be above 0.
func (p *parser) positive(ph *phrase, n *number, what string) float64 {
	value := p.number(ph, n)
	if value <= 0 {
		p.errorf(n.extent(ph), "%s must be above 0", what)
	}
	return value
}

// whole is a whole number from lo to hi. After an error it is lo.
func (p *parser) whole(t token, lo, hi int, what string) int {
	value := p.magnitude(t)
	if value != math.Trunc(value) || value < float64(lo) || value > float64(hi) {
		p.errorf(t, "%s must be a whole number from %d to %d", what, lo, hi)
		return lo
	}
	return int(value)
}

func (p *parser) interval(ph *phrase, i *interval) ir.Interval {
	value := ir.Interval{Lo: p.number(ph, (*number)(&i.Lo)), Hi: p.number(ph, (*number)(&i.Hi))}
	switch {
	case math.IsInf(value.Lo, 1) || math.IsInf(value.Hi, -1):
		p.errorf(i.extent(ph), "-inf may stand only as an interval's low end, and inf only as its high end")
	case value.Lo > value.Hi:
		p.errorf(i.extent(ph), "this interval is empty: its low end is above its high end")
	}
	return value
}

// extent spans an interval's ends.
func (i *interval) extent(ph *phrase) token {
	return span((*number)(&i.Lo).extent(ph), ph.at(i.Hi.Magnitude))
}
