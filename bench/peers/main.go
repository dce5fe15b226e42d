// Peers compares lsnnc's default nets with leaves and m2cgen, and prints the tables in Markdown.
//
//	go -C bench run ./peers -data FOLDER
//
// It installs LightGBM, scikit-learn and m2cgen with micromamba, unless LSNNC_PYTHON names a Python
// that has them. The method is in docs/benchmarks.md.
package main

import (
	"flag"
	"log"
	"strings"

	"github.com/lsnnc/lsnnc/bench/internal/lab"
	"github.com/lsnnc/lsnnc/ir"
)

func main() {
	sets := flag.String("sets", "iris,wdbc,phoneme,segment,digits,satellite,spam,shuttle,letter", "the `names` of the data sets")
	fresh := flag.Bool("fresh", false, "train and build the peers again")
	l, err := lab.Open()
	if err != nil {
		log.Fatal(err)
	}
	var contests []*contest
	for name := range strings.SplitSeq(*sets, ",") {
		c, err := hold(l, name, *fresh)
		if err != nil {
			log.Fatalf("%s: %v", name, err)
		}
		contests = append(contests, c)
	}
	printTables(contests)
}

// A contest is every classifier of one data set.
type contest struct {
	set      *lab.Set
	net      *ir.Net
	programs map[string]lab.Program
	results  lab.Results
}

func (c *contest) String() string { return c.set.Name }

func hold(l *lab.Lab, name string, fresh bool) (*contest, error) {
	set, err := l.Set(l.Data, name)
	if err != nil {
		return nil, err
	}
	c := &contest{set: set, programs: map[string]lab.Program{}}
	peers, err := c.enterPeers(l, fresh)
	if err != nil {
		return nil, err
	}
	log.Printf("%s: training, compiling and timing", name)
	file, err := l.Train(set)
	if err != nil {
		return nil, err
	}
	entry, err := l.Enter(file, "")
	if err != nil {
		return nil, err
	}
	c.net, c.programs[lab.Classify] = entry.Net.Definition(), *entry.Program
	if c.results, err = l.Race(set.Job, append(entry.Runners, peers...)...); err != nil {
		return nil, err
	}
	return c, c.results.CheckEntry()
}
