package traverse

import (
	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/traverse/internal/trace"
)

// Step is the way of a gaze through one voxel.
type Step struct {
	Low, High soa.Vec // the voxel's opposite corners, cut off at the walls; on a slope it is sheared
	From, To  soa.Vec // where the gaze enters it and leaves it
	Distance  float64 // to From
	Objects   int     // how many it lists
}

// Steps shows how a gaze is walked, for pictures and for tuning. It reports each voxel on the way
// until the gaze ends at a wall or its range, or visit returns false. No object stops it.
// Unlike the other single gazes, it allocates.
//
// With [Options.Voxels], each shape has one grid of voxels over the whole box. Otherwise only large
// volumes of foliage have grids, and elsewhere a voxel is the box around a few objects; such boxes may
// overlap. Between two walls, the voxels of one grid come in order. Where there is nothing, there may
// be none, and rasters have none. A placing is one box. How a scene is cut up may change from one version to the next.
func (g *Grid) Steps(gaze Gaze, visit func(Step) bool) {
	var asked trace.Gaze
	gaze.copyTo(&asked)
	trace.Visits(g.index, &asked, func(v trace.Visit) bool {
		return visit(Step{outer(v.Low), outer(v.High), outer(v.From), outer(v.To), v.Distance, v.Objects})
	})
}
