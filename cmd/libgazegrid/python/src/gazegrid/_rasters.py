"""Between xarray and the engine's rasters, which run north row first and west to east, with NaN for no data."""

from __future__ import annotations

import dataclasses
import sys
from collections.abc import Mapping
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, TypeGuard

import numpy as np
from numpy.typing import NDArray

from . import _header
from ._call import warn
from ._options import text
from ._systems import Place, check_units, locate
from ._tables import pointer

if TYPE_CHECKING:
    import xarray as xr


@dataclasses.dataclass(frozen=True)
class Cells:
    """Where a raster lies. `west` and `north` are its outer edges."""

    west: float
    north: float
    cell_x: float
    cell_y: float
    rows: int
    cols: int

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        return self.west, self.north - self.rows * self.cell_y, self.west + self.cols * self.cell_x, self.north

    def window(self, rows: range, cols: range) -> Cells:
        """Returns some of the cells, which may go on beyond the edges."""
        west, north = self.west + cols.start * self.cell_x, self.north - rows.start * self.cell_y
        return Cells(west, north, self.cell_x, self.cell_y, len(rows), len(cols))

    @property
    def x(self) -> NDArray[np.float64]:
        return self.west + (np.arange(self.cols, dtype=np.float64) + 0.5) * self.cell_x

    @property
    def y(self) -> NDArray[np.float64]:
        return self.north - (np.arange(self.rows, dtype=np.float64) + 0.5) * self.cell_y


@dataclasses.dataclass(frozen=True)
class Raster:
    cells: Cells
    heights: Any  # float64 over (y, x), in the engine's order; a DataArray, as lazy as it was given, or an ndarray
    crs: Any = None  # rasterio's
    place: Place | None = None


def is_raster(value: object) -> TypeGuard[xr.DataArray]:
    return "xarray" in sys.modules and isinstance(value, sys.modules["xarray"].DataArray)


def is_dataset(value: object) -> TypeGuard[xr.Dataset]:
    return "xarray" in sys.modules and isinstance(value, sys.modules["xarray"].Dataset)


def upright(name: str, array: xr.DataArray) -> Raster:
    """Checks a DataArray and puts it in the engine's order. A chunked one is not computed."""
    crs, transform = _georeference(array)
    if transform[1] != 0 or transform[3] != 0:
        raise ValueError(f"{name} is rotated; turn it north up with .rio.reproject(array.rio.crs)")
    heights = _unpacked(name, _one_band(name, array), array.encoding)
    west, cell_x, eastwards = _axis(name, heights, "x", transform[2], transform[0])
    north, cell_y, southwards = _axis(name, heights, "y", transform[5], transform[4])
    heights = heights.isel(x=eastwards, y=southwards)
    cells, place = Cells(west, north, cell_x, cell_y, *heights.shape), None
    if crs is not None:
        place = locate(name, crs, west + cell_x * cells.cols / 2, north - cell_y * cells.rows / 2)
        check_units(name, crs, str(array.attrs.get("units", "")))
    return Raster(cells, heights, crs, place)


def raster_input(name: str, raster: Raster) -> _header.Input:
    heights = np.require(np.asarray(raster.heights), np.float64, ["C", "A"])
    return _header.Input(name=text(name), heights=pointer(heights), **dataclasses.asdict(raster.cells))


def dataset(cells: Cells, layers: Mapping[str, Any], crs: Any) -> xr.Dataset:
    """Returns variables, each with its dimensions, as a map."""
    import xarray as xr

    result = xr.Dataset(layers, {"y": cells.y, "x": cells.x})
    if crs is None:
        return result
    import rioxarray  # noqa: F401
    from rasterio import Affine

    for layer in result.data_vars.values():
        layer.rio.write_nodata(np.nan, encoded=True, inplace=True)
    result.rio.write_crs(crs, inplace=True).rio.write_coordinate_system(inplace=True)
    result.rio.write_transform(Affine(cells.cell_x, 0, cells.west, 0, -cells.cell_y, cells.north), inplace=True)
    return result


