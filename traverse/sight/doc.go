// Package sight finds who sees whom: for every agent, the others in its range and view cone, in 2D
// or 3D, through periodic walls and in mirrors, and if you wish past the obstacles of a scene.
//
//   - Who does each agent see now? [Finder.Find] fills [Views].
//   - Who came into view, and who left it? [Tracker.Tick] also fills [Events].
//
// Both start afresh from the caller's columns on every tick, so agents may move any distance.
//
// # Rules
//
// A view is the part of a cone that is within range of its apex. The rim and the edges are in, with
// an allowance for rounding of 1e-12 of the distance. Every verdict is that of float64 arithmetic
// on the offset between the two agents, so map coordinates lose nothing.
//
// An agent with a radius is seen if any of it is in the view. Line of sight runs from centre to
// centre, through the two agents' own bodies. Two agents at one spot see each other, whichever way they face.
//
// Periodic walls and mirrors give an agent many images. It is listed once, at the nearest image that
// is in the view and not hidden. No agent lists itself, not even in a mirror.
//
// Results, and their order, are the same for any number of workers and on any kernel. A steady tick
// allocates nothing, and no goroutine outlives a call.
package sight
