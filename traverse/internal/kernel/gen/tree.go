package main

func init() {
	families["tree"] = []func(){
		classify, visitNodes, visitPackets, acceptHits, visitQuadrics, descend,
		startLegs, crossWalls, endLegs, startMarch, stepMarch, evaluate, partition,
	}
}
