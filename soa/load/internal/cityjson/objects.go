package cityjson

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load/internal/mesh"
	"github.com/gazegrid/gazegrid/soa/load/internal/text"
)

const groupType = "CityObjectGroup"

// isLeftOut tells what is indoors or only gathers other objects, and would double their faces.
func isLeftOut(kind string) bool {
	return slices.ContainsFunc([]string{groupType, "Room", "Storey", "BuildingUnit", "BuildingFurniture", "BridgeFurniture", "TunnelFurniture", "HollowSpace"},
		func(ending string) bool { return strings.HasSuffix(kind, ending) })
}

func (r *reader) addObjects(ctx context.Context, all objects, vertices []soa.Vec) error {
	places, chosen := make(map[string]int, len(all)), make([]string, len(all))
	for i := range all {
		if places[all[i].id] = i; !isLeftOut(all[i].Type) {
			chosen[i] = r.choose(r.levelsOf(&all[i]))
		}
	}
	parents, outdone := make([]int, len(all)), make([]bool, len(all))
	for i, o := range all {
		parents[i] = i
		for _, id := range o.Parents {
			if parent, known := places[id]; known && all[parent].Type != groupType {
				// A building may have a footprint or a block of its own, beside its finer parts.
				parents[i], outdone[parent] = parent, outdone[parent] || strings.HasSuffix(o.Type, "Part") && chosen[i] > chosen[parent]
				break
			}
		}
	}
	for i := 0; i < len(all) && ctx.Err() == nil; i++ {
		if chosen[i] == "" || outdone[i] {
			continue
		}
		const deepest = 16 // which also ends a circle of parents
		root := i
		for range deepest {
			root = parents[root]
		}
		r.note(chosen[i])
		if err := r.addObject(&all[i], chosen[i], vertices, mesh.Labels{Group: all[root].id, Material: strings.ToLower(all[i].Type)}); err != nil {
			return fmt.Errorf("the city object %s: %w", text.Quote(all[i].id), err)
		}
	}
	return ctx.Err()
}

// levelOf is empty for a geometry that has no faces.
func (r *reader) levelOf(g *geometry) string {
	if templates := r.header.Templates.Templates; g.Type == instanceType && g.Template >= 0 && g.Template < len(templates) {
		g = &templates[g.Template]
	}
	if g.Type == "MultiPoint" || g.Type == "MultiLineString" {
		return ""
	}
	return levelNamed(strings.Trim(string(g.LOD), `"`))
}

func (r *reader) levelsOf(o *object) (all []string) {
	for i := range o.Geometry {
		if level := r.levelOf(&o.Geometry[i]); level != "" {
			all = append(all, level)
		}
	}
	return all
}

func (r *reader) addObject(o *object, level string, vertices []soa.Vec, labels mesh.Labels) (err error) {
	for i := 0; i < len(o.Geometry) && err == nil; i++ {
		switch g := &o.Geometry[i]; {
		case r.levelOf(g) != level:
		case g.Type == instanceType:
			err = r.addInstance(g, vertices, labels)
		default:
			err = r.addFaces(&r.Mesh, g, vertices, labels)
		}
	}
	return err
}
