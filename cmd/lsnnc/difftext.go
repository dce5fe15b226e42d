package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lsnnc/lsnnc/internal/plural"
	"github.com/lsnnc/lsnnc/ir/diff"
	"github.com/lsnnc/lsnnc/ir/verify"
)

// printChanges lists the changes in the interface, and the weightiest in each section of the net.
func (r *diffReport) printChanges(con *console, top int) {
	if len(r.Interface) == 0 {
		con.printf("interface: the same\n")
	} else {
		con.printf("interface:\n  %s\n", strings.Join(r.Interface, "\n  "))
	}
	if len(r.Parts) == 0 {
		con.printf("rules and dendrites: the same\n")
	}
	for rest := r.Parts; len(rest) > 0; {
		section := rest
		if end := slices.IndexFunc(rest, func(c diff.Change) bool { return c.Section != rest[0].Section }); end >= 0 {
			section = rest[:end]
		}
		printSection(con, section, top)
		rest = rest[len(section):]
	}
}

func printSection(con *console, changes []diff.Change, top int) {
	added, removed := 0, 0
	for _, c := range changes {
		if c.Old == "" {
			added++
		} else if c.New == "" {
			removed++
		}
	}
	con.printf("%s: %d added, %d removed, %d changed\n", oneLine(changes[0].Section), added, removed, len(changes)-added-removed)
	for _, c := range changes[:min(top, len(changes))] {
		if c.Old != "" {
			con.printf("  - %s\n", shortLine(c.Old))
		}
		if c.New != "" {
			con.printf("  + %s\n", shortLine(c.New))
		}
	}
	if top > 0 && len(changes) > top {
		con.printf("  and %d more\n", len(changes)-top)
	}
}

func shortLine(text string) string {
	const most = 160
	if letters := []rune(text); len(letters) > most {
		text = string(letters[:most-1]) + "…"
	}
	return oneLine(text)
}

func (r *diffReport) printAnswers(con *console, verdict verify.Verdict) {
	switch {
	case r.Answers != nil:
		r.printTransitions(con)
	case verdict == verify.Proved:
		con.printf("answers: proved alike for every row%s\n", r.scope)
	case verdict == verify.Undecided:
		con.printf("answers: undecided; give a longer --timeout, bound the inputs with --given, or compare some rows with --data\n")
	default:
		e := r.Examples[0]
		con.printf("answers: this row goes from %s to %s\n%s", answerText(e.Old), answerText(e.New), rowsAsCSV(e.inputs, e.values))
	}
}

func (r *diffReport) printTransitions(con *console) {
	con.printf("answers: %d of %s changed (%.3g%%)", r.Changed, plural.Count(r.Rows, "row"), 100*float64(r.Changed)/float64(max(r.Rows, 1)))
	if r.Gained+r.Lost > 0 {
		con.printf("; by their labels, %d became right and %d wrong", r.Gained, r.Lost)
	}
	con.printf("\n")
	examples := r.Examples
	for _, t := range r.Transitions {
		con.printf("  %s to %s: %d\n", answerText(t.From), answerText(t.To), t.Count)
		for _, e := range examples[:len(t.Examples)] {
			cells := make([]string, len(e.inputs))
			for i, in := range e.inputs {
				if cells[i] = in.Name + " missing"; e.Row[in.Name] != nil {
					cells[i] = fmt.Sprint(in.Name, " ", e.Row[in.Name])
				}
			}
			con.printf("    line %d: %s\n", e.Line, shortLine(strings.Join(cells, ", ")))
		}
		examples = examples[len(t.Examples):]
	}
}

func answerText(class *string) string {
	if class == nil {
		return "no answer"
	}
	return oneLine(*class)
}
