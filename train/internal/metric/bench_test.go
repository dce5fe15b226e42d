package metric

import (
	goruntime "runtime"
	"testing"
)

func BenchmarkTrain(b *testing.B) {
	for _, name := range []string{"iris", "digits", "letter"} {
		b.Run(name, func(b *testing.B) {
			training, _ := publicSet(b, name)
			for b.Loop() {
				fitted(b, training, request{})
			}
		})
	}
}

// BenchmarkMillionRows has 10 classes, whose clusters overlap, and 50 inputs, half of them irrelevant.
func BenchmarkMillionRows(b *testing.B) {
	clustered := clusters(10, 25, 0.8)
	training, held := generate(1, 1_000_000, 50, 10, clustered), generate(2, 10_000, 50, 10, clustered)
	for b.Loop() {
		b.ReportMetric(100*accuracy(fitted(b, training, request{}), held), "%right")
	}
	var memory goruntime.MemStats
	goruntime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys>>20), "peak-MiB")
}
