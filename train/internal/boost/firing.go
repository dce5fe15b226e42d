package boost

// firing lists the dendrites that fire on each row.
type firing struct {
	stride    int
	counts    []uint16
	dendrites []uint16 // stride places for each row
}

func (f *firing) on(row int) []uint16 { return f.dendrites[row*f.stride:][:f.counts[row]] }

func (f *firing) add(dendrite int, rows []int32) {
	for _, r := range rows {
		if int(f.counts[r]) == f.stride {
			f.widen()
		}
		f.dendrites[int(r)*f.stride+int(f.counts[r])] = uint16(dendrite)
		f.counts[r]++
	}
}

func (f *firing) widen() {
	stride := f.stride + 4 + f.stride/2
	dendrites := make([]uint16, stride*len(f.counts))
	for r := range f.counts {
		copy(dendrites[r*stride:], f.on(r))
	}
	f.stride, f.dendrites = stride, dendrites
}

// keep forgets all of the count dendrites but these, and numbers them anew.
func (f *firing) keep(kept []int32, count int) {
	numbers, stays := make([]uint16, count), make([]uint16, count)
	for number, i := range kept {
		numbers[i], stays[i] = uint16(number), 1
	}
	for r := range f.counts {
		fired, count := f.on(r), uint16(0)
		for _, i := range fired {
			fired[count] = numbers[i]
			count += stays[i]
		}
		f.counts[r] = count
	}
}

// total sets each row's sum of the weights of its dendrites.
func (f *firing) total(sums []float32, weights []float64) {
	for r := range sums {
		var even, odd float64
		fired := f.on(r)
		for ; len(fired) >= 2; fired = fired[2:] {
			even, odd = even+weights[fired[0]], odd+weights[fired[1]]
		}
		if len(fired) == 1 {
			even += weights[fired[0]]
		}
		sums[r] = float32(even + odd)
	}
}

// scatter adds a value to the sums of some dendrites.
func scatter(sums []float64, dendrites []uint16, value float64) {
	for _, i := range dendrites {
		sums[i] += value
	}
}
