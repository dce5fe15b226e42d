package main

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"

	"github.com/alecthomas/kong"
)

// helpAsFlag lets "lsnnc" and "lsnnc help train" ask for help too.
func helpAsFlag(args []string) []string {
	switch {
	case len(args) == 0:
		return []string{"--help"}
	case args[0] == "help":
		return slices.Concat(args[1:], []string{"--help"})
	}
	return args
}

var (
	bareFlag = regexp.MustCompile(`^--[\w-]+$`)
	negative = regexp.MustCompile(`^-[\d.]`)
)

// attachNegatives turns "--positive -1" into "--positive=-1", or -1 would be taken for a flag.
func attachNegatives(args []string) []string {
	var attached []string
	for i, arg := range args {
		if i > 0 && bareFlag.MatchString(args[i-1]) && negative.MatchString(arg) {
			attached[len(attached)-1] += "=" + arg
		} else {
			attached = append(attached, arg)
		}
	}
	return attached
}

// valueMappers replace kong's own, which pass text through JSON and so spoil a file name that is not
// UTF-8, and which take 010 for octal.
func valueMappers() (options []kong.Option) {
	for _, kind := range []reflect.Kind{reflect.String, reflect.Int, reflect.Int64, reflect.Uint, reflect.Uint64} {
		options = append(options, kong.KindMapper(kind, kong.MapperFunc(decodeValue)))
	}
	return options
}

func decodeValue(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue(target.Kind().String())
	if err != nil {
		return err
	}
	text := fmt.Sprint(token.Value)
	switch {
	case target.CanInt():
		n, err := strconv.ParseInt(text, 10, target.Type().Bits())
		if target.SetInt(n); err != nil {
			return fmt.Errorf("expected a whole number, not %q", text)
		}
	case target.CanUint():
		n, err := strconv.ParseUint(text, 10, target.Type().Bits())
		if target.SetUint(n); err != nil {
			return fmt.Errorf("expected a whole number from 0, not %q", text)
		}
	default:
		target.SetString(text)
	}
	return nil
}
