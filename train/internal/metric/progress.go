package metric

import "sync"

// A progress turns blocks of rows into progress.
type progress struct {
	report func(done float64)

	lock                  sync.Mutex
	done, told, end, step float64
}

// start begins a stage, which report is told of.
func (m *progress) start(report func(done float64)) {
	m.report, m.done, m.told, m.end = report, 0, 0, 0
}

// expect says that so many more blocks will bring the progress to end.
func (m *progress) expect(blocks int, end float64) {
	m.done = m.end
	m.end, m.step = end, (end-m.done)/float64(max(blocks, 1))
}

func (m *progress) add(blocks int) {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.done = min(m.done+float64(float64(blocks)*m.step), m.end)
	if m.done >= m.told+0.002 {
		m.told = m.done
		m.report(m.done)
	}
}
