module github.com/gazegrid/gazegrid/traverse/internal/kernel/gen

go 1.26.0

require (
	github.com/gazegrid/gazegrid v0.0.0
	github.com/mmcloughlin/avo v0.6.0
)

require (
	github.com/klauspost/cpuid/v2 v2.4.2 // indirect
	golang.org/x/mod v0.44.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/tools v0.54.0 // indirect
)

replace github.com/gazegrid/gazegrid => ../../../..
