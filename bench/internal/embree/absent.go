//go:build !embree

package embree

import (
	"errors"

	"github.com/gazegrid/gazegrid/boundary"
	"github.com/gazegrid/gazegrid/soa"
)

// Linked says whether this program was built with Embree.
const Linked = false

var errAbsent = errors.New("embree: this program was built without it; build with -tags embree")

// Load fails, as this program was built without Embree.
func Load(*soa.Scene, boundary.Box, Quality, int) (Scene, error) { return nil, errAbsent }

// LoadPlaced fails likewise.
func LoadPlaced(*soa.Scene, boundary.Box, Instancing, int) (Placed, error) { return nil, errAbsent }

// Matrices returns none.
func Matrices(*soa.Placings) []float32 { return nil }

// Version is that of the linked library, of which there is none.
func Version() string { return "not linked" }
