// Package load reads scenes, eyes, gazes, skies and agents from files, or from tables in memory.
//
//	scene, err := load.ReadScene(ctx, []string{"trees.csv", "barn.obj"}, load.Options{})
//	...
//	grid, err := traverse.Build(ctx, &scene.Scene, scene.Box, traverse.Options{})
//
// By task:
//
//   - Trees, shapes, meshes, rasters, voxels and placings? [ReadScene], with a [Plot] for the box.
//   - Which row or label was that object? [Scene.Objects] and [Scene.Group]; in a placing, [Scene.Placed].
//   - Where to look from? [ReadEyes], [ReadGazes], [ReadLines] and [ReadAgents].
//   - Where light comes from? [ReadSky], [ReadRadiation] and [ReadWeather].
//   - A laser scan? [OpenScan], and [ReadTrajectory].
//   - Smaller triangles, for the light on each? [Scene.Patched].
//   - What is in this file? [Describe].
//   - From memory, or from an archive? [Source].
//
// Meshes are OBJ, PLY, STL, glTF, CityJSON and Caribu's .can, surfaces ESRI .asc and GeoTIFF, and voxels AMAPVox's .vox.
// Everything else is a table with a header, read as people save them:
// with commas, semicolons, tabs or spaces, decimal points or commas, titles, comments and units,
// in UTF-8, UTF-16, Windows-1252 or Shift-JIS. What could mean two things is refused, and an error
// names the file, the line and the cause. docs/files.md lists the columns, and docs/limits.md the limits.
//
// Any file may be gzipped, and the path "-" is standard input. The content tells the format, and
// where it leaves doubt, the end of the name.
//
// Every function may be called from many goroutines, and stops early when its context ends.
package load
