package dsl

import (
	"errors"
	"io"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// A production parses phrases as T. A tree holds no text, only which token of the phrase stands
// where, so it depends on nothing but the phrase's shape: the kinds of its tokens. participle
// therefore runs once for each shape, and a net of a million synapses has a few dozen.
type production[T any] struct {
	trees map[string]*T
}

// parse returns the phrase's tree, which is shared and must not be changed. It returns nil after
// reporting a syntax error.
func (g *production[T]) parse(p *parser, ph *phrase) *T {
	shape := ph.shape[:ph.len]
	if tree, ok := g.trees[string(shape)]; ok {
		return tree
	}
	if p.stopped {
		return nil
	}
	key := string(shape)
	tree, failure := parseShape[T](key)
	if tree == nil {
		p.unexpected(*ph, failure, continuations[T](key[:failure]))
		return nil
	}
	if g.trees == nil {
		g.trees = map[string]*T{}
	}
	g.trees[key] = tree
	return tree
}

var grammar = sync.OnceValue(func() *participle.Parser[phrases] {
	return participle.MustBuild[phrases](participle.Lexer(shapeLanguage{}), participle.UseLookahead(0))
})

// answers keeps what the grammar has said for later files: the tree of each valid shape, and the
// continuations of each valid prefix. There are finitely many of both.
var answers sync.Map

type (
	treeKey[T any]   string
	prefixKey[T any] string
)

// parseShape returns a tree, or nil and the index of the first token that cannot stand where it does.
func parseShape[T any](shape string) (tree *T, failure int) {
	if known, ok := answers.Load(treeKey[T](shape)); ok {
		return known.(*T), len(shape)
	}
	parser, err := participle.ParserForProduction[T](grammar())
	if err != nil {
		panic(err) // T is missing from phrases
	}
	tree, err = parser.ParseString("", shape)
	if failed, ok := errors.AsType[participle.Error](err); ok {
		return nil, failed.Position().Offset
	}
	answers.Store(treeKey[T](shape), tree)
	return tree, len(shape)
}

// continuations asks the grammar which kinds may follow a prefix. It lists lineEnd if the phrase may end.
func continuations[T any](prefix string) (next []kind) {
	if known, ok := answers.Load(prefixKey[T](prefix)); ok {
		return known.([]kind)
	}
	for k := numeral; k < kinds; k++ {
		if _, failure := parseShape[T](prefix + string(rune(k))); failure > len(prefix) {
			next = append(next, k)
			if k == identifier {
				break // every contextual word is one
			}
		}
	}
	if tree, _ := parseShape[T](prefix); tree != nil {
		next = append(next, lineEnd)
	}
	answers.Store(prefixKey[T](prefix), next)
	return next
}

// shapeLanguage is the lexer that participle sees. Its text is a shape, with one byte for each token.
type shapeLanguage struct{}

func (shapeLanguage) Symbols() map[string]lexer.TokenType {
	symbols := map[string]lexer.TokenType{"EOF": lexer.EOF}
	for symbol, k := range map[string]kind{
		"Number": numeral, "String": quoted, "E": eNeuron, "Sign": sign,
		"List": list, "Items": items, "Terms": terms, "Identifier": identifier,
	} {
		symbols[symbol] = lexer.TokenType(k)
	}
	return symbols
}

func (shapeLanguage) Lex(_ string, r io.Reader) (lexer.Lexer, error) {
	shape, err := io.ReadAll(r)
	return &shapeLexer{shape: shape}, err
}

type shapeLexer struct {
	shape []byte
	at    int
}

func (l *shapeLexer) Next() (lexer.Token, error) {
	pos := lexer.Position{Offset: l.at}
	if l.at == len(l.shape) {
		return lexer.EOFToken(pos), nil
	}
	k := kind(l.shape[l.at])
	l.at++
	return lexer.Token{Type: lexer.TokenType(min(k, identifier)), Value: spellings[k], Pos: pos}, nil
}
