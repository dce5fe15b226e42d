package kernel

import "unsafe"

// byteDistances runs a StepByteDistances. The slots after the distances are room for the bytes as words.
func (n *Net) byteDistances(step *Step, s, t []float64) {
	const tops, evens = 0x8080808080808080, 0x00ff00ff00ff00ff
	const most = 32 // words whose gaps sum to no more than 16 bits hold
	words, out, entries := int(step.Count+7)/8, s[step.Out:][:step.Chunks], s[step.In:][:step.Count]
	if &s[0] != &t[0] {
		for k := range out {
			out[k] = 0
			for i, v := range entries {
				p := n.pointByte(step, k, i)
				out[k] += Gap(v-p, p-t[int(step.In)+i])
			}
		}
		return
	}
	z := unsafe.Slice((*uint64)(unsafe.Pointer(&s[step.Out+step.Chunks])), words)
	clear(z)
	for i, v := range entries {
		z[i/8] |= byteOf(v) << (8 * i & 63)
	}
	for k := range out {
		total, point := uint64(0), n.Points[int(step.Values)+k*words:][:words]
		for w := 0; w < words; w += most {
			gaps := uint64(0)
			for i, word := range point[w:min(w+most, words)] {
				gaps += wordGaps(z[w+i], word, tops, evens)
			}
			total += gaps * 0x0001000100010001 >> 48
		}
		out[k] = float64(total)
	}
}

// pointByte is entry i of the step's point k.
func (n *Net) pointByte(step *Step, k, i int) float64 {
	return float64(uint8(n.Points[int(step.Values)+k*(int(step.Count+7)/8)+i/8] >> (8 * i & 63)))
}
