package pool

import "sync"

// Progress adds up the work of many workers and reports it, one call at a time.
type Progress struct {
	mutex       sync.Mutex
	report      func(done, total int64)
	done, total int64
}

// Reset starts a job. The report may be nil.
func (p *Progress) Reset(total int64, report func(done, total int64)) {
	p.report, p.done, p.total = report, 0, total
}

// Add notes more work as done.
func (p *Progress) Add(work int) {
	if p.report == nil {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.done += int64(work)
	p.report(p.done, p.total)
}
