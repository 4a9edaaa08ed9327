package study

import (
	"cmp"
	"slices"

	"github.com/gazegrid/gazegrid/soa"
	"github.com/gazegrid/gazegrid/soa/load"
)

// An object is one of a scene's own, or else of a placing.
type object struct {
	shape          soa.Shape
	index, placing int // the latter is -1 for the scene's own
}

func objectOf(shape soa.Shape, index int, placed bool, placing int) object {
	if !placed {
		placing = -1
	}
	return object{shape, index, placing}
}

// partOf returns the prototype of a placing, or for -1 the scene itself.
func partOf(scene *load.Scene, placing int) *load.Scene {
	if placing >= 0 {
		scene, _, _ = scene.Placed(placing)
	}
	return scene
}

// group and id prefer those of the object's placing.
func (o object) group(scene *load.Scene) (group string) {
	if o.placing >= 0 {
		scene, group, _ = scene.Placed(o.placing)
	}
	return cmp.Or(group, scene.Group(o.shape, o.index))
}

func (o object) id(scene *load.Scene) (id string) {
	if o.placing >= 0 {
		scene, _, id = scene.Placed(o.placing)
	}
	return cmp.Or(id, scene.ID(o.shape, o.index))
}

func (o object) surface(scene *load.Scene) string {
	return partOf(scene, o.placing).Surface(o.shape, o.index)
}

// listed returns the index that the object has in its file, which for a patch is that of its triangle.
func (o object) listed(scene *load.Scene) int {
	if o.shape == soa.Triangle {
		return partOf(scene, o.placing).CutFrom(o.index)
	}
	return o.index
}

// Objects counts those that the world's files list, in all placings too.
func (w *World) Objects() (total int) {
	counts := map[*load.Scene]int{}
	for placing := -1; placing < w.Scene.Placings.Len(); placing++ {
		part := partOf(w.Scene, placing)
		if counts[part] == 0 {
			n := 0
			for range part.Objects() {
				n++
			}
			counts[part] = n
		}
		total += counts[part]
	}
	return total
}

// shapes are the labels of the column "shape", in the order of their codes.
var shapes = soa.Shapes()

// objectColumns returns shape, index and group.
func objectColumns(scene *load.Scene, of func(row int) object) []Column {
	var labels []string
	for _, shape := range shapes {
		labels = append(labels, shape.String())
	}
	return []Column{
		{Name: "shape", Labels: labels, Int: func(row int) int { return slices.Index(shapes, of(row).shape) }},
		{Name: "index", Int: func(row int) int { return of(row).listed(scene) }},
		{Name: "group", Text: func(row int) string { return of(row).group(scene) }},
	}
}

// lastColumns returns id if any object has one, and placing if the scene has any.
func lastColumns(scene *load.Scene, of func(row int) object) (columns []Column) {
	if scene.HasIDs() {
		columns = append(columns, Column{Name: "id", Text: func(row int) string { return of(row).id(scene) }})
	}
	if scene.Placings.Len() > 0 {
		columns = append(columns, Column{Name: "placing", Int: func(row int) int { return of(row).placing }})
	}
	return columns
}

// owners returns the numbers of some owners' names, and warns of those that the world's placings lack.
func (j *Job) owners(w *World, column string, names []string) (owners []uint32) {
	if w.Scene.Placings.Len() == 0 {
		return nil
	}
	unknown := int64(0)
	for _, name := range names {
		if owners = append(owners, w.Scene.Owner(name)); name != "" && owners[len(owners)-1] == 0 {
			unknown++
		}
	}
	j.warnOf(unknown, "cell", "of the column "+column+" named nobody who owns a placing")
	return owners
}
