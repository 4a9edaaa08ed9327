"""Tiles as a Dask graph. Dask orders the tasks, moves their data, spills it, and reruns what a lost worker held."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence
from typing import Any

import dask.array
import numpy as np
from dask.base import tokenize
from dask.highlevelgraph import HighLevelGraph
from numpy.typing import NDArray

from ._axes import Axis, Span
from ._tile import Tile

Run = tuple[int, NDArray[np.intp]]  # a chunk, and cells in it


def lazy_map(tiles: Sequence[Sequence[Tile]], down: Axis, across: Axis, layers: Iterable[Any]) -> Any:
    """Returns an array by sky, time, row and column, with a chunk for each tile.

    A tile waits for cuts of its neighbours, not for their whole chunks, so little is held or sent.
    """
    rows, cols = [row[0].rows for row in tiles], [tile.cols for tile in tiles[0]]
    chunks = tuple(len(span.own) for span in rows), tuple(len(span.own) for span in cols)
    arrays = [dask.array.asarray(layer).rechunk(chunks) for layer in layers]
    token = tokenize(tiles, down, across, arrays)
    name, cut_name = f"sky-map-{token}", f"halo-{token}"
    row_runs, col_runs = _runs(down, rows), _runs(across, cols)
    tasks: dict[Any, Any] = {}

    def cut(layer: int, i: int, j: int, k: int, m: int) -> Any:
        (row, row_cells), (col, col_cells), key = row_runs[i][k], col_runs[j][m], (cut_name, layer, i, j, k, m)
        tasks[key] = functools.partial(_cut, row_cells, col_cells), (arrays[layer].name, row, col)
        return key

    for i, j in np.ndindex(len(rows), len(cols)):
        cuts = [
            [[cut(layer, i, j, k, m) for m in range(len(col_runs[j]))] for k in range(len(row_runs[i]))]
            for layer in range(len(arrays))
        ]
        tasks[name, 0, 0, i, j] = functools.partial(_map_cuts, tiles[i][j]), cuts
    graph = HighLevelGraph.from_collections(name, tasks, dependencies=arrays)
    leading = (len(tiles[0][0].layers.names),), (tiles[0][0].layers.intervals,)
    return dask.array.Array(graph, name, (*leading, *chunks), meta=np.empty((0, 0, 0, 0)))


def _runs(axis: Axis, spans: Sequence[Span]) -> list[list[Run]]:
    """Returns, for each span, its window as runs of cells that lie in one chunk."""
    side = len(spans[0].own)
    runs = []
    for span in spans:
        cells = axis.sources(span)
        runs.append(
            [(int(run[0] // side), run % side) for run in np.split(cells, np.flatnonzero(np.diff(cells // side)) + 1)]
        )
    return runs


def _cut(rows: NDArray[np.intp], cols: NDArray[np.intp], chunk: NDArray[Any]) -> NDArray[Any]:
    return chunk[np.ix_(rows, cols)]


def _map_cuts(tile: Tile, cuts: list[list[list[NDArray[Any]]]]) -> NDArray[np.float64]:
    return tile.map([np.block(layer) for layer in cuts])
