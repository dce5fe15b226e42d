package main

import (
	"regexp"
	"slices"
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
