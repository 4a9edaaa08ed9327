package main

func init() {
	families["tree"] = []func(){
		classify, visitNodes, visitPackets, acceptHits, descend,
		startLegs, endLegs, evaluate, partition,
	}
}
