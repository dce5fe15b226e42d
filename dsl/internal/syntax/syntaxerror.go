package syntax

import (
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
)

// unexpected reports that token i of the phrase, or its end, stands where only the kinds in want may.
func (p *parser) unexpected(i int, want []kind) {
	got := p.stop
	if i < p.len {
		got = p.tokens[i]
	} else if got.kind == endOfText {
		got = lex(p.Text, got.Start) // the ")" of a list, for one
	}
	switch {
	case got.kind == endOfText:
		p.SyntaxErrorf(got.Span, "expected %s, but the file ends: is it cut short?", describeKinds(want))
		p.Stopped = true
	case got.kind == openParen:
		p.SyntaxErrorf(got.Span, `this "(" is never closed%s`, p.cutShortHint())
	case got.kind == illegal && p.Text[got.Start] == '"':
		p.SyntaxErrorf(got.Span, "this string is never closed%s", p.cutShortHint())
	default:
		if got.kind == terms || got.kind == list || got.kind == items || got.kind == body {
			got.End = lex(p.Text, got.Start).End
		}
		message := fmt.Sprintf("expected %s, found %s", describeKinds(want), p.describe(got))
		if hint := p.hint(p.tokens[:i], got, want); hint != "" {
			message += "; " + hint
		}
		p.SyntaxErrorf(got.Span, "%s", message)
	}
}

func (p *parser) cutShortHint() string {
	if !p.exhausted {
		return ""
	}
	p.Stopped = true
	return ": is the file cut short?"
}

// hint guesses what was meant by a token that cannot follow those before it.
func (p *parser) hint(before []token, got token, want []kind) string {
	text := p.Slice(got.Span)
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
	case got.kind.compares() && slices.Contains(want, star):
		return "the source comes first and its bound last, as in x >= 1 or x in [1, 2]"
	case got.kind.isName() && previous.kind.compares():
		return "to compare two sources, bound their difference, as in x - y >= 0"
	case got.kind == lineEnd && slices.Contains(want, star):
		return "a number alone is no source, so write it where it is used"
	case got.kind == star && previous.kind.isName():
		return "a coefficient comes before its name, as in 2*x"
	case got.kind == equals && slices.Contains(want, atLeast):
		return "to match one value, write in [a, a], or in (A) for a category"
	case got.kind == list && slices.Contains(want, openBracket):
		return "an interval is closed, and is written [lo, hi]"
	case got.kind == openBracket && previous.kind == wordIn && slices.Contains(want, list) && before[0].kind != wordIn:
		return "categories stand in parentheses; to rule an interval out, write branch any { x < lo; x > hi }"
	case previous.kind == wordOr && slices.Contains(want, wordMissing):
		return "for other alternatives, write branch any { … }"
	case previous.kind == wordIs || previous.kind == wordNot && slices.Contains(want, wordMissing):
		return "a category is tested with in (A) or not in (A)"
	case previous.kind == wordIn && got.kind.isName():
		return "categories stand in parentheses, as in (A, B)"
	case got.kind == wordAdds && slices.Contains(want, body), previous.kind == wordAdds && got.kind != body && len(before) > 2:
		return "a weight is written as in dendrite NAME adds 5 any { … }, inside a neuron that is a sum"
	case got.kind == wordSum && slices.Contains(want, body):
		return "only a neuron is a sum, and then it is not any"
	case got.kind == lineEnd && slices.Contains(want, body):
		return `a block's "{" stands on its first line`
	case got.kind.isName() && slices.Contains(want, atLeast) && len(before) > 0 && p.misspelt(before[0]) != "":
		return p.misspelt(before[0])
	case got.kind == body && len(before) == 1 && p.misspelt(before[0]) != "":
		return p.misspelt(before[0])
	}
	var words []string
	for _, k := range want {
		if k >= wordLnn && k != identifier {
			words = append(words, spellings[k])
		}
	}
	if meant, ok := source.Nearest(text, words); ok && got.kind >= wordLnn {
		return fmt.Sprintf("did you mean %q?", meant)
	}
	if slices.Contains(want, wordSlope) && (got.kind == comma || got.kind.isName() && got.Start > previous.End) {
		return `synapses are separated by ";" or a line end`
	}
	if previous.kind >= identifier && (got.kind >= identifier || got.Start == previous.End && got.kind != lineEnd && got.kind != comma) {
		return "a name with spaces or punctuation is written in quotes"
	}
	return ""
}

// misspelt recognises a keyword that starts a member, which the grammar took for a source's name.
func (p *parser) misspelt(first token) string {
	starters := []string{"dendrite", "branch", "inhibitory", "excite", "inhibit"}
	if meant, ok := source.Nearest(p.Slice(first.Span), starters); ok && first.kind == identifier {
		return fmt.Sprintf("did you mean %q for %q?", meant, p.Slice(first.Span))
	}
	return ""
}

var lookalikes = map[string]string{
	"!": `to rule a category out, write not in (A)`, "&": `synapses are separated by ";" or a line end`,
	"≥": `write ">="`, "≤": `write "<="`, "−": `write "-"`, "–": `write "-"`, "×": `write "*"`, "·": `write "*"`,
	"“": straightQuotes, "”": straightQuotes, "‘": straightQuotes, "'": straightQuotes, "`": straightQuotes,
	"/": `there is no division, and a comment starts with "#"`,
}

const straightQuotes = `a name is quoted with straight double quotes`

func (p *parser) describe(t token) string {
	switch text := p.Slice(t.Span); {
	case t.kind == lineEnd:
		return "the end of the line"
	case !utf8.ValidString(text):
		return "bytes that are not UTF-8"
	case t.kind == quoted:
		return source.Printable(source.Shorten(text))
	default:
		return strconv.Quote(source.Shorten(text))
	}
}

var descriptions = map[kind]string{
	numeral: "a number", identifier: "a name", items: "a name", eNeuron: "an E neuron", list: `"("`, body: `"{"`,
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
		return `a comparison, "in", "not in" or "is"`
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
	return source.OneOf(parts)
}
