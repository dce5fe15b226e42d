package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/lsnnc/lsnnc/ir"
	"github.com/lsnnc/lsnnc/ir/verify"
)

type verifyCommand struct {
	Net      string   `arg:"" help:"The .lnn file."`
	Never    []string `sep:"none" placeholder:"CLASS" help:"Claim that no row gets this answer."`
	Always   []string `sep:"none" placeholder:"CLASS" help:"Claim that every row gets this answer."`
	Monotone []string `sep:"none" placeholder:"CLASS:+A,-B" help:"Claim that the class's probability never falls as A rises, and never rises with B."`
	proofFlags
}

func (*verifyCommand) Help() string {
	return `Proves or refutes claims for every valid row. The exit status is 0 if all are proved, 1 if one is
refuted, and 3 if the time runs out. A counterexample goes to standard output, as CSV that predict reads.

Examples:

	lsnnc verify loan.lnn --given 'age < 18; country in (DE)' --never approve
	lsnnc verify loan.lnn --monotone 'approve:+income,-debt'`
}

func (c *verifyCommand) Validate() error {
	if len(c.Never)+len(c.Always)+len(c.Monotone) == 0 {
		return errors.New("make a claim with --never, --always or --monotone")
	}
	return nil
}

// A claim is a statement about a net, and the way to decide it.
type claim struct {
	text   string
	decide func(context.Context) (verify.Result, error)
}

func (c *verifyCommand) Run(ctx context.Context, con *console) error {
	return exitWith(c.run(ctx, con))
}

func (c *verifyCommand) run(ctx context.Context, con *console) (verify.Verdict, error) {
	net, err := con.loadNet(c.Net)
	if err != nil {
		return 0, err
	}
	claims, err := c.claims(net)
	if err != nil {
		return 0, err
	}
	verdict, deadline := verify.Proved, time.Now().Add(c.Timeout)
	var lines []string
	for k, claim := range claims {
		share, cancel := context.WithTimeout(ctx, time.Until(deadline)/time.Duration(len(claims)-k))
		result, err := claim.decide(share)
		cancel()
		switch {
		case err != nil:
			return 0, err
		case result.Verdict == verify.Refuted:
			con.notef("%s", strings.Join(append(lines, "refuted: "+claim.text, outcome(net, result.Rows)), "\n"))
			con.printf("%s", rowsAsCSV(net.Inputs, result.Rows...))
			return verify.Refuted, nil
		case result.Verdict == verify.Undecided:
			verdict, lines = verify.Undecided, append(lines, "undecided: "+claim.text)
		default:
			lines = append(lines, "proved: "+claim.text)
		}
		if result.Vacuous && k == len(claims)-1 {
			con.notef(vacuousWarning)
		}
	}
	if verdict == verify.Proved {
		con.printf("%s\n", strings.Join(lines, "\n"))
	} else {
		con.notef("%s\nA longer --timeout than %v may decide it, or a narrower --given.", strings.Join(lines, "\n"), c.Timeout)
	}
	return verdict, nil
}

func (c *verifyCommand) claims(net *ir.Net) (claims []claim, err error) {
	given, scope, err := c.premise(net)
	if err != nil {
		return nil, err
	}
	for _, class := range c.Never {
		claims = append(claims, claim{"the answer is never " + oneLine(class) + scope,
			func(ctx context.Context) (verify.Result, error) { return verify.Never(ctx, net, given, class) }})
	}
	for _, class := range c.Always {
		claims = append(claims, claim{"the answer is always " + oneLine(class) + scope,
			func(ctx context.Context) (verify.Result, error) { return verify.Always(ctx, net, given, class) }})
	}
	for _, text := range c.Monotone {
		constraints, err := ir.ParseMonotone(text)
		if err != nil {
			return nil, fmt.Errorf("--monotone: %w", err)
		}
		for _, m := range constraints {
			claims = append(claims, claim{monotoneText(net, m) + scope,
				func(ctx context.Context) (verify.Result, error) { return verify.Monotone(ctx, net, given, m) }})
		}
	}
	return claims, nil
}

func monotoneText(net *ir.Net, m ir.Monotone) string {
	form := "the answer %s is never lost as %s rises"
	switch aboutProbability := verify.HasProbability(net, m.Class); {
	case aboutProbability && m.Decreasing:
		form = "the probability of %s never rises as %s rises"
	case aboutProbability:
		form = "the probability of %s never falls as %s rises"
	case m.Decreasing:
		form = "the answer %s is never gained as %s rises"
	}
	return fmt.Sprintf(form, oneLine(m.Class), oneLine(m.Input))
}

// outcome says what the net makes of a counterexample.
func outcome(net *ir.Net, rows [][]float64) string {
	var answers []string
	for _, row := range rows {
		class, _ := net.Evaluate(row)
		answers = append(answers, oneLine(net.Classes()[class]))
	}
	return "the counterexample gets " + strings.Join(answers, " and then ")
}
