package main

import (
	"fmt"
	"slices"
	"strings"
)

// A workload is commands, and files for them that grow along one axis.
type workload struct {
	axis     string
	usual    int
	files    func(size int) files
	commands []string // for lsnnc, unless they start with go; one that starts with ! must exit with 1
}

type files map[string]generator

// onNet is the commands that take any net, on the tables of withRows.
func onNet(net string) []string {
	return strings.Split(strings.ReplaceAll(`check NET
info NET
predict NET rows.csv
eval NET rows.csv
explain NET few.csv
explain NET few.csv --json
explain NET ten.csv --change x0,x1
plot NET --data rows.csv -o regions.png
plot NET --diagram -o diagram.svg
! verify NET --never c1
diff NET NET
compile NET -o model
go build ./model`, "NET", net), "\n")
}

// onProbabilities adds those for a net that has probabilities.
func onProbabilities(net string) []string {
	return append(onNet(net),
		"tune "+net+" rows.csv --class c1 --recall 0.9 -o tuned.lnn",
		"diff "+net+" tuned.lnn --data rows.csv",
		"shrink "+net+" --data rows.csv --max-dendrites 100 -o small.lnn")
}

// explained trains a net with each method, and explains it.
func explained(methods ...string) (commands []string) {
	for _, method := range methods {
		commands = append(commands, fmt.Sprintf("train rows.csv --method %s -o %[1]s.lnn", method), "explain "+method+".lnn few.csv")
	}
	return commands
}

// withRows adds tables of so many rows, of 100 and of 10.
func withRows(rows, inputs, classes int, others files) files {
	others["rows.csv"], others["few.csv"], others["ten.csv"] = blobs(rows, inputs, classes), blobs(100, inputs, classes), blobs(10, inputs, classes)
	return others
}