def _georeference(array: xr.DataArray) -> tuple[Any, tuple[float, ...]]:
    """Returns the CRS, and the transform that was noted when the raster was read, or zeros."""
    crs, noted = None, (0.0,) * 6
    if find_spec("rioxarray") is not None:
        import rioxarray  # noqa: F401

        crs = array.rio.crs or None
    for coordinate in array.coords.values():
        if "GeoTransform" in coordinate.attrs:
            west, a, b, north, d, e = map(float, coordinate.attrs["GeoTransform"].split())
            noted = a, b, west, d, e, north
    return crs, noted


def _one_band(name: str, array: xr.DataArray) -> xr.DataArray:
    if not {"x", "y"} <= set(array.dims):
        raise ValueError(f"{name} has the dimensions {array.dims}; it needs x and y, in the unit of its heights")
    others = [dimension for dimension in array.dims if dimension not in ("x", "y")]
    for dimension in others:
        if array.sizes[dimension] != 1:
            raise ValueError(
                f"{name} has {array.sizes[dimension]} along {dimension}; pick one with .isel({dimension}=0)"
            )
    if array.size == 0 or array.dtype.kind not in "biuf":
        raise ValueError(f"{name} holds no heights: it has {array.size} cells of {array.dtype}")
    return array.isel(dict.fromkeys(others, 0), drop=True).transpose("y", "x")


def _unpacked(name: str, array: xr.DataArray, encoding: Mapping[Any, Any]) -> xr.DataArray:
    """Applies what a raster that was opened without mask_and_scale still has in its attributes."""
    heights = array.astype(np.float64, copy=False)
    scale, offset = array.attrs.get("scale_factor", 1), array.attrs.get("add_offset", 0)
    scaled = (scale, offset) != (1, 0)
    packed = scaled and _is_packed(name, array, encoding)
    for key in ("_FillValue", "missing_value", "nodata"):
        for no_data in np.ravel(array.attrs.get(key, [])).tolist():
            if no_data is None or np.isnan(no_data):
                continue
            heights = heights.where(array != (array.dtype.type(no_data) if array.dtype.kind == "f" else no_data))
            for value in [no_data * scale, no_data * scale + offset] * (scaled and not packed):
                heights = heights.where(abs(heights - value) > abs(scale) / 4)
    return heights * scale + offset if packed else heights


def _is_packed(name: str, array: xr.DataArray, encoding: Mapping[Any, Any]) -> bool:
    """Arithmetic keeps the attributes, so they alone do not tell. Packed values are whole, or as a file has them."""
    stored = np.dtype(encoding.get("rasterio_dtype") or encoding.get("dtype") or bool)
    if array.dtype.kind != "f" or stored.kind == "f":
        return True
    middle = array.isel({axis: slice(max(size // 2 - 128, 0), size // 2 + 128) for axis, size in array.sizes.items()})
    whole = not (middle.to_numpy() % 1 > 0).any()
    if whole and stored.kind == "b":
        warn(f"{name} has scale_factor or add_offset, which are applied; if they were already, drop them from .attrs")
    return whole


def _axis(
    name: str, array: xr.DataArray, axis: str, noted_edge: float, noted_step: float
) -> tuple[float, float, slice]:
    """Returns the west or north edge, the side of a cell, and the slice that starts from that edge."""
    if axis not in array.coords:
        raise ValueError(f"{name} has no {axis} coordinates, so it is placed nowhere")
    centres = array[axis].to_numpy().astype(np.float64)
    onwards = 1 if axis == "x" else -1
    order = slice(None, None, -1 if (centres[-1] - centres[0]) * onwards < 0 else 1)
    centres = centres[order]
    side = abs(centres[-1] - centres[0]) / (len(centres) - 1) if len(centres) > 1 else abs(noted_step)
    if side == 0:
        raise ValueError(f"{name} has only one {axis}, so the side of its cells is unknown")

    def misfit(edge: float, side: float) -> float:
        return float(np.abs(edge + (np.arange(len(centres)) + 0.5) * side * onwards - centres).max()) / side

    edge = centres[0] - onwards * side / 2
    if noted_step != 0:
        # The noted transform is free of the centres' rounding, so windows of one raster share its very cells.
        exact = noted_edge + round((edge - noted_edge) / noted_step) * noted_step, abs(noted_step)
        if misfit(*exact) < 1e-6:
            return *exact, order
    if not misfit(edge, side) < 0.01:
        raise ValueError(f"{name} has uneven {axis} coordinates; a raster's cells are all of one size")
    return float(edge), float(side), order
