// Package host keeps a call on good terms with the program that made it: callbacks run on the
// caller's own thread, a flag can stop the work, and no panic gets out.
package host

import (
	"context"
	"fmt"
	"math"
	"runtime/debug"
	"sync/atomic"
	"time"
)

const (
	pollEvery      = 10 * time.Millisecond
	pollsPerReport = 10
)

// Bug is a panic that was caught.
type Bug struct {
	Value any
	Stack []byte
}

func (b *Bug) Error() string {
	return fmt.Sprintf("a fault in gazegrid, or a bad pointer: %v\n%s", b.Value, b.Stack)
}

// Caller is the goroutine that called [Run], as the work sees it.
type Caller struct {
	callbacks chan func()
	share     atomic.Uint64
}

// Do has the caller run a callback, and waits for it.
func (c *Caller) Do(callback func()) {
	done := make(chan error)
	c.callbacks <- func() { done <- Guard(func() error { callback(); return nil }) }
	if err := <-done; err != nil {
		panic(err)
	}
}

// Progress notes the share of the work that is done, for the next report.
func (c *Caller) Progress(share float64) { c.share.Store(math.Float64bits(share)) }

// Run does the work on another goroutine, and serves it on this one until it returns. The work's
// context ends once cancelled says so. Work that goes well ends with a report of 1.
func Run(work func(context.Context, *Caller) error, cancelled func() bool, report func(share float64)) error {
	if cancelled() {
		return context.Canceled
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	c, done := &Caller{callbacks: make(chan func())}, make(chan error)
	go func() { done <- Guard(func() error { return work(ctx, c) }) }()
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	for polls := 0; ; {
		select {
		case err := <-done:
			if err == nil {
				report(1)
			}
			return err
		case callback := <-c.callbacks:
			callback()
		case <-ticker.C:
			if polls++; polls%pollsPerReport == 0 {
				report(math.Float64frombits(c.share.Load()))
			}
		}
		if cancelled() {
			cancel()
		}
	}
}

// Guard returns a panic as a [Bug]. The engine and the loader raise those of their own goroutines
// again in the one that called them.
func Guard(work func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if value := recover(); value != nil {
			err = &Bug{value, debug.Stack()}
		}
	}()
	return work()
}
