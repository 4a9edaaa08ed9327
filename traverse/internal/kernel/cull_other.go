//go:build !amd64 || purego

package kernel

func cullVector(c *Culler) { cullPortable(c) }
