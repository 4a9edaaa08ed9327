// Package cull skips what an eye cannot see, by exact tests of winding and distance.
//
// By task, for one item and for columns of them:
//
//   - Which way do three points turn? [Wind].
//   - Is this point in a triangle? [Triangle.Contains], [Triangle.Select].
//   - In a circle? [Circle.Contains], [Circle.Select].
//   - In a field of view? [NewView], then [View.Contains], [View.Select].
//   - In a field of view in 3D? [Camera.Frustum] or [FrustumOf], then [Frustum.SelectSpheres], [Frustum.SelectBoxes].
//   - Do two shapes collide? [Circle.MeetsCircle], [Circle.SelectCircles], [Circle.MeetsTriangle],
//     [Triangle.MeetsTriangle].
//   - Which faces are turned to an eye? [PointEye] or [ParallelEye], then [Eye.IsFront], [Eye.Select].
//   - Where is the outline of a mesh? [NewMesh], then [Mesh.Outline] for each eye.
//
// Do not cull light this way: what faces away or is out of view still casts shade.
//
// # Exactness
//
// Every test but those of a [Frustum] gives the answer that real arithmetic would give for the float64 numbers passed in,
// however large, small or close they are, on every processor. There is no tolerance. A rounded
// estimate settles nearly all cases, and integer arithmetic the rest. Neither allocates.
//
// A circle includes its rim. A triangle excludes its edges, so one without area holds nothing.
// Two shapes meet when some point is in both.
//
// # Batches
//
// A Select method appends to rows, in rising order, the number of each row that passes the test for
// one item. It allocates only if rows lacks the room. It runs on the calling goroutine, and any
// number may run at once.
//
// # Bad input
//
// NaN, an infinity or a negative radius makes a shape invalid. A test of one item then answers false,
// or [Collinear]. A Select method returns rows at the length it was given, and an error that names
// the first bad row. It also refuses columns of unequal length, or of more than 2³¹-1 rows.
package cull
