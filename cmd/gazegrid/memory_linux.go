package main

import (
	"fmt"
	"os"
	"syscall"
)

// addressSpace returns the heap that ulimit -v leaves room for. A heap takes more addresses than it uses.
func addressSpace() (uint64, error) {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_AS, &limit); err != nil {
		return 0, err
	}
	status, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return 0, err
	}
	var pages uint64
	_, err = fmt.Sscan(string(status), &pages)
	const firstArena = 64 << 20 // which is among those pages
	return firstArena + (limit.Cur-min(limit.Cur, pages*uint64(os.Getpagesize())))/2, err
}
