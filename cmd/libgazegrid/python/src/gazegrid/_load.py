"""Scenes on their way in."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from numpy.typing import ArrayLike

from . import _header
from ._call import Call
from ._meshes import mesh_input
from ._options import numbers, positive, text, wall_names
from ._rasters import Raster, is_dataset, is_raster, raster_input, upright
from ._scans import voxels_input
from ._systems import Place, check_same_crs, crs_of_file
from ._tables import Path, Table, file_input, is_path, table_input
from ._world import World

if TYPE_CHECKING:
    import xarray as xr

Scene: TypeAlias = "Table | xr.DataArray | xr.Dataset | tuple[ArrayLike, ArrayLike]"


def load(
    *scene: Scene,
    box: ArrayLike | None = None,
    walls: str | Sequence[str] | None = None,
    slope: ArrayLike = (0, 0),
    up: Literal["y", "z"] = "z",
    scale: float = 1,
    lod: str | float | None = None,
    no_trunks: bool = False,
    crown_top: Path | xr.DataArray | None = None,
    crown_base: Path | xr.DataArray | None = None,
    crowns_above_ground: bool = False,
    lad: float | None = None,
    leaf_angles: str | None = None,
    terrain: Path | xr.DataArray | Sequence[Path | xr.DataArray] | None = None,
    surfaces_above_ground: bool = False,
    voxels_above_ground: bool = False,
    tolerance: float | None = None,
    length_unit: str | float | None = None,
    encoding: str | None = None,
    prototypes: Mapping[str, Table | tuple[ArrayLike, ArrayLike]] | None = None,
    workers: int | None = None,
) -> World:
    """Makes a world. It keeps no reference to the arrays, so they may change afterwards.

    Args:
        scene: Any number of paths; tables of trees, shapes or placings with the columns of a file, as DataFrames,
            mappings or structured arrays; meshes as `(vertices, faces)`; surfaces as DataArrays; and what
            `voxelize` returns.
        box: `(x0, y0, z0, x1, y1, z1)`, or `(x0, y0, x1, y1)`. What it leaves open is fitted to the scene, and eyes
            may lie beyond that.
        walls: For x, y and perhaps z: absorptive (the default), reflective or periodic. As in `"ppa"`, `"p,r"`
            or `("periodic", "reflective")`.
        slope: The rise of the floor per unit of x and of y.
        up: The axis that is up in meshes.
        scale: Multiplies the coordinates of meshes.
        lod: The level of detail to take from CityJSON, such as 2 or "1.3". Default: the finest.
        no_trunks: Trees are crowns only.
        crown_top: A raster of the tops of leaf-filled crowns over the surface, with 0 or NaN for none.
        crown_base: A raster of their bases. Default: a quarter of each tree's height.
        crowns_above_ground: Their heights are above the surface, not absolute.
        lad: Their leaf area density. Default 0.5.
        leaf_angles: For voxels, in place of what their files say.
        terrain: A raster as smooth ground, or a list of them. It can be the whole scene.
        surfaces_above_ground: The heights of the other rasters count from the terrain, or from the first raster.
        voxels_above_ground: Each column of voxels is lifted onto the ground.
        tolerance: How near a surface an eye must be to count as on it. Default: a millionth of the box.
        length_unit: That of the scene: "m", "ft", "us-ft", or its length in metres. Default: that of the rasters.
        encoding: That of text files, where their content misleads.
        prototypes: Tables and meshes by name, which a table of placings in memory may give as its `file`.
        workers: How many threads build the world. Default: all cores.
    """
    sources = _Sources()
    parts = [sources.part("scene" if len(scene) == 1 else f"scene {i}", part) for i, part in enumerate(scene)]
    listed = [] if terrain is None else terrain if isinstance(terrain, list | tuple) else [terrain]
    grounds = [sources.raster("terrain" if len(listed) == 1 else f"terrain {i}", part) for i, part in enumerate(listed)]
    placed = [sources.prototype(name, part) for name, part in (prototypes or {}).items()]
    bounds = numbers("box", box, "x0,y0,x1,y1", "x0,y0,z0,x1,y1,z1")
    options = _header.LoadOptions(
        box=bounds,
        box_count=len(bounds or ()),
        walls=text(None if walls is None else ",".join(wall_names(walls))),
        slope=numbers("slope", slope, "gx,gy"),
        up=text(up),
        scale=positive("scale", scale),
        lod=text(lod),
        no_trunks=bool(no_trunks),
        crown_top=sources.crowns("crown_top", crown_top),
        crown_base=sources.crowns("crown_base", crown_base),
        crowns_above_ground=bool(crowns_above_ground),
        lad=positive("lad", lad),
        leaf_angles=text(leaf_angles),
        terrain=(_header.Input * len(grounds))(*grounds),
        terrain_count=len(grounds),
        surfaces_above_ground=bool(surfaces_above_ground),
        voxels_above_ground=bool(voxels_above_ground),
        tolerance=positive("tolerance", tolerance),
        length_unit=text(sources.place.unit if length_unit is None and sources.place else length_unit),
        encoding=text(encoding),
        prototypes=(_header.Input * len(placed))(*placed),
        prototype_count=len(placed),
    )
    handle = ctypes.c_uint64()
    world = World._around(handle, sources.crs, sources.place)  # first, to be freed even if a warning is raised
    Call(workers, False).run("load", (_header.Input * len(parts))(*parts), len(parts), options, handle)
    return world


class _Sources:
    """Turns the parts of a scene into inputs, and notes the coordinate system of its rasters."""

    def __init__(self) -> None:
        self.crs: Any = None
        self.place: Place | None = None

    def part(self, name: str, part: object) -> _header.Input:
        if is_path(part):
            file = file_input(part)
            self._note(str(part), crs_of_file(os.fsdecode(file.name)))
            return file
        if is_dataset(part):
            return voxels_input(name, part)
        if is_raster(part):
            part = upright(name, part)
        if isinstance(part, Raster):
            self._note(name, part.crs)
            self.place = self.place or part.place
            return raster_input(name, part)
        if isinstance(part, tuple) and len(part) == 2 and not is_path(part[0]):
            return mesh_input(name, *part)
        if isinstance(part, list | tuple):
            raise TypeError(f"{name} is a {type(part).__name__}; give each part by itself, as in load(*parts)")
        return table_input(name, part)

    def prototype(self, name: str, part: object) -> _header.Input:
        if is_path(part):
            raise TypeError(f"the prototype {name} is a path; give that in the column file of the placings")
        named = self.part(name, part)
        named.name = text(name)
        return named

    def crowns(self, name: str, raster: object) -> Any:
        return None if raster is None else ctypes.pointer(self.raster(name, raster))

    def raster(self, name: str, raster: object) -> _header.Input:
        if not is_path(raster) and not is_raster(raster) and not isinstance(raster, Raster):
            raise TypeError(f"{name} is a {type(raster).__name__}; it takes a path or a DataArray")
        return self.part(name, raster)

    def _note(self, name: str, crs: Any) -> None:
        check_same_crs(name, crs, self.crs)
        self.crs = self.crs or crs
