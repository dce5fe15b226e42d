package syntax

import (
	"errors"
	"io"
	"reflect"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// A cache makes the grammar fast. participle alone reads about 2 MB a second, but the form of a
// tree depends only on its phrase's shape, the kinds of its tokens, and a net of a million synapses
// has a few dozen shapes. So participle runs once for each, and its tree is filled in anew from
// each phrase's own tokens.
type cache[T any] struct {
	byShape map[string]*tree[T]
	last    *tree[T]
}

type tree[T any] struct {
	shape string
	root  *T
	nodes []binding
	inUse bool
	spare *tree[T] // for a phrase of the same shape that is nested in this one
}

// A binding ties a node to a range of its phrase's tokens.
type binding struct {
	*node
	completer  completer // or nil
	first, end int
}

func cacheOf[T any](p *parser) *cache[T] {
	key := reflect.TypeFor[T]()
	if p.caches[key] == nil {
		p.caches[key] = &cache[T]{byShape: map[string]*tree[T]{}}
	}
	return p.caches[key].(*cache[T])
}

// parse yields the parser's phrase as a T, or reports its error. It returns whether to go on.
func (c *cache[T]) parse(p *parser, yield func(*T) bool) bool {
	t := c.find(p)
	if t == nil {
		return !p.Stopped
	}
	for i := range t.nodes {
		b := &t.nodes[i]
		tokens := p.tokens[b.first:b.end]
		if b.At = tokens[0].To(tokens[len(tokens)-1].Span); b.completer != nil {
			b.completer.complete(p, tokens)
		}
	}
	t.inUse = true
	more := !p.Stopped && yield(t.root)
	t.inUse = false
	return more
}

// find returns a free tree for the phrase, or nil after a syntax error.
func (c *cache[T]) find(p *parser) *tree[T] {
	shape := p.shape[:p.len]
	if c.last == nil || c.last.shape != string(shape) {
		c.last = c.byShape[string(shape)]
	}
	if c.last == nil {
		var failure int
		if c.last, failure = newTree[T](string(shape)); c.last == nil {
			p.unexpected(failure, continuations[T](string(shape[:failure])))
			return nil
		}
		c.byShape[c.last.shape] = c.last
	}
	t := c.last
	for ; t.inUse; t = t.spare {
		if t.spare == nil {
			t.spare, _ = newTree[T](t.shape)
		}
	}
	return t
}

var grammar = sync.OnceValue(func() *participle.Parser[productions] {
	return participle.MustBuild[productions](participle.Lexer(shapeLanguage{}), participle.UseLookahead(0))
})

// newTree returns a tree, or nil and the index of the first token that cannot stand where it does.
func newTree[T any](shape string) (_ *tree[T], failure int) {
	parser, err := participle.ParserForProduction[T](grammar())
	if err != nil {
		panic(err) // T is missing from productions
	}
	root, err := parser.ParseString("", shape)
	if failed, ok := errors.AsType[participle.Error](err); ok {
		return nil, failed.Position().Offset
	}
	t := &tree[T]{shape: shape, root: root}
	eachNode(reflect.ValueOf(root), func(n Node) {
		completer, _ := n.(completer)
		t.nodes = append(t.nodes, binding{n.base(), completer, n.base().Pos.Offset, n.base().EndPos.Offset})
	})
	return t, len(shape)
}

// knownContinuations is shared by all files. The grammar has finitely many valid prefixes.
var knownContinuations sync.Map

type prefixKey[T any] string

// continuations asks the grammar which kinds may follow a prefix. It lists lineEnd if the phrase may end.
func continuations[T any](prefix string) (next []kind) {
	if known, ok := knownContinuations.Load(prefixKey[T](prefix)); ok {
		return known.([]kind)
	}
	defer func() { knownContinuations.Store(prefixKey[T](prefix), next) }()
	for k := numeral; k < kinds; k++ {
		if _, failure := newTree[T](prefix + string(rune(k))); failure > len(prefix) {
			next = append(next, k)
			if k == identifier {
				break // every contextual word is one
			}
		}
	}
	if t, _ := newTree[T](prefix); t != nil {
		next = append(next, lineEnd)
	}
	return next
}

// shapeLanguage is the lexer that participle sees. Its text is a shape, with one byte for each token.
type shapeLanguage struct{}

func (shapeLanguage) Symbols() map[string]lexer.TokenType {
	symbols := map[string]lexer.TokenType{"EOF": lexer.EOF}
	for symbol, k := range map[string]kind{
		"Number": numeral, "String": quoted, "E": eNeuron, "Sign": sign,
		"List": list, "Items": items, "Terms": terms, "Body": body, "Identifier": identifier,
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
