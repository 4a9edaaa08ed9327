//go:build !linux

package stock

func adviseHuge([]byte) {}
