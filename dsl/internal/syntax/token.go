package syntax

import (
	"unicode"
	"unicode/utf8"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
)

// A token is a range of the file's bytes.
type token struct {
	kind kind
	source.Span
}

func tokenAt(k kind, start, end int) token { return token{k, source.Span{Start: start, End: end}} }

// A kind is all that the grammar sees of a token.
type kind uint8

const (
	endOfText kind = iota
	lineEnd
	illegal
	comment

	numeral
	quoted
	eNeuron
	sign
	list  // everything from a "(" to its ")"
	items // the rest of a statement such as "input"
	body  // everything from a "{" to its "}"
	terms // a run of signed terms of a sum

	openBrace
	closeBrace
	openParen
	closeParen
	openBracket
	closeBracket
	comma
	semicolon
	star
	equals
	atLeast
	atMost
	above
	below

	// Reserved words are names only when quoted. The format version fixes this set for ever.
	wordLnn
	wordInput
	wordLet
	wordNeuron
	wordDendrite
	wordBranch
	wordRule
	wordOtherwise
	wordInhibitory
	wordAny
	wordIn
	wordExcite
	wordInhibit
	wordInf

	// An identifier, and then the contextual words, which are identifiers too.
	identifier
	wordWeight
	wordBytes
	wordD1
	wordDInf
	wordCurve
	wordSlope
	wordSpread
	wordMissing
	wordClasses
	wordTable
	wordLabel
	wordIgnore
	wordAt
	wordHeaderless
	wordCaseless
	wordProbabilities
	wordScale
	wordOffset
	wordMembership
	wordOutput
	wordImage
	wordWidth
	wordHeight
	wordChannels
	wordRecall
	wordSum
	wordBase
	wordAdds
	wordNot
	wordIs
	wordOr
	wordRange
	wordSentinels
	wordMost
	wordDecimal
	wordPoint
	wordComma
	wordTrained
	wordFlags
	wordData
	wordOutcomes
	wordNeurons
	wordAs

	kinds
)

// spellings has the text of each kind that has only one.
var spellings = [kinds]string{
	openBrace: "{", closeBrace: "}", openParen: "(", closeParen: ")", openBracket: "[", closeBracket: "]",
	comma: ",", semicolon: ";", star: "*", equals: "=", atLeast: ">=", atMost: "<=", above: ">", below: "<",

	wordLnn: "lnn", wordInput: "input", wordLet: "let", wordNeuron: "neuron", wordDendrite: "dendrite",
	wordBranch: "branch", wordRule: "rule", wordOtherwise: "otherwise", wordInhibitory: "inhibitory",
	wordAny: "any", wordIn: "in", wordExcite: "excite", wordInhibit: "inhibit", wordInf: "inf",

	wordWeight: "weight", wordBytes: "bytes", wordD1: "d1", wordDInf: "dinf", wordCurve: "curve",
	wordSlope: "slope", wordSpread: "spread", wordMissing: "missing", wordClasses: "classes", wordTable: "table",
	wordLabel: "label", wordIgnore: "ignore", wordAt: "at", wordHeaderless: "headerless",
	wordCaseless: "caseless", wordProbabilities: "probabilities", wordScale: "scale", wordOffset: "offset",
	wordMembership: "membership", wordOutput: "output", wordImage: "image", wordWidth: "width",
	wordHeight: "height", wordChannels: "channels", wordRecall: "recall",
	wordSum: "sum", wordBase: "base", wordAdds: "adds", wordNot: "not", wordIs: "is", wordOr: "or",
	wordAs: "as", wordRange: "range", wordSentinels: "sentinels", wordMost: "most", wordDecimal: "decimal", wordPoint: "point",
	wordComma: "comma", wordTrained: "trained", wordFlags: "flags", wordData: "data", wordOutcomes: "outcomes", wordNeurons: "neurons",
}

// wordsByInitial and punctuation index spellings by their first byte.
var wordsByInitial, punctuation = func() (words [256][]kind, marks [256]kind) {
	for k, text := range spellings {
		if kind(k) >= wordLnn && text != "" {
			words[text[0]] = append(words[text[0]], kind(k))
		} else if len(text) == 1 {
			marks[text[0]] = kind(k)
		}
	}
	marks['+'], marks['-'], marks['\n'] = sign, sign, lineEnd
	return words, marks
}()

func (k kind) isName() bool     { return k >= identifier || k == quoted }
func (k kind) isReserved() bool { return k >= wordLnn && k < identifier || k == eNeuron }

// continues reports whether a line may break after the token.
func (k kind) continues() bool {
	return k == sign || k == comma || k >= star && k <= below || k == wordIn
}

// wordKind tells keywords and E neurons from identifiers.
func wordKind(word string) kind {
	if word[0] == 'E' && len(word) > 1 && skipDigits(word, 1) == len(word) {
		return eNeuron
	}
	for _, k := range wordsByInitial[word[0]] {
		if spellings[k] == word {
			return k
		}
	}
	return identifier
}

func isDigit(c byte) bool { return c-'0' < 10 }

func skipDigits(text string, at int) int {
	for at < len(text) && isDigit(text[at]) {
		at++
	}
	return at
}

// skipWord returns the end of the identifier that starts at start, or start if none does.
func skipWord(text string, start int) int {
	at := start
	for at < len(text) {
		c := text[at]
		if (c|0x20)-'a' < 26 || c == '_' || isDigit(c) && at > start {
			at++
			continue
		}
		if c < utf8.RuneSelf {
			break
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		if !unicode.IsLetter(r) && !unicode.IsMark(r) && !(unicode.IsDigit(r) && at > start) {
			break
		}
		at += size
	}
	return at
}

// skipNumber returns the end of the decimal number that starts at start.
func skipNumber(text string, start int) int {
	at := skipDigits(text, start)
	if at < len(text) && text[at] == '.' {
		at = skipDigits(text, at+1)
	}
	if at+1 < len(text) && text[at]|0x20 == 'e' {
		digits := at + 1
		if punctuation[text[digits]] == sign {
			digits++
		}
		if end := skipDigits(text, digits); end > digits {
			return end
		}
	}
	return at
}

// skipQuoted returns the end of the string that opens at start, or of its line if it is not closed.
func skipQuoted(text string, start int) (end int, closed bool) {
	at := start + 1
	for ; at < len(text) && text[at] != '\n'; at++ {
		if text[at] == '"' {
			return at + 1, true
		}
		if text[at] == '\\' && at+1 < len(text) && text[at+1] != '\n' {
			at++
		}
	}
	return at, false
}

func (k kind) compares() bool { return k >= atLeast && k <= below }
