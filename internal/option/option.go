// Package option lets an error name an option in its reader's terms: as a field for a Go caller,
// and as a flag on the command line.
package option

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A Name is a field of an options struct, such as MaxBytes. Its flag is --max-bytes.
type Name string

var wordStart = regexp.MustCompile(`([a-z])([A-Z])`)

// Flag returns the name as it is typed.
func (n Name) Flag() string {
	return "--" + strings.ToLower(wordStart.ReplaceAllString(string(n), "$1-$2"))
}

// A Setting is an option with a value.
type Setting struct {
	name          Name
	literal, flag string
}

// Set returns the setting that reads Label: "a b" in Go, and --label 'a b' as a flag.
// A false one is --no-header.
func Set[T ~string | ~int | ~uint64 | ~float64 | bool](name Name, value T) Setting {
	s := Setting{name: name, literal: fmt.Sprintf("%#v", value)}
	switch text := fmt.Sprint(value); {
	case s.literal == "true":
		s.flag = name.Flag()
	case s.literal == "false":
		s.flag = "--no" + name.Flag()[1:]
	case strings.HasPrefix(text, "-"):
		s.flag = name.Flag() + "=" + Quote(text)
	default:
		s.flag = name.Flag() + " " + Quote(text)
	}
	return s
}

func (s Setting) String() string { return string(s.name) + ": " + s.literal }

// Flag returns the setting as it can be pasted into a shell.
func (s Setting) Flag() string { return s.flag }

var plainWord = regexp.MustCompile(`^[\pL\pN_.,:=+/@%-]+$`)

// Quote returns text as one word of a POSIX shell.
func Quote(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// A message is an error in both wordings.
type message struct {
	error
	flags string
}

func (m *message) Unwrap() error { return m.error }

// Errorf is [fmt.Errorf] for a message that has a [Name] or a [Setting] among its arguments,
// each under the verb %v. The result may be wrapped and joined like any error.
func Errorf(format string, args ...any) error {
	flags := slices.Clone(args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case interface{ Flag() string }:
			flags[i] = arg.Flag()
		case error:
			flags[i] = fmt.Errorf("%s", AsFlags(arg))
		}
	}
	return &message{fmt.Errorf(format, args...), fmt.Errorf(format, flags...).Error()}
}

// AsFlags returns the error's text with each option worded as a flag.
func AsFlags(err error) string {
	var causes []error
	switch err := err.(type) {
	case *message:
		return err.flags
	case interface{ Unwrap() error }:
		causes = []error{err.Unwrap()}
	case interface{ Unwrap() []error }:
		causes = err.Unwrap()
	}
	done, rest := "", err.Error()
	for _, cause := range causes {
		if cause == nil {
			continue
		}
		if before, after, found := strings.Cut(rest, cause.Error()); found {
			done, rest = done+before+AsFlags(cause), after
		}
	}
	return done + rest
}
