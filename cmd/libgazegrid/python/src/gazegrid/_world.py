"""A world, and the questions that it answers."""

from __future__ import annotations

import ctypes
import weakref
from typing import TYPE_CHECKING, Any, Literal, NoReturn, Self, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike

from . import _header
from ._call import Call
from ._layers import Layers
from ._options import count, numbers, positive, text
from ._progress import Progress
from ._rasters import Cells
from ._results import Columns, Results
from ._skies import SkyKeywords, sky_options
from ._systems import Place, crs_of_code
from ._tables import Arrays, Path, Table, table_input

if TYPE_CHECKING:
    import pandas as pd
    import xarray as xr


class JobKeywords(SkyKeywords, total=False):
    workers: int | None
    progress: Progress


class World:
    """A scene in a walled box, made by `gazegrid.load`. Any number of threads may use one at once.

    A question about a DataFrame or a file is answered with a DataFrame, and one about arrays with a dict of arrays.

    Every question takes:
        workers: How many threads work. Default: all cores. It never changes a result.
        progress: True or False for a bar, or a function that is told the share done. Default: a bar on a terminal
            or in a notebook.
    """

    _handle: ctypes.c_uint64
    _crs: Any
    _place: Place | None
    _free: weakref.finalize[Any, Any]

    def __init__(self) -> None:
        raise TypeError("a World is made by gazegrid.load")

    @classmethod
    def _around(cls, handle: ctypes.c_uint64, crs: Any, place: Place | None) -> Self:
        world = object.__new__(cls)
        world._handle, world._crs, world._place = handle, crs, place
        world._free = weakref.finalize(world, _header.library().gazegrid_free, handle)
        world._free.atexit = False  # type: ignore[misc]  # a property, which the stubs lack
        return world

    @overload
    def sky(
        self, eyes: Path | pd.DataFrame, *, height: float | None = ..., **keywords: Unpack[JobKeywords]
    ) -> pd.DataFrame: ...
    @overload
    def sky(self, eyes: Arrays, *, height: float | None = ..., **keywords: Unpack[JobKeywords]) -> Columns: ...
    def sky(
        self, eyes: Table, *, height: float | None = None, **keywords: Unpack[JobKeywords]
    ) -> Columns | pd.DataFrame:
        """Reads the light at eyes: `x`, `y`, `z`, a column per sky, and any `id`. An eye outside the box reads NaN.

        Args:
            eyes: A table with x,y,z and perhaps nx,ny,nz or tilt,azimuth; or an array of shape (N, 3) or (N, 6).
            height: The eyes' z counts from this far above the ground. It may then be left out, as in (N, 2).
            sky: One or a list of "openness", "svf", "overcast", "sun", and tables with dx,dy,dz,weight.
                Default: the first three.
            directions: How many sample the built-in skies. Default 512.
            reach: Ignore what is further away than this, measured horizontally.
            site: For "sun", `(latitude, longitude)`.
            from_, to: Its period, as datetimes or text, with their offsets. Default: a year.
            north: The compass bearing of +Y. Default: that of the rasters' coordinate system, or 0.
            clearness: The share of the sun's beam that passes the air straight down. Default 0.65.
            radiation: A table with month,Hrad,DGratio, which adds columns in MJ/m².
            weather: In its place: an EPW file, or a table with time,dni,dhi, whose times may be a DataFrame's index.
            diffuse: How the weather's diffuse light is spread: perez (the default), isotropic or overcast.
            units: mj, or kwh for columns that end in `_kwh`.
            each: hour, day or month: a row for each eye and interval, with its start as `time`.
            time: In place of a period, one instant or many: a row for each eye and instant.
            optics: A table with group,band,reflectance,transmittance or an .opt, or a list of them. Adds all the light
                of each band, as in `svf_nir`. A DataFrame's `attrs` have its `standard_error`.
            albedo: The reflectance of the floor and the terrain, with optics, weather or radiation.
                Default: 0.2 with weather, and otherwise 0.
            error: The standard error of scattered light to aim at. Default: 0.002, and more for a series.
        """
        call = _call_of(keywords)
        table = table_input("eyes", eyes, "x,y,z", "x,y,z,nx,ny,nz", *["x,y"] * (height is not None))
        options = sky_options(keywords, self._place, for_eyes=True)
        if height is not None:
            options.height = ctypes.pointer(ctypes.c_double(height))
        return self._ask(call, "sky", table, options).like(eyes, row_for_row=True)

    def sky_map(
        self,
        step: float | None = None,
        *,
        extent: ArrayLike | None = None,
        height: float = 0,
        level: bool = False,
        on_top: bool = False,
        **keywords: Unpack[JobKeywords],
    ) -> xr.Dataset:
        """Maps the light: a variable per sky over `y` (north first) and `x`, with the eyes' `z` as a coordinate.

        It takes the keywords of `sky`, and keeps the coordinate system of the scene's files. With `each` or `time`
        the variables also run over `time`. With `optics`, one such as `svf_bands` has all the bands, over `band`.

        Args:
            step: The side of a cell. Without it, or within 0.5% of a surface's, the map takes that surface's cells.
            extent: `(x0, y0, x1, y1)`. Default: the box, or the surface if no box was given.
            height: Of the eyes above the surface, or without one above the floor.
            level: The eyes face straight up, and not along the normal of the ground.
            on_top: The map follows the highest opaque surface, such as the roofs of a mesh.
        """
        cells, layers, arrays, figures = self._map(step, extent, height, keywords, ("x", "y"), level, on_top)
        z = arrays.pop("z")[0]
        return layers.dataset(cells, arrays, self._crs).assign_coords(z=(("y", "x"), z)).assign_attrs(figures)

    @overload
    def cast(
        self,
        gazes: Path | pd.DataFrame,
        *,
        hits: bool = ...,
        normals: bool = ...,
        incident: bool = ...,
        bounces: int = ...,
        lines: bool = ...,
        workers: int | None = ...,
        progress: Progress = ...,
    ) -> pd.DataFrame: ...
    @overload
    def cast(
        self,
        gazes: Arrays,
        *,
        hits: bool = ...,
        normals: bool = ...,
        incident: bool = ...,
        bounces: int = ...,
        lines: bool = ...,
        workers: int | None = ...,
        progress: Progress = ...,
    ) -> Columns: ...
    def cast(
        self,
        gazes: Table,
        *,
        hits: bool = False,
        normals: bool = False,
        incident: bool = False,
        bounces: int = 0,
        lines: bool = False,
        workers: int | None = None,
        progress: Progress = None,
    ) -> Columns | pd.DataFrame:
        """Runs gazes to the first opaque thing: `end`, `distance`, `transmittance`, `x`, `y`, `z`, `shape`, `index`.

        Args:
            gazes: A table with x,y,z,dx,dy,dz and perhaps range and ignore; or an array of shape (N, 6) or (N, 7).
            hits: Give a row for each thing met instead, with its `gaze` and the `length` of the path inside it.
            normals: Add `nx`, `ny` and `nz`: the unit normal of what is met, facing the gaze.
            incident: Add `incident`: the share of light that is left at the end, before whatever blocks the gaze.
            bounces: Mirror each gaze off what blocks it, up to this many times. Each straight part gets a row, with
                its `gaze` and its `bounce`.
            lines: The table has x1,y1,z1,x2,y2,z2, points that may lie on surfaces. Give only `transmittance`.
        """
        forms = ["x1,y1,z1,x2,y2,z2"] if lines else ["x,y,z,dx,dy,dz", "x,y,z,dx,dy,dz,range"]
        options = _header.CastOptions(hits=bool(hits), normals=bool(normals), incident=bool(incident))
        options.bounces, options.lines = count("bounces", bounces or None), bool(lines)
        results = self._ask(Call(workers, progress), "cast", table_input("gazes", gazes, *forms), options)
        return results.like(gazes, row_for_row=not hits and not bounces)

    def absorb(
        self,
        *,
        by: Literal["object", "group", "surface"] = "object",
        samples: int | None = None,
        patch: float | None = None,
        **keywords: Unpack[JobKeywords],
    ) -> pd.DataFrame:
        """Measures the light that each object catches: `area`, `front`, `back` and `intercepted`.

        It takes the keywords of `sky`, where the default is "overcast". With `optics` each band B adds `front_B`,
        `back_B` and `absorbed_B`, and `attrs` has its balance: `incoming_B`, `objects_B`, `floor_B` and `leaving_B`.

        Args:
            by: A row per object, in input order; per label, OBJ group, building, species, or organ in a .can; or per
                `surface` of each building.
            samples: Points on an object of mean area. Default: from 4 to 4,096, fewer in larger scenes.
            patch: Cut triangles until no side is longer than this, and add `x`, `y`, `z`, `nx`, `ny` and `nz`.
        """
        call = _call_of(keywords)
        options = _header.AbsorbOptions(by=text(by), samples=count("samples", samples), patch=positive("patch", patch))
        return self._ask(call, "absorb", options, sky_options(keywords, self._place)).frame()

    @overload
    def see(
        self,
        agents: Path | pd.DataFrame,
        *,
        range: float | None = ...,
        angle: float = ...,
        least_transmittance: float = ...,
        workers: int | None = ...,
        progress: Progress = ...,
    ) -> pd.DataFrame: ...
    @overload
    def see(
        self,
        agents: Arrays,
        *,
        range: float | None = ...,
        angle: float = ...,
        least_transmittance: float = ...,
        workers: int | None = ...,
        progress: Progress = ...,
    ) -> Columns: ...
    def see(
        self,
        agents: Table,
        *,
        range: float | None = None,
        angle: float = 360,
        least_transmittance: float = 0,
        workers: int | None = None,
        progress: Progress = None,
    ) -> Columns | pd.DataFrame:
        """Finds who sees whom, through the walls and past what is opaque: `viewer`, `seen` and `distance`.

        Agents are named by their place in the table, from 0, and not by a DataFrame's index.

        Args:
            agents: A table with x,y and perhaps z, heading or dx,dy[,dz], range, angle, radius and owner; or an
                array of shape (N, 2) or (N, 3).
            range: How far an agent sees, where the table does not say.
            angle: The full opening of its cone, where the table does not say.
            least_transmittance: Smoke, glass and leaves hide an agent if less than this share of light gets through.
        """
        table = table_input("agents", agents, "x,y", "x,y,z")
        options = _header.SeeOptions(range=positive("range", range), angle=positive("angle", angle))
        options.least_transmittance = least_transmittance
        return self._ask(Call(workers, progress), "see", table, options).like(agents, row_for_row=False)

    def close(self) -> None:
        """Frees the world's memory now, as does the end of a `with`. Otherwise it goes with the last reference."""
        self._free()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a World cannot be pickled or copied; send its inputs, and load it in each process")

    def _map(
        self,
        step: float | None,
        extent: ArrayLike | None,
        height: float,
        keywords: JobKeywords,
        without: tuple[str, ...],
        level: bool = False,
        on_top: bool = False,
    ) -> tuple[Cells, Layers, Columns, dict[str, float]]:
        """Returns arrays by time, row and column, and the figures of any scattering."""
        call = _call_of(keywords)
        laid = _header.Map(step=positive("step", step), extent=numbers("extent", extent, "x0,y0,x1,y1"), height=height)
        laid.level, laid.on_top = bool(level), bool(on_top)
        results = self._ask(call, "sky_map", laid, sky_options(keywords, self._place), without=without)
        self._crs = self._crs or crs_of_code(laid.epsg)
        columns = results.arrays(without=("time",))
        cells = Cells(laid.west, laid.north, laid.cell_x, laid.cell_y, laid.rows, laid.cols)
        layers = Layers(tuple(columns), tuple(results.labels.get("band", ())), tuple(results.labels.get("time", ())))
        arrays = {
            name: np.moveaxis(column.reshape(cells.rows, cells.cols, -1), 2, 0) for name, column in columns.items()
        }
        return cells, layers, arrays, results.figures

    def _ask(self, call: Call, question: str, *arguments: object, without: tuple[str, ...] = ()) -> Results:
        results = Results(call, without)
        call.run(question, self._handle, *arguments, results.struct)
        return results


def _call_of(keywords: JobKeywords) -> Call:
    """Takes the job's keywords out, which leaves those of the sky."""
    return Call(keywords.pop("workers", None), keywords.pop("progress", None))
