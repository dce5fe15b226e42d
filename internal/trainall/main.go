// Trainall prints the net that each of some methods trains on a table, so that CI can compare what
// processors give. It links far less than the lsnnc command does.
//
//	trainall TABLE LABEL ROWS [METHOD...]
//
// It takes so many rows from all over the table, and every method if none is named.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"
	"strconv"

	"github.com/lsnnc/lsnnc/dataset"
	"github.com/lsnnc/lsnnc/dsl"
	"github.com/lsnnc/lsnnc/train"
)

func main() {
	if len(os.Args) < 4 {
		log.Fatal("usage: trainall TABLE LABEL ROWS [METHOD...]")
	}
	table, _, err := dataset.Load(os.Args[1], dataset.Options{Label: os.Args[2]})
	if err != nil {
		log.Fatal(err)
	}
	count, err := strconv.Atoi(os.Args[3])
	if err != nil {
		log.Fatal(err)
	}
	rows := make([]int, count)
	for i := range rows {
		rows[i] = i * table.Len() / count
	}
	for _, method := range train.Methods() {
		if named := os.Args[4:]; len(named) > 0 && !slices.Contains(named, string(method)) {
			continue
		}
		result, err := train.Train(context.Background(), table.Select(rows), train.Options{Method: method})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s\n", dsl.Print(result.Net, string(method)))
	}
}
