"""The map of one tile, from its window of the region."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._axes import Span
from ._call import muting
from ._layers import Layers
from ._load import load
from ._rasters import Cells, Raster
from ._results import Columns
from ._trees import Trees
from ._world import JobKeywords

# What was said once for the region, or is plain from the map.
_NOT_NEWS = ("scene 1: ", "trees stand outside", "the surface has no data", "match nothing", "the weather has no")

GROUNDS = ("dsm", "terrain")


@dataclasses.dataclass(frozen=True)
class Question:
    """What is asked of every tile."""

    rasters: tuple[str, ...]  # "dsm", or the keywords of `load` that take them
    load_keywords: Mapping[str, Any]
    height: float
    level: bool
    keywords: JobKeywords

    def ask(
        self, cells: Cells, walls: str, own: Cells, windows: Mapping[str, NDArray[Any]], trees: Columns | None
    ) -> tuple[Layers, Columns]:
        rasters: dict[str, Any] = {name: Raster(cells, window) for name, window in windows.items()}
        options = {**self.load_keywords, "workers": self.keywords.get("workers")}
        options["surfaces_above_ground"] &= "dsm" in rasters
        scene = [*([rasters.pop("dsm")] if "dsm" in rasters else []), *([trees] if trees else [])]
        with load(*scene, box=cells.bounds, walls=walls, **rasters, **options) as world:
            return world._map(None, own.bounds, self.height, self.keywords.copy(), ("x", "y", "z"), self.level)[1:3]

    def layers(self, trees: Trees | None) -> Layers:
        """Asks it of one cell, which checks it before any large work and tells what the map will have."""
        cell = Cells(0, 1, 1, 1, 1, 1)
        keywords = self.keywords | JobKeywords(progress=False)
        if keywords.get("optics") is not None:
            keywords["error"] = 1
        else:
            trees = None
        windows = dict.fromkeys(self.rasters, np.zeros((1, 1)))
        with muting("scene 1: ", "scene: ", "inside"):
            quiet = dataclasses.replace(self, keywords=keywords)
            return quiet.ask(cell, "aa", cell, windows, trees.one_of_each_group() if trees else None)[0]


@dataclasses.dataclass(frozen=True)
class Tile:
    question: Question
    layers: Layers
    region: Cells
    rows: Span
    cols: Span
    trees: Trees | None

    def map(self, windows: list[NDArray[Any]]) -> NDArray[np.float64]:
        """Takes a window of each raster, and returns the tile's own cells by sky, time, row and column."""
        cells, own = (
            self.region.window(self.rows.window, self.cols.window),
            self.region.window(self.rows.own, self.cols.own),
        )
        named = dict(zip(self.question.rasters, windows, strict=True))
        trees = None
        if self.trees and len(self.trees.number):  # terrain has no steps, so the engine may stand them on it
            trees = self.trees.table if "terrain" in named else self.trees.standing_on(named["dsm"])
        named = {name: window for name, window in named.items() if name not in GROUNDS or not np.isnan(window).all()}
        needed = ["terrain"] if self.question.load_keywords["surfaces_above_ground"] else GROUNDS
        if named.keys().isdisjoint(needed):  # at sea, or beyond a survey
            return np.full((len(self.layers.names), self.layers.intervals, own.rows, own.cols), np.nan)
        with muting(*_NOT_NEWS):
            skies = self.question.ask(cells, self.cols.wall + self.rows.wall, own, named, trees)[1]
        return np.stack([skies.pop(name) for name in self.layers.names])
