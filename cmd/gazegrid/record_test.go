package main

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/gazegrid/gazegrid/cmd/internal/record"
	"github.com/gazegrid/gazegrid/cmd/internal/study"
)

func TestTheCommandIsAsRecorded(t *testing.T) {
	inFolder(t, "s.csv", "x1,y1,z1,x2,y2,z2,x3,y3,z3\n0,0,1,1,0,1,0,1,1\n", "labelled.obj", "v 0 0 1\nv 1 0 1\nv 0 1 1\ng leaf\nf 1 2 3\n",
		"p.csv", "x,y,z,dx,dy,dz,id\n0.2,0.2,0,0,0,1,a\n", "beam.csv", "dx,dy,dz,weight\n0,0,1,1\n",
		"placed.csv", "file,x,y,z,id\nlabelled.obj,0,0,0,a\n", "lines.csv", "x1,y1,z1,x2,y2,z2\n0,0,0,0,0,2\n",
		"months.csv", "month,Hrad,DGratio\n"+strings.ReplaceAll("1 2 3 4 5 6 7 8 9 10 11 12 ", " ", ",400,0.5\n"))
	offered := record.Flags(newParser())
	for _, line := range []string{
		"sky s.csv --eyes p.csv", "sky s.csv --map 1 --sky beam.csv,beam.csv", "sky s.csv --map 1 --sky sun --site 0,0 --radiation months.csv",
		"cast s.csv --gazes p.csv", "cast labelled.obj --gazes p.csv", "cast labelled.obj --gazes p.csv --hits",
		"cast placed.csv --gazes p.csv --normals --incident", "cast placed.csv --gazes p.csv --bounces 1", "cast s.csv --gazes lines.csv --lines",
		"sky s.csv --map 1 --sky sun --site 0,0 --radiation months.csv --units kwh", "absorb placed.csv", "absorb s.csv", "absorb s.csv --by group --sky svf,overcast", "fisheye s.csv --eye 0,0,0 --size 20", "see p.csv --range 1",
		"outline labelled.obj --eye 0,0,5", "outline labelled.obj --eye 0,0,5 --faces", "sun --site 0,0 --time 2025-01-01T00:00Z",
	} {
		header, _, _ := strings.Cut(succeed(t, line).out, "\n")
		for place, name := range strings.Split(header, ",") {
			offered = append(offered, fmt.Sprintf("%s: column %02d is %s", line, place+1, name))
		}
	}
	for output, content := range map[string]reflect.Type{"--stats": reflect.TypeFor[study.Stats](), "info --json": reflect.TypeFor[infoRecord]()} {
		for field := range content.Fields() {
			key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			offered = append(offered, fmt.Sprintf("%s has %s, %s", output, key, strings.TrimPrefix(field.Type.String(), "*")))
		}
	}
	for cause, status := range map[string]int{"failure": exitFailed, "usage": exitUsage, "interrupt": exitInterrupted, "closed pipe": exitClosedPipe} {
		offered = append(offered, fmt.Sprintf("exit status %d: %s", status, cause))
	}
	record.Check(t, "gazegrid.txt", offered)
}
