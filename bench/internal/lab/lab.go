// Package lab is what the benchmark commands share: data sets, a freshly built lsnnc, programs
// built around generated code, and races between them. It needs a Unix shell.
package lab

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A Lab is the settings of one run.
type Lab struct {
	Data     string // the folder of data sets
	Work     string // where models and programs are kept between runs
	Rounds   int
	KeepNets bool

	Checkout string // the root of the project
	Lsnnc    string // the command, as built from the checkout

	programs int // built so far
}

// Open parses the command line, to which it adds the common flags, and builds lsnnc.
func Open() (*Lab, error) {
	log.SetFlags(0)
	checkout, err := Run(exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/lsnnc/lsnnc"))
	if err != nil {
		return nil, err
	}
	l := &Lab{Checkout: strings.TrimSpace(string(checkout))}
	flag.StringVar(&l.Data, "data", "", "the `folder` that holds the data sets, as NAME.csv (required)")
	flag.StringVar(&l.Work, "work", filepath.Join(l.Checkout, "bench", "work"), "the `folder` for what is installed, trained and built")
	flag.IntVar(&l.Rounds, "rounds", 5, "the turns that each subject gets; its best counts")
	flag.BoolVar(&l.KeepNets, "keep-nets", false, "use the nets of the last run, rather than train them again")
	flag.Parse()
	if l.Data == "" || l.Rounds < 1 || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if l.Work, err = filepath.Abs(l.Work); err != nil {
		return nil, err
	}
	l.Lsnnc = filepath.Join(l.Work, "lsnnc")
	_, err = Run(exec.Command("go", "-C", l.Checkout, "build", "-o", l.Lsnnc, "./cmd/lsnnc"))
	return l, err
}

// Command runs lsnnc.
func (l *Lab) Command(args ...string) error {
	_, err := Run(exec.Command(l.Lsnnc, args...))
	return err
}

// Train trains a net on a set's training rows, with lsnnc train's flags, and returns its file.
func (l *Lab) Train(set *Set, flags ...string) (string, error) {
	net := filepath.Join(set.Dir, "net"+strings.Join(flags, "")+".lnn")
	if l.KeepNets && Exists(net) {
		return net, nil
	}
	return net, l.Command(append([]string{"train", set.Training, "-o", net}, flags...)...)
}

// Run returns a command's output, or an error that holds what it said.
func Run(cmd *exec.Cmd) ([]byte, error) {
	var said bytes.Buffer
	cmd.Stderr = &said
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%v: %w\n%.2000s", cmd, err, said.Bytes())
	}
	return output, nil
}

// Exists reports whether there is a file at path.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
