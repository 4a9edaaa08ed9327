package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
)

// leafFlags describe the leaves that come as rasters.
type leafFlags struct {
	CrownTop          string     `placeholder:"FILE" help:"A raster of the tops of leaf-filled crowns over the surface, with 0 for none."`
	CrownBase         string     `placeholder:"FILE" help:"A raster of their bases. Default: a quarter of each tree's height."`
	CrownsAboveGround bool       `help:"Their heights are above the surface, not absolute."`
	LAD               *float64   `name:"lad" placeholder:"D" help:"Their leaf area density. Default: 0.5."`
	LeafAngles        leafAngles `placeholder:"KIND" help:"For .vox files, in place of their own: spherical, horizontal, vertical, uniform, planophile, erectophile, plagiophile or extremophile."`
}

func (f *leafFlags) check() error {
	switch {
	case f.CrownTop == "" && (f.CrownBase != "" || f.CrownsAboveGround || f.LAD != nil):
		return errors.New("--crown-base, --crowns-above-ground and --lad go with --crown-top")
	case f.LAD != nil && !isPositive(*f.LAD):
		return errors.New("--lad must be positive")
	}
	return nil
}

func (f *leafFlags) canopy() load.Canopy {
	canopy := load.Canopy{Top: f.CrownTop, Base: f.CrownBase, AboveGround: f.CrownsAboveGround}
	if f.LAD != nil {
		canopy.LAD = *f.LAD
	}
	return canopy
}

// leafAngles is a distribution by its name, or none.
type leafAngles struct{ chosen *soa.LeafAngles }

func (l *leafAngles) UnmarshalText(name []byte) error {
	var known []string
	for angles := soa.Spherical; angles <= soa.Extremophile; angles++ {
		if strings.EqualFold(string(name), angles.String()) {
			l.chosen = &angles
			return nil
		}
		known = append(known, angles.String())
	}
	return fmt.Errorf("%q is not one of %s", name, strings.Join(known, ", "))
}
