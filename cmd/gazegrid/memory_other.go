//go:build !linux

package main

import "errors"

func addressSpace() (uint64, error) { return 0, errors.ErrUnsupported }
