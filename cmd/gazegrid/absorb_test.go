package main

import "testing"

func TestAbsorbListsObjectsInInputOrderOrByGroup(t *testing.T) {
	inFolder(t, "zenith.csv", zenith, "east.csv", "dx,dy,dz,weight\n1,0,1,1\n",
		"discs.csv", "x,y,z,nx,ny,nz,r,group\n2,2,1,0,0,-1,1,oak\n2,2,99,0,0,1,1,ash\n",
		"leaf.csv", "x1,y1,z1,x2,y2,z2,x3,y3,z3,transmit,group\n5,5,1,7,5,1,5,7,1,0.25,oak\n")
	const line = "absorb discs.csv leaf.csv --box 0,0,0,10,10,2 --walls p,p --sky zenith.csv"
	r := succeed(t, line)
	expectTable(t, r.out, 1e-5, "shape,index,group,area,front,back,intercepted",
		"disc,0,oak,3.141593,0,1,3.141593", "disc,1,ash,0,,,0", "triangle,0,oak,2,1,0,1.5")
	expectMention(t, r.err, "of 100 coming in by the top (light), objects catch 4.64% and the floor 95.")
	expectTable(t, succeed(t, line+",east.csv --by group").out, 1e-5,
		"group,objects,area,front,back,intercepted,front_light_2,back_light_2,intercepted_light_2",
		"oak,2,5.141593,0.388985,0.611015,4.641593,0.388985,0.611015,4.641593", "ash,1,0,,,0,,,0")
}

func TestATreeIsOneRow(t *testing.T) {
	inFolder(t, "zenith.csv", zenith, "tree.csv", "species,x,y,h_m,hbase_m,crown_radius,crown_type,crown_lad,dbh_cm\nfir,0,0,4,2,1,cylinder,1,100\n")
	// The crown takes π(1 - 1/e) with 2π of leaves, and the trunk π/4e with 2.5π of bark.
	expectTable(t, succeed(t, "absorb tree.csv --sky zenith.csv").out, 2e-3,
		"shape,index,group,area,front,back,intercepted", "crown,0,fir,14.137,0.1609,0,2.2748")
}
