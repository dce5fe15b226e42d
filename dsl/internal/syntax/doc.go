// Package syntax parses .lnn text into typed nodes. It knows nothing of what names mean.
//
// The nodes, in statements.go and blocks.go, are the participle grammar. A part that may be of any
// length is a [List], [Items], [Terms] or [Body], and is parsed as its caller ranges over it, so no
// tree of a whole file is ever held. A node is valid only in its turn of that loop; the strings,
// numbers and spans in it may be kept. A part with a syntax error is reported to the
// [source.File] and left out.
package syntax
