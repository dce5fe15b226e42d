package dsl

import (
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"
)

// unexpected reports that token i of a phrase, or its end, stands where only the kinds in want may.
func (p *parser) unexpected(ph phrase, i int, want []kind) {
	got := ph.stop
	if i < ph.len {
		got = ph.tokens[i]
	} else if got.kind == endOfText {
		got = lex(p.text, got.start) // the ")" of a list, for one
	}
	switch {
	case got.kind == endOfText:
		p.syntaxError(got, "expected %s, but the file ends: is it cut short?", describeKinds(want))
		p.stopped = true
	case got.kind == openParen:
		p.syntaxError(got, `this "(" is never closed%s`, p.cutShortHint())
	case got.kind == illegal && p.text[got.start] == '"':
		p.syntaxError(got, "this string is never closed%s", p.cutShortHint())
	default:
		if got.kind == terms || got.kind == list || got.kind == items {
			got.end = lex(p.text, got.start).end
		}
		message := fmt.Sprintf("expected %s, found %s", describeKinds(want), p.describe(got))
		if hint := p.hint(ph.tokens[:i], got, want); hint != "" {
			message += "; " + hint
		}
		p.syntaxError(got, "%s", message)
	}
}

func (p *parser) cutShortHint() string {
	if p.scanner.at < len(p.text) {
		return ""
	}
	p.stopped = true
	return ": is the file cut short?"
}

// hint guesses what was meant by a token that cannot follow those before it.
func (p *parser) hint(before []token, got token, want []kind) string {
	text := string(p.bytes(got))
	var previous token
	if len(before) > 0 {
		previous = before[len(before)-1]
	}
	if meant, ok := lookalikes[text]; ok && got.kind == illegal {
		return meant
	}
	wantsName := slices.Contains(want, identifier)
	switch {
	case got.kind == sign && previous.kind != numeral && slices.Contains(want, atLeast),
		got.kind == terms && (previous.kind == eNeuron || previous.kind == list),
		got.kind == eNeuron && (previous.kind == sign || previous.kind == star),
		got.kind == list && previous.kind == terms:
		return "a sum holds only names, so name this source with let"
	case got.kind == list && (previous.kind == sign || previous.kind == star):
		return "a sum has no parentheses, so name this part with let"
	case got.kind == wordInf && !wantsName:
		return "inf may stand only at an end of an interval"
	case wantsName && (got.kind.isReserved() || got.kind == numeral):
		return fmt.Sprintf("to use it as a name, write it in quotes: %q", text)
	case got.kind == terms && previous.kind == numeral, got.kind == sign && previous.kind == numeral:
		return "a sum has at most one constant, and it comes last"
	case (got.kind == atLeast || got.kind == atMost) && slices.Contains(want, star):
		return "the source comes first and its bound last, as in x >= 1 or x in [1, 2]"
	case got.kind.isName() && (previous.kind == atLeast || previous.kind == atMost):
		return "to compare two sources, bound their difference, as in x - y >= 0"
	case got.kind == lineEnd && slices.Contains(want, star):
		return "a number alone is no source, so write it where it is used"
	case got.kind == star && previous.kind.isName():
		return "a coefficient comes before its name, as in 2*x"
	case got.kind == equals && slices.Contains(want, atLeast):
		return "to match one value, write in [a, a]"
	case got.kind == list && previous.kind == wordIn && slices.Contains(want, openBracket):
		return "an interval is closed, and is written [lo, hi]"
	case got.kind == lineEnd && slices.Contains(want, openBrace):
		return `a block's "{" stands on its first line`
	case got.kind.isName() && slices.Contains(want, atLeast) && len(before) > 0 && p.misspelt(before[0]) != "":
		return p.misspelt(before[0])
	case got.kind == openBrace && len(before) == 1 && p.misspelt(before[0]) != "":
		return p.misspelt(before[0])
	}
	var words []string
	for _, k := range want {
		if k >= wordLnn && k != identifier {
			words = append(words, spellings[k])
		}
	}
	if meant, ok := nearest(text, words); ok && got.kind >= wordLnn {
		return fmt.Sprintf("did you mean %q?", meant)
	}
	if slices.Contains(want, wordSlope) && (got.kind == comma || got.kind.isName() && got.start > previous.end) {
		return `synapses are separated by ";" or a line end`
	}
	if previous.kind >= identifier && (got.kind >= identifier || got.start == previous.end && got.kind != lineEnd && got.kind != comma) {
		return "a name with spaces or punctuation is written in quotes"
	}
	return ""
}

// misspelt recognises a keyword that starts a member, which the grammar took for a source's name.
func (p *parser) misspelt(first token) string {
	starters := []string{"dendrite", "branch", "inhibitory", "excite", "inhibit"}
	if meant, ok := nearest(string(p.bytes(first)), starters); ok && first.kind == identifier {
		return fmt.Sprintf("did you mean %q for %q?", meant, p.bytes(first))
	}
	return ""
}

var lookalikes = map[string]string{
	">": `bounds are closed, so write ">="`, "<": `bounds are closed, so write "<="`,
	"≥": `write ">="`, "≤": `write "<="`, "−": `write "-"`, "–": `write "-"`, "×": `write "*"`, "·": `write "*"`,
	"“": straightQuotes, "”": straightQuotes, "‘": straightQuotes, "'": straightQuotes, "`": straightQuotes,
	"/": `there is no division, and a comment starts with "#"`,
}

const straightQuotes = `a name is quoted with straight double quotes`

func (p *parser) describe(t token) string {
	switch text := p.bytes(t); {
	case t.kind == lineEnd:
		return "the end of the line"
	case !utf8.Valid(text):
		return "bytes that are not UTF-8"
	case t.kind == quoted:
		return printable(shorten(string(text)))
	default:
		return strconv.Quote(shorten(string(text)))
	}
}

var descriptions = map[kind]string{
	numeral: "a number", identifier: "a name", items: "a name", eNeuron: "an E neuron", list: `"("`,
	sign: `"+", "-"`, lineEnd: "nothing more",
}

// describeKinds lists what may come next. It leaves out what could only prolong a complete source.
func describeKinds(want []kind) string {
	switch {
	case slices.Contains(want, wordOtherwise):
		return "a statement such as input, let, neuron or rule"
	case slices.Contains(want, wordExcite):
		return "a synapse or a block"
	case slices.Contains(want, eNeuron):
		return "a source"
	case slices.Contains(want, atLeast):
		return `">=", "<=" or "in"`
	}
	var parts []string
	for _, k := range want {
		if k == quoted || k == terms || k == sign && slices.Contains(want, numeral) {
			continue
		}
		part, ok := descriptions[k]
		if !ok {
			part = strconv.Quote(spellings[k])
		}
		parts = append(parts, part)
	}
	return oneOf(parts)
}
