"""Laser scans to voxels."""

from __future__ import annotations

import ctypes
import os
import tempfile
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _header
from ._call import Call
from ._options import numbers, text
from ._progress import Progress
from ._rasters import Cells, dataset
from ._results import Results
from ._systems import crs_of_code
from ._tables import Table, file_input, is_path, table_input

if TYPE_CHECKING:
    import xarray as xr

_SIDES = ("cell_x", "cell_y", "cell_z")


def voxelize(
    *scans: Table,
    cell: ArrayLike,
    box: ArrayLike | None = None,
    scanner: ArrayLike | None = None,
    trajectory: Table | None = None,
    returns: Literal["shared", "equal"] = "shared",
    encoding: str | None = None,
    workers: int | None = None,
    progress: Progress = None,
) -> xr.Dataset:
    """Turns laser scans into leaf density: `lad` and `pulses` over `z`, `y` (north first) and `x`.

    `lad` is NaN where no pulse came. If any point is of the ground, its height is `ground`, over `y` and `x`.
    `gazegrid.load(voxels, terrain=voxels["ground"])` makes a world of both.

    Args:
        scans: Paths of LAS or LAZ; tables with x,y,z and perhaps classification, number_of_returns, gps_time and end;
            or arrays of shape (N, 3). LAZ needs laspy and lazrs, and is unpacked into a temporary folder.
        cell: The side of a voxel, or `(dx, dy, dz)`.
        box: `(x0, y0, z0, x1, y1, z1)`, or `(x0, y0, x1, y1)`. Default: all points.
        scanner: `(x, y, z)` of where the pulses come from, or a list with one for each scan. Default: straight above.
        trajectory: In its place, a table with time,x,y,z or an array of shape (N, 4).
        returns: With "shared" each return stops an equal part of its pulse. With "equal" each is a pulse, as in lidR.
        encoding: That of text files, where their content misleads.
        workers: How many threads work. Default: all cores. It never changes a result.
        progress: True or False for a bar, or a function that is told the share done.
    """
    bounds = numbers("box", box, "x0,y0,x1,y1", "x0,y0,z0,x1,y1,z1")
    places = [] if scanner is None else np.atleast_2d(scanner).tolist()
    origins = [x for place in places for x in numbers("scanner", place, "x,y,z")]
    options = _header.VoxelizeOptions(
        cell=numbers("cell", np.repeat(cell, 3) if np.size(cell) == 1 else cell, "dx,dy,dz"),
        box=bounds,
        box_count=len(bounds or ()),
        scanner=(ctypes.c_double * len(origins))(*origins),
        scanner_count=len(places),
        trajectory=None if trajectory is None else ctypes.pointer(table_input("trajectory", trajectory, "time,x,y,z")),
        returns=text(returns),
        encoding=text(encoding),
    )
    call = Call(workers, progress)
    results = Results(call, without=_SIDES)
    with tempfile.TemporaryDirectory(prefix="gazegrid") as folder:
        inputs = [_scan_input(f"scan {i}", scan, folder) for i, scan in enumerate(scans)]
        call.run("voxelize", (_header.Input * len(inputs))(*inputs), len(inputs), options, results.struct)
    return _dataset(results, options)


def _scan_input(name: str, scan: Table, folder: str) -> _header.Input:
    if not (is_path(scan) and os.fsdecode(scan).lower().endswith(".laz")):
        return table_input(name, scan, "x,y,z")
    unpacked = os.path.join(tempfile.mkdtemp(dir=folder), os.path.basename(os.fsdecode(scan)))
    _unpack(os.fsdecode(file_input(scan).name), unpacked)
    return file_input(unpacked)


def _unpack(packed: str, unpacked: str) -> None:
    try:
        import laspy
        import lazrs
    except ImportError as error:
        raise ImportError("LAZ is read by laspy and lazrs: pip install 'laspy[lazrs]'") from error
    try:
        with laspy.open(packed) as reader:
            header = reader.header.copy()
            header.vlrs = [record for record in header.vlrs if record.user_id != "copc"]
            with laspy.open(unpacked, mode="w", header=header, do_compress=False) as writer:
                for points in reader.chunk_iterator(1 << 20):
                    writer.write_points(points)
    except (laspy.LaspyException, lazrs.LazrsError) as error:
        raise ValueError(f"{packed}: the file is cut short, or is no LAZ: {error}") from error


def _dataset(results: Results, options: _header.VoxelizeOptions) -> xr.Dataset:
    shape = (options.nz, options.ny, options.nx)
    columns = {name: column.reshape(shape)[:, ::-1] for name, column in results.arrays().items()}
    dx, dy, _ = options.cell
    cells = Cells(columns["x"][0, 0, 0] - dx / 2, columns["y"][0, 0, 0] + dy / 2, dx, dy, options.ny, options.nx)
    variables = {name: (["z", "y", "x"], columns[name]) for name in ("lad", "pulses")}
    if not np.isnan(columns["ground"][0, 0, 0]):
        variables["ground"] = (["y", "x"], columns["ground"][0].copy())
    voxels = dataset(cells, variables, crs_of_code(options.epsg))
    return voxels.assign_coords({"z": columns["z"][:, 0, 0].copy(), **dict(zip(_SIDES, options.cell, strict=True))})


def voxels_input(name: str, voxels: xr.Dataset) -> _header.Input:
    """Takes `lad` over x, y and z, as `voxelize` returns it."""
    if "lad" not in voxels or set(voxels["lad"].dims) != set("xyz"):
        raise ValueError(f"{name} is a Dataset without lad over x, y and z; give a surface as a DataArray")
    table = voxels["lad"].fillna(0).to_dataframe().reset_index()
    return table_input(name, table.filter([*"xyz", "lad", *_SIDES]))
