package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lsnnc/lsnnc/bench/internal/lab"
)

// A trace is the instructions that each row ran, as text for llvm-mca.
type trace [][]string

// record runs a program one instruction at a time, and keeps what its first thread ran between
// calls of betweenRows. It leaves out Go's scheduler, which steps in because tracing is slow.
func record(program string) (rows trace, err error) {
	instructions, err := disassemble(program)
	if err != nil {
		return nil, err
	}
	cmd := exec.Command("qemu-aarch64", "-d", "exec,nochain", "-D", "/dev/stdout", program)
	cmd.Env = append(os.Environ(), "QEMU_SINGLESTEP=1", "QEMU_ONE_INSN_PER_TB=1", "GODEBUG=asyncpreemptoff=1", "GOMAXPROCS=1")
	cmd.Stderr = os.Stderr
	log, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	var row []string
	started, scheduling := false, false
	for lines := bufio.NewScanner(log); lines.Scan(); {
		// Such as: Trace 0: 0x7f10 [00000000/000000000007d3a0/00000001/00000201] main.main
		switch line := lines.Text(); {
		case strings.HasSuffix(line, "main.betweenRows"):
			if started {
				rows = append(rows, row)
			}
			row, started = nil, true
		case !started || !strings.HasPrefix(line, "Trace 0:"):
		case strings.Contains(line, "runtime.morestack"):
			scheduling = true
		case !scheduling || strings.Contains(line, "] timed/model."):
			scheduling = false
			row = append(row, instructions[strings.TrimLeft(strings.Split(line, "/")[1], "0")])
		}
	}
	if err := cmd.Wait(); err != nil {
		return nil, fmt.Errorf("%v: %w", cmd, err)
	}
	if len(rows) == 0 || slices.Contains(slices.Concat(rows...), "") {
		return nil, fmt.Errorf("%v: the trace is not in the form that was expected", cmd)
	}
	return rows, nil
}

var (
	instructionLine = regexp.MustCompile(`(?m)^ +([0-9a-f]+):\s+(.*)$`)
	target          = regexp.MustCompile(`0x[0-9a-f]+ <.*`)
	callOrReturn    = regexp.MustCompile(`^(bl|blr|ret)\b.*`) // llvm-mca would charge a call 100 cycles
	totalCycles     = regexp.MustCompile(`Total Cycles: +(\d+)`)
)

// disassemble returns a program's instructions by their address in hexadecimal.
func disassemble(program string) (map[string]string, error) {
	listing, err := lab.Run(exec.Command("llvm-objdump"+*llvm, "-d", "--no-show-raw-insn", program))
	instructions := map[string]string{}
	for _, match := range instructionLine.FindAllStringSubmatch(string(listing), -1) {
		instructions[match[1]] = callOrReturn.ReplaceAllString(target.ReplaceAllString(match[2], "start"), "b start")
	}
	return instructions, err
}

func (t trace) cyclesARow(core string) (float64, error) {
	cmd := exec.Command("llvm-mca"+*llvm, "-mtriple=aarch64", "-mcpu="+core, "-iterations=1", "-all-views=false", "-summary-view")
	cmd.Stdin = strings.NewReader("start:\n" + strings.Join(slices.Concat(t...), "\n") + "\n")
	summary, err := lab.Run(cmd)
	if err != nil {
		return 0, err
	}
	match := totalCycles.FindSubmatch(summary)
	if match == nil {
		return 0, fmt.Errorf("%v gave no total: %s", cmd, summary)
	}
	cycles, err := strconv.ParseFloat(string(match[1]), 64)
	return cycles / float64(len(t)), err
}
