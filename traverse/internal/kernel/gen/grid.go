package main

func init() {
	families["grid"] = []func(){
		snap, store, load, bound, survey, spread,
		step, fetch, sift, prefetch,
		triangles, discs, fillSpans, dimSpans,
		project, view, enlist, scan, outline, coverTriangles, coverDiscs, chords, oval, lit, keep,
		boundShade, shadow, drape, integrate, transmit, accrue, face,
	}
}
