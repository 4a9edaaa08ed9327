// Package traverse sends gazes through a scene in a walled box, and measures the sky that eyes see.
//
// [Build] turns a scene and a box into a [Grid]. Then, by task:
//
//   - Is this line clear? [Grid.Any], or [Grid.CastAny] for a batch. Between two points, [Grid.Clear].
//   - What does this gaze hit first? [Grid.First], or [Grid.Cast] for a batch.
//   - And many gazes from one eye, such as a camera's? [Grid.CastFrom].
//   - What does it meet, in order, until I say stop? [Grid.Walk].
//   - Where does it go on to, off what it hit? [Grid.Bounce].
//   - Things that move, or many copies of one? [Prototype] and [Grid.With]. To dig or build, [Grid.WithBlocks].
//   - How much light do these points get? [Grid.SkyWatch], with a sky from package sky.
//   - And over a map? [LayMap], [Map.On], [Map.OnTop] and [Grid.SkyMap].
//   - With my own sums over every hit? [Grid.SkyWalk].
//   - How much work was that, and where? [Job.Counts], and [Grid.Steps] for one gaze.
//
// The packages below this one build on it: absorb gives the light on each object, scatter that which
// bounces, fisheye the picture over one eye, and sight who sees whom. Two need no grid:
// cull has exact tests, and lidar turns laser scans into leaf density.
//
// # Rules
//
// A gaze moves exactly to a wall and then ends, is mirrored, or comes in at the other side. Walls
// met at one instant all apply. Objects wrap around periodic walls, and are cut off at the others.
//
// Surfaces are two-sided, and meshes are watertight: a gaze through a shared edge or corner counts
// as it would after a fixed, infinitely small shift. An eye within the [Tolerance] of a surface is
// not blocked by it. An eye inside an opaque solid sees nothing.
//
// Results have the same bits for any number of workers and on any [Kernel]. Single gazes and steady
// batches allocate nothing. Long work stops within 100 ms of the end of its context, and leaves no
// goroutine behind.
//
// # Later versions
//
// Structs may gain fields, so name the fields in their literals. [Reason], [Method] and [soa.Shape]
// may gain values at the end, so give a switch on them a default.
package traverse
