"""The map of a whole raster: at once, or tile by tile on Dask."""

from __future__ import annotations

import copy
import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Unpack

import numpy as np

from ._axes import Axis, Span
from ._options import numbers, positive, wall_names
from ._rasters import Raster, is_raster, upright
from ._systems import check_same_crs
from ._tables import Table
from ._tile import Question, Tile
from ._trees import Trees
from ._world import JobKeywords

if TYPE_CHECKING:
    import xarray as xr

_LARGEST_TILE = 2048  # cells a side, which bounds the memory of a task


def sky_map(
    dsm: xr.DataArray | None = None,
    *,
    terrain: xr.DataArray | None = None,
    surfaces_above_ground: bool = False,
    trees: Table | None = None,
    walls: str | Sequence[str] = "aa",
    height: float = 0,
    level: bool = False,
    no_trunks: bool = False,
    crown_top: xr.DataArray | None = None,
    crown_base: xr.DataArray | None = None,
    crowns_above_ground: bool = False,
    lad: float | None = None,
    encoding: str | None = None,
    **keywords: Unpack[JobKeywords],
) -> xr.Dataset:
    """Maps the light on every cell of a surface: a variable per sky, in the surface's coordinate system.

    If any raster is chunked the result is lazy, and `reach` is needed: Dask maps each chunk with the halo that the
    reach and the widest crown call for, so there are no seams. Each task then has one thread, unless `workers`
    says otherwise, and progress is Dask's to show. The other keywords are those of `load` and of `World.sky`.
    Where objects or terrain scatter, the halo is twice the reach. That holds all light that is scattered once; a
    further bounce that leaves the halo finds sky or open ground.
    The map runs north first and west to east, however the surface is stored.

    Args:
        dsm: The heights of the ground and the buildings, over `y` and `x` in the same unit.
        terrain: Smooth ground, in its place or on the same cells.
        trees: A table of trees. Those without a z stand on the surface.
        walls: For x and y, at the surface's edges.
        height: Of the eyes above the surface.
        crown_top, crown_base: Rasters of crowns, on the cells of the surface.
    """
    rasters = _on_one_grid({"dsm": dsm, "terrain": terrain, "crown_top": crown_top, "crown_base": crown_base})
    if surfaces_above_ground and (dsm is None or terrain is None):
        raise ValueError("surfaces_above_ground needs both dsm and terrain")
    surface = next(iter(rasters.values()))
    cells = surface.cells
    chunks = next((raster.heights.chunks for raster in rasters.values() if raster.heights.chunks), None)
    reach = positive("reach", keywords.get("reach")) or math.inf
    if chunks:
        if reach == math.inf:
            raise ValueError("a chunked raster needs a reach, as in reach=100: how far away shade may come from")
        # Copied, since the caller may change a list or a table before the map is computed.
        keywords = copy.deepcopy(keywords | JobKeywords(workers=keywords.get("workers") or 1, progress=False))
    unit = surface.place.unit if surface.place else 1
    for_load = {
        "no_trunks": no_trunks,
        "crowns_above_ground": crowns_above_ground,
        "surfaces_above_ground": bool(surfaces_above_ground),
        "lad": lad,
        "length_unit": unit,
        "encoding": encoding,
    }
    if surface.place and (site := numbers("site", keywords.get("site"), "latitude,longitude")):
        surface.place.check_site(*site)
    sunlit = keywords.get("site") is not None or keywords.get("weather") is not None
    if surface.place and sunlit and keywords.get("north") is None:
        keywords["north"] = surface.place.north  # tiles have no coordinate system, and must agree on north
    question = Question(tuple(rasters), for_load, height, level, keywords)
    wall_x, wall_y = _sides(walls)
    stand = None if trees is None else Trees.read(trees, cells, unit, encoding, wall_x == "p", wall_y == "p")
    layers = question.layers(stand)
    reflects = keywords.get("weather") is not None or keywords.get("albedo") is not None
    bounces = 2 if layers.bands or (reflects and terrain is not None) else 1
    distance = bounces * reach + (stand.widest_radius if stand else 0)
    if terrain is not None:  # whose surface in a cell follows the next ones
        distance += max(cells.cell_x, cells.cell_y)
    down = Axis(cells.rows, wall_y, Axis.halo_for(distance, cells.cell_y, cells.rows), stand is not None)
    across = Axis(cells.cols, wall_x, Axis.halo_for(distance, cells.cell_x, cells.cols), stand is not None)
    tiles = []
    for rows in _spans(down, chunks and chunks[0]):
        band = stand and stand.in_rows(down, rows, cells.cell_y)
        tiles.append(
            [
                Tile(question, layers, cells, rows, cols, band and band.in_cols(across, cols, cells.cell_x))
                for cols in _spans(across, chunks and chunks[1])
            ]
        )

    heights = [raster.heights.data for raster in rasters.values()]
    if chunks:
        from ._graph import lazy_map

        skies = lazy_map(tiles, down, across, heights)
    else:
        window = np.ix_(down.sources(tiles[0][0].rows), across.sources(tiles[0][0].cols))
        skies = tiles[0][0].map([layer[window] for layer in heights])
    result = layers.dataset(cells, {name: skies[i] for i, name in enumerate(layers.names)}, surface.crs)
    # With the very coordinates of the surface, xarray aligns the two.
    return result.assign_coords({axis: result[axis].copy(data=surface.heights[axis].data) for axis in "yx"})


def _on_one_grid(arrays: dict[str, xr.DataArray | None]) -> dict[str, Raster]:
    rasters: dict[str, Raster] = {}
    for name, array in arrays.items():
        if array is None and (name != "dsm" or arrays["terrain"] is not None):
            continue
        if not is_raster(array):
            raise TypeError(
                f"{name} is a {type(array).__name__}; it takes a DataArray, as from rioxarray.open_rasterio"
            )
        raster = rasters[name] = upright(name, array)
        first = next(iter(rasters))
        cells = rasters[first].cells
        check_same_crs(name, raster.crs, rasters[first].crs)
        misfit = np.abs(np.subtract(raster.cells.bounds, cells.bounds)).max() / cells.cell_x
        if raster.heights.shape != (cells.rows, cells.cols) or misfit > 1e-3:
            raise ValueError(f"{name} is not on the cells of {first}; match them with .rio.reproject_match({first})")
    return rasters


def _sides(walls: str | Sequence[str]) -> tuple[str, str]:
    letters = {name: name[0] for kind in ("absorptive", "reflective", "periodic") for name in (kind, kind[0])}
    match [letters.get(name.strip().lower()) for name in wall_names(walls)]:
        case [str(x), str(y)] | [str(x), str(y), "a"]:
            return x, y
    raise ValueError(f'walls is {walls!r}; x and y each take a, r or p, as in "pp", and the sky is always open')


def _spans(axis: Axis, chunks: Sequence[int] | None) -> list[Span]:
    """Tiles are even, as Zarr wants them. They are as large as the chunks, unless the halo would outweigh them."""
    side = min(max(*chunks, axis.halo), _LARGEST_TILE) if chunks else axis.size
    return [axis.span(range(first, min(first + side, axis.size))) for first in range(0, axis.size, side)]
