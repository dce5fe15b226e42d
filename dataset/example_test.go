package dataset_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/lsnnc/lsnnc/dataset"
)

func ExampleRead() {
	const file = `Orders in March

id;amount;country;is_fraud
1;12,5;DE;no
2;1.980,00;FR;yes
3;;DE;no
`
	table, summary, err := dataset.Read("orders.csv", strings.NewReader(file), dataset.Options{Label: "is_fraud"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(summary)
	fmt.Println(table.Row(1), table.Classes[table.Labels[1]])
	// Output:
	// orders.csv: 3 rows, 2 inputs, label "is_fraud" (as given), 2 classes
	//   separated by semicolons, decimal commas
	//   left out: "id" (a counter); Use: "id" keeps one
	//   passed over 1 row above the table
	//   categories: "country" (2)
	//   1 missing value in "amount"
	// [1980 2] yes
}
