// Loans is a service that decides applications, and gives its reasons. One net holds both the
// lender's rules, from policy.lnn, and a scorecard that is trained on applications.csv.
package main

import (
	"encoding/json"
	"flag"
	"log"
	"net/http"

	"github.com/lsnnc/lsnnc/examples/loans/model"
)

// The rules read age, but --ignore keeps it from the scorecard.
//
//go:generate go run ./makedata
//go:generate go run github.com/lsnnc/lsnnc/cmd/lsnnc train applications.csv -o loans.lnn --fresh --label decision --ignore age --rules policy.lnn --max-dendrites 16
//go:generate go run github.com/lsnnc/lsnnc/cmd/lsnnc compile loans.lnn -o model

// A verdict is the answer to an application. An approval needs no reason.
type verdict struct {
	Decision model.Class `json:"decision"`
	Code     string      `json:"code,omitempty"`    // a rule's name, or "low_score"
	Reasons  []string    `json:"reasons,omitempty"` // what lowered the score, the weightiest first
}

func decide(application model.Input) verdict {
	row := application.Row()
	v := verdict{Decision: model.Classify(&row)}
	if v.Decision == model.ClassApprove || v.Decision == model.Invalid {
		return v
	}
	why := model.Explain(&row)
	if v.Code = why.Rule; why.ByRule {
		return v
	}
	v.Code = "low_score"
	for _, reason := range why.For {
		if reason.Text != "" {
			v.Reasons = append(v.Reasons, reason.Text)
		}
	}
	return v
}

func serve(w http.ResponseWriter, r *http.Request) {
	var application model.Input
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 1<<16)).Decode(&application); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	v := decide(application)
	if v.Decision == model.Invalid {
		http.Error(w, "too many values are missing, or one is out of range", http.StatusUnprocessableEntity)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		log.Print(err)
	}
}

func main() {
	address := flag.String("listen", "localhost:8080", "the address to serve on")
	flag.Parse()
	http.HandleFunc("POST /decide", serve)
	log.Printf("serving net %s on %s", model.Fingerprint, *address)
	log.Fatal(http.ListenAndServe(*address, nil))
}
