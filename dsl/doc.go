// Package dsl reads and writes the .lnn language, which docs/language.md describes.
//
// [Parse] turns text into an [ir.Net], and [Print] does the reverse. [Format], [Rewrite] and
// [AddRules] edit text, and keep its comments. Errors about a file are [Diagnostics].
//
// Reading has three layers. A scanner makes tokens. A parser groups them into short phrases, and
// gets each one's tree from the participle grammar. A checker resolves the trees' names and builds
// the net. The checker asks for one phrase at a time, so only the text and the net are ever held.
package dsl
