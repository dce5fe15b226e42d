package train

import "github.com/lsnnc/lsnnc/ir"

// These estimate the nanoseconds that a trained net's neurons take for a row. They are formulas, fitted
// to the vector kernels, so that fit makes the same choice on every machine.

// timeOfBoxes is for a net from metric.
func timeOfBoxes(net *ir.Net) float64 {
	read, curves, boxes, words := map[ir.Ref]bool{}, 0, 0, 0
	for _, def := range net.Defs {
		switch e := def.Expr.(type) {
		case ir.Linear:
			for _, term := range e.Terms {
				read[inputBehind(net, term.Source)] = true
			}
		case ir.Curve:
			curves++
		case ir.Metric:
			boxes, words = boxes+1, (len(e.Point)+7)/8
		}
	}
	return 9 + float64(15*len(net.Inputs)+len(read)*(30+15*words)+60*curves+5*boxes*words)/100
}

// timeOfSums is for a net from boost.
func timeOfSums(net *ir.Net) float64 {
	read, hundredths := map[ir.Ref]bool{}, 30*len(net.Inputs)
	for _, neuron := range net.Neurons {
		if len(neuron.Blocks) > 0 {
			hundredths += 400 + len(neuron.Blocks)
		}
		neuron.Walk(func(b *ir.Block) {
			for _, s := range b.Synapses {
				read[inputBehind(net, s.Source)] = true
			}
		})
	}
	for source := range read {
		if int(source) < len(net.Inputs) && net.Inputs[source].Categorical() {
			hundredths += 60
		} else {
			hundredths += 100
		}
	}
	return 18 + float64(hundredths)/100
}

func timeOfMix(ofBoxes, ofSums float64, classes int) float64 {
	return ofBoxes + ofSums + float64(5*classes)
}

// inputBehind is the input that an indicator or a test reads, and any other source itself.
func inputBehind(net *ir.Net, source ir.Ref) ir.Ref {
	switch e := net.Defs[source].Expr.(type) {
	case ir.Indicator:
		return ir.Ref(e.Input)
	case ir.Member:
		return ir.Ref(e.Input)
	case ir.Missing:
		return ir.Ref(e.Input)
	}
	return source
}
