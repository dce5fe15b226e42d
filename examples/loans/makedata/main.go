// Makedata writes applications.csv: made-up loans, each labelled with the decision that would have
// been right. No real person or lender is behind them.
package main

import (
	"bytes"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
)

func main() {
	if err := os.WriteFile("applications.csv", applications(), 0o666); err != nil {
		log.Fatal(err)
	}
}

func applications() []byte {
	random := rand.New(rand.NewPCG(1, 2))
	logNormal := func(median, sigma float64) float64 {
		return 100 * math.Round(median*math.Exp(sigma*random.NormFloat64())/100)
	}
	table := bytes.NewBufferString("age,income,debt,amount,years_employed,late_payments,home,decision\n")
	for range 2000 {
		age := 18 + random.IntN(55)
		income, debt, amount := logNormal(48000, 0.45), logNormal(6000, 0.8), logNormal(12000, 0.6)
		years, late := random.IntN(min(age-17, 20)), int(random.ExpFloat64()*0.9)
		home := []string{"own", "mortgage", "rent"}[random.IntN(3)]

		risk := -4.5 + 3.5*(debt+amount)/income + 1.1*float64(late) // the log-odds of a default
		if years < 2 {
			risk += 1.2
		}
		if home == "rent" {
			risk += 0.9
		}
		employed := fmt.Sprint(years)
		if random.IntN(12) == 0 {
			employed, risk = "", risk+1
		}
		decision := "approve"
		if random.Float64() < 1/(1+math.Exp(-risk)) {
			decision = "decline"
		}
		fmt.Fprintf(table, "%d,%.0f,%.0f,%.0f,%s,%d,%s,%s\n", age, income, debt, amount, employed, late, home, decision)
	}
	return table.Bytes()
}
