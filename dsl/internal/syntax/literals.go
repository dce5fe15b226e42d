package syntax

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
)

// A Name is an identifier or a quoted string. Its Text may share memory with the whole file.
type Name struct {
	node
	Text string `parser:"Identifier | String"`
}

func (n *Name) complete(p *parser, tokens []token) {
	text := p.Slice(n.At)
	if n.Text = text; tokens[0].kind != quoted {
		return
	}
	n.Text = text[1 : len(text)-1]
	if !utf8.ValidString(text) {
		p.SyntaxErrorf(n.At, "this name is not UTF-8: save the file as UTF-8")
	} else if strings.Contains(text, `\`) {
		var err error
		if n.Text, err = strconv.Unquote(text); err != nil {
			p.SyntaxErrorf(n.At, `this name has an unknown escape; a backslash is written \\`)
		}
	}
}

// Quote spells a name, in quotes if it needs them.
func Quote(name string) string {
	if name != "" && skipWord(name, 0) == len(name) && !wordKind(name).isReserved() {
		return name
	}
	return strconv.Quote(name)
}

// An ENeuron is "E" and its Digits.
type ENeuron struct {
	node
	Digits string `parser:"E"`
}

func (e *ENeuron) complete(p *parser, _ []token) { e.Digits = p.Slice(e.At)[1:] }

// Unsigned is a number without a sign.
type Unsigned struct {
	node
	Value float64 `parser:"Number"`
}

// A Number may have a sign.
type Number struct {
	node
	Value float64 `parser:"(?= Sign | Number ) Sign? Number"`
}

// A Constant is the number that ends a sum, with its operator.
type Constant struct {
	node
	Value float64 `parser:"Sign Sign? Number"`
}

// An End of an interval may be infinite.
type End struct {
	node
	Value float64 `parser:"Sign? ( Number | 'inf' )"`
}

func (n *Unsigned) complete(p *parser, tokens []token) { n.Value = p.signed(tokens) }
func (n *Number) complete(p *parser, tokens []token)   { n.Value = p.signed(tokens) }
func (n *Constant) complete(p *parser, tokens []token) { n.Value = p.signed(tokens) }
func (n *End) complete(p *parser, tokens []token)      { n.Value = p.signed(tokens) }

// An Interval is closed.
type Interval struct {
	node
	Lo End `parser:"'[' @@ ','"`
	Hi End `parser:"@@ ']'"`
}

// Ends spans what the brackets hold.
func (i *Interval) Ends() source.Span { return i.Lo.At.To(i.Hi.At) }

// A Value is a number or a category. Which one is right depends on the input.
type Value struct {
	node
	Number *Number `parser:"  @@"`
	Name   *Name   `parser:"| @@"`
}

// signed multiplies the signs that start some tokens by the magnitude that follows, or else by 1.
func (p *parser) signed(tokens []token) float64 {
	value := 1.0
	for ; tokens[0].kind == sign; tokens = tokens[1:] {
		if p.Text[tokens[0].Start] == '-' {
			value = -value
		}
	}
	switch t := tokens[0]; t.kind {
	case wordInf:
		return value * math.Inf(1)
	case numeral:
		return value * p.magnitude(t.Span)
	}
	return value
}

func (p *parser) magnitude(at source.Span) float64 {
	text := p.Slice(at)
	if len(text) <= 9 && skipDigits(text, 0) == len(text) {
		whole := 0
		for i := range len(text) {
			whole = 10*whole + int(text[i]-'0')
		}
		return float64(whole)
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		p.Errorf(at, "this number is too large for a float64")
		return 1
	}
	return value
}
