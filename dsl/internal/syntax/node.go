package syntax

import (
	"reflect"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/lsnnc/lsnnc/dsl/internal/source"
)

// A Node is a part of the grammar that knows its place.
type Node interface{ base() *node }

type node struct {
	At source.Span

	Pos, EndPos tokenIndex // participle sets these, by their names
}

// A tokenIndex holds, as its Offset, a token's place in its phrase.
type tokenIndex lexer.Position

func (n *node) base() *node { return n }

// FirstWord spans the token with which a node starts.
func FirstWord(f *source.File, n Node) source.Span { return lex(f.Text, n.base().At.Start).Span }

// A completer is a node that takes a value from its tokens, or has a limit to check.
type completer interface {
	complete(p *parser, tokens []token)
}

// A container is a node whose parts are parsed on demand.
type container interface {
	inspect(visit func(Node))
}

// Inspect calls visit on each node in n, itself included, parents first and in written order.
func Inspect(n Node, visit func(Node)) { inspect(n, visit) }

func inspect[T any](root T, visit func(Node)) {
	eachNode(reflect.ValueOf(root), func(n Node) {
		visit(n)
		if c, ok := n.(container); ok {
			c.inspect(visit)
		}
	})
}

func inspectAll[T any](all func(yield func(*T) bool), visit func(Node)) {
	for item := range all {
		inspect(item, visit)
	}
}

// eachNode visits the nodes of one phrase's tree.
func eachNode(v reflect.Value, visit func(Node)) {
	if v.Kind() == reflect.Pointer {
		v = v.Elem()
	}
	if v.Kind() != reflect.Struct || !v.CanInterface() {
		return
	}
	if n, ok := v.Addr().Interface().(Node); ok {
		visit(n)
	}
	for i := range v.NumField() {
		eachNode(v.Field(i), visit)
	}
}
