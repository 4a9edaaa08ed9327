"""A table of trees over a region, shared out among its tiles."""

from __future__ import annotations

import dataclasses
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _header
from ._axes import Axis, Span
from ._call import Call, warn
from ._options import text
from ._rasters import Cells
from ._results import Columns, Results
from ._tables import Table, table_input


@dataclasses.dataclass(frozen=True)
class Trees:
    """Each tree's cell is found once for the region, so that no rounding stands it on other ground in another tile."""

    table: Columns
    number: NDArray[np.intp]  # of its row in the user's table
    row: NDArray[np.intp]
    col: NDArray[np.intp]

    @classmethod
    def read(cls, given: Table, cells: Cells, unit: float, encoding: str | None, wraps_x: bool, wraps_y: bool) -> Trees:
        call = Call(None, False)
        results = Results(call)
        options = _header.LoadOptions(length_unit=text(unit), encoding=text(encoding))
        call.run("trees_for", table_input("trees", given), options, results.struct)
        table = results.arrays()
        x, y = table["x"], table["y"]
        across, down = (x - cells.west) / cells.cell_x, (cells.north - y) / cells.cell_y
        outside = _is_beyond(across, cells.cols) | _is_beyond(down, cells.rows)
        _refuse_groundless(np.arange(len(x)), outside & np.isnan(table["z"]))
        if outside.any():
            warn(
                f"{outside.sum()} of {len(x)} trees stand outside the raster: "
                "periodic walls wrap them in, and others cut them off"
            )
        col, laps = _folded(across, cells.cols, wraps_x)
        x -= laps * cells.cols * cells.cell_x
        row, laps = _folded(down, cells.rows, wraps_y)
        y += laps * cells.rows * cells.cell_y
        return cls(table, np.arange(len(x)), row, col)

    @property
    def widest_radius(self) -> float:
        crown = max(self.table[name].max() for name in ("rn_m", "re_m", "rs_m", "rw_m"))
        return float(max(crown, self.table["dbh_cm"].max() / 200))

    def in_rows(self, axis: Axis, span: Span, side: float) -> Trees:
        which, shifts = axis.images(span, self.row)
        trees = self._taken(which)
        trees.table["y"] -= shifts * side
        trees.row[:] += shifts - span.window.start
        return trees

    def in_cols(self, axis: Axis, span: Span, side: float) -> Trees:
        which, shifts = axis.images(span, self.col)
        trees = self._taken(which)
        trees.table["x"] += shifts * side
        trees.col[:] += shifts - span.window.start
        return trees

    def standing_on(self, heights: NDArray[np.float64]) -> Columns:
        """Returns the table with a z for each tree, from the window that its row and column are in."""
        z = np.where(np.isnan(self.table["z"]), heights[self.row, self.col], self.table["z"])
        _refuse_groundless(self.number, np.isnan(z))
        return self.table | {"z": z}

    def one_of_each_group(self) -> Columns:
        """Returns a table of them, all at the origin."""
        _, firsts = np.unique(self.table.get("group", np.zeros(1)), return_index=True)
        return self._taken(firsts).table | {axis: np.zeros(len(firsts)) for axis in "xyz"}

    def _taken(self, which: NDArray[np.intp]) -> Trees:
        table = {name: column[which] for name, column in self.table.items()}
        return Trees(table, self.number[which], self.row[which], self.col[which])


def _is_beyond(places: NDArray[Any], size: int) -> NDArray[np.bool_]:
    slack = 1e-6  # of a cell, as the engine has it
    return (places < -slack) | (places > size + slack)


def _folded(places: NDArray[Any], size: int, wraps: bool) -> tuple[NDArray[np.intp], NDArray[Any]]:
    """Returns the cell of the region for each place, and how many periods were taken off. Both edges are in."""
    laps = np.where(wraps & _is_beyond(places, size), places // size, 0)
    return np.clip(places - laps * size, 0, size - 1).astype(np.intp), laps


def _refuse_groundless(number: NDArray[np.intp], groundless: NDArray[np.bool_]) -> None:
    if groundless.any():
        raise ValueError(
            f"trees: row {number[groundless].min()}: the surface raster has no height for the tree; "
            "give it a z, or leave it out"
        )
