package main

import (
	"github.com/gazegrid/gazegrid/traverse/internal/kernel"
	. "github.com/gazegrid/gazegrid/traverse/internal/kernel/gen/isa"
)

func affine() {
	Begin("affine", "a")
	a, at := Parameter[kernel.Affine]("a")
	from, to := Get64(at(&a.From)), Get64(at(&a.To))
	columns, constant := triple{Load(at(&a.Columns[0])), Load(at(&a.Columns[1])), Load(at(&a.Columns[2]))}, Load(at(&a.Columns[3]))
	Count(Times(LengthOf(at(&a.From)), 9), 9, func(i Scalar) {
		for k := range 3 {
			corner := LoadIntegers64(Item(from, i).Offset(12 * k))
			mapped := Add64(constant, columns.dot(triple{Lane64(corner, 0), Lane64(corner, 1), Lane64(corner, 2)}))
			StoreHalf(Item(to, i).Offset(12*k), Nearest64(mapped))
		}
	})
}
