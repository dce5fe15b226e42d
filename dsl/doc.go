// Package dsl reads and writes the .lnn language, which docs/language.md describes.
//
// [Parse] turns text into an [ir.Net], and [Print] does the reverse. [Format], [Rewrite] and
// [Rules] work on text, and keep its comments. Errors about a file are [Diagnostics].
//
// Package internal/syntax holds the grammar, and yields typed nodes. The checker here resolves
// their names and builds the net.
package dsl
