package main

func init() {
	families["tree"] = []func(){
		classify, visitNodes, visitPackets, acceptHits, visitQuadrics, descend,
		startLegs, startRows, crossWalls, endLegs,
		loadBundle, alike, boundBundle, cullChildren, meetChild, visitBundle,
		startFan, visitFan, endFan,
		startMarch, stepMarch, evaluate, partition, affine, pass, walkBlocks,
	}
}
