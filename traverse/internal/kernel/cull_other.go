//go:build !(amd64 || arm64) || purego

package kernel

func cullVector(c *Culler) { cullPortable(c) }
