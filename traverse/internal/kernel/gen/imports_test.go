package main

import (
	"go/parser"
	"go/token"
	"path/filepath"
	"strings"
	"testing"
)

func TestOnlyBackEndsImportTheAssembler(t *testing.T) {
	kernels, err := filepath.Glob("*.go")
	if err != nil || len(kernels) == 0 {
		t.Fatalf("found no kernel files: %v", err)
	}
	for _, name := range append(kernels, filepath.Join("isa", "isa.go")) {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		for _, spec := range file.Imports {
			if strings.Contains(spec.Path.Value, "mmcloughlin/avo") {
				t.Errorf("%s imports %s; add the operation to package isa instead", name, spec.Path.Value)
			}
		}
	}
}