var workloads = []workload{
	{"rows to answer", 200_000, func(n int) files {
		return files{"train.csv": blobs(2000, 8, 4), "rows.csv": blobs(n, 8, 4), "tenth.csv": blobs(n/10, 8, 4)}
	}, []string{
		"train train.csv -o net.lnn",
		"predict net.lnn rows.csv",
		"predict net.lnn rows.csv --probabilities --json",
		"eval net.lnn rows.csv --plot curves.svg",
		"tune net.lnn rows.csv --class c1 --recall 0.9 -o tuned.lnn",
		"diff net.lnn tuned.lnn --data rows.csv",
		"info net.lnn --data rows.csv",
		"plot net.lnn --data rows.csv -o regions.png",
		"explain net.lnn tenth.csv --json",
		"compile net.lnn --test tenth.csv -o model",
		"shrink net.lnn --data tenth.csv --max-dendrites 100 -o small.lnn",
	}},
	{"rows in each format", 50_000, func(n int) files {
		return files{"model.txt": forest(10, 8), "rows.csv": blobs(n, 8, 2), "rows.jsonl": asJSONLines(blobs(n, 8, 2)),
			"rows.arff": asARFF(blobs(n, 8, 2)), "rows.parquet": asParquet(blobs(n, 8, 2)), "rows.xlsx": asWorkbook(blobs(n, 8, 2))}
	}, slices.Concat([]string{"import model.txt -o forest.lnn"}, inEachFormat)},
	{"inputs in each format", 300, func(n int) files {
		return files{"model.txt": forest(10, n), "rows.csv": blobs(1000, n, 2), "rows.jsonl": asJSONLines(blobs(1000, n, 2)),
			"rows.arff": asARFF(blobs(1000, n, 2)), "rows.parquet": asParquet(blobs(1000, n, 2)), "rows.xlsx": asWorkbook(blobs(1000, n, 2))}
	}, slices.Concat([]string{"import model.txt -o forest.lnn"}, inEachFormat)},
	{"rows to train on", 5000, func(n int) files { return files{"rows.csv": blobs(n, 10, 3)} }, []string{
		"train rows.csv -o fit.lnn",
		"crossval rows.csv --folds 2",
		"train rows.csv -o hyperbox.lnn --method hyperbox",
		"train rows.csv -o fuzzy.lnn --method fuzzy",
		"train rows.csv -o merge.lnn --method merge",
		"train rows.csv -o rotated.lnn --method rotated",
		"train rows.csv -o eliminate.lnn --method eliminate",
		"prune eliminate.lnn -o pruned.lnn",
		"prune eliminate.lnn -o pruned.lnn --data rows.csv",
	}},
	{"inputs of trained nets", 300, func(n int) files { return withRows(500, n, 3, files{}) },
		slices.Concat(explained("boost", "metric", "hyperbox", "eliminate", "merge", "fuzzy"), []string{"train rows.csv -o fit.lnn"}, onProbabilities("fit.lnn"))},
	{"inputs of a scorecard", 300, func(n int) files { return withRows(500, n, 2, files{"net.lnn": scorecard(n)}) }, onProbabilities("net.lnn")},
	{"inputs of wide sums", 300, func(n int) files { return withRows(500, n, 2, files{"net.lnn": wideSums(n)}) }, onNet("net.lnn")},
	{"categories", 2000, func(n int) files {
		return files{"rows.csv": categorical(10*n, n), "few.csv": categorical(100, n), "ten.csv": categorical(10, n)}
	},
		slices.Concat([]string{"train rows.csv -o net.lnn"}, onProbabilities("net.lnn"))},
	{"classes", 30, func(n int) files { return withRows(3000, 8, n, files{}) },
		slices.Concat([]string{"train rows.csv -o net.lnn"}, onProbabilities("net.lnn"))},
	{"trees", 200, func(n int) files { return withRows(2000, 30, 2, files{"model.txt": forest(n, 30)}) },
		slices.Concat([]string{"import model.txt --classes c0,c1 -o net.lnn"}, onProbabilities("net.lnn"))},
	{"boxes", 2000, func(n int) files { return withRows(2000, 16, 10, files{"net.lnn": boxNet(n, 16)}) }, append(onNet("net.lnn"), "fmt net.lnn")},
	{"balls of bytes", 2000, func(n int) files { return withRows(2000, 64, 10, files{"net.lnn": byteNet(n, 64)}) }, append(onNet("net.lnn"), "fmt net.lnn")},
	{"rules", 300, func(n int) files { return withRows(2000, 16, 2, files{"net.lnn": ruleNet(n, 16)}) },
		append(onNet("net.lnn"), "train rows.csv --rules net.lnn --method hyperbox -o ruled.lnn")},
	{"patterns of 16 numbers", 6000, func(n int) files {
		return files{"keys.csv": patterns(n, 16), "few.csv": patterns(100, 16)}
	}, []string{"memory store keys.csv --metric dinf -o net.lnn", "memory store keys.csv -o net.lnn", "memory recall net.lnn few.csv", "compile net.lnn -o model", "go build ./model"}},
	{"patterns, too many", 200_000, func(n int) files { return files{"keys.csv": patterns(n, 16)} }, []string{"! memory store keys.csv -o net.lnn"}},
	{"numbers in each of 10 patterns", 6000, func(n int) files { return files{"keys.csv": patterns(10, n)} },
		[]string{"memory store keys.csv -o net.lnn", "memory recall net.lnn keys.csv", "compile net.lnn -o model", "go build ./model"}},
	{"pictures of 256×256", 50, pictures,
		[]string{"memory store keys -o net.lnn", "memory recall net.lnn keys", "compile net.lnn -o model", "go build ./model"}},
}

var inEachFormat = []string{
	"predict forest.lnn rows.csv", "predict forest.lnn rows.jsonl", "predict forest.lnn rows.arff", "predict forest.lnn rows.parquet", "predict forest.lnn rows.xlsx",
}
