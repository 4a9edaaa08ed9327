"""The layers of a map, with their bands and times as dimensions."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any

import numpy as np

from ._rasters import Cells, dataset

if TYPE_CHECKING:
    import xarray as xr


@dataclasses.dataclass(frozen=True)
class Layers:
    """What a map has for each cell."""

    names: tuple[str, ...]  # the columns of light, of which those of the bands come last
    bands: tuple[str, ...]
    times: tuple[str, ...]

    @property
    def intervals(self) -> int:
        return max(len(self.times), 1)

    def dataset(self, cells: Cells, layers: Mapping[str, Any], crs: Any) -> xr.Dataset:
        """Takes arrays by time, row and column."""
        variables: dict[str, Any] = {name: self._variable([], layer) for name, layer in layers.items()}
        for sky in self._scattered():
            variables[sky + "_bands"] = self._variable(["band"], np.stack([layers[f"{sky}_{b}"] for b in self.bands]))
        result = dataset(cells, variables, crs)
        if self.bands:
            result = result.assign_coords(band=list(self.bands))
        return result.assign_coords(time=_clock(self.times)) if self.times else result

    def _variable(self, leading: list[str], layer: Any) -> tuple[list[str], Any]:
        return ([*leading, "time", "y", "x"], layer) if self.times else ([*leading, "y", "x"], layer[..., 0, :, :])

    def _scattered(self) -> list[str]:
        """Returns the skies that have a column in every band."""
        return [sky for sky in self.names if self.bands and all(f"{sky}_{b}" in self.names for b in self.bands)]


def _clock(times: Sequence[str]) -> tuple[str, Any, dict[str, str]]:
    """netCDF and Zarr keep no offsets, so all times go by the clock of the first, and that is noted."""
    moments = [datetime.fromisoformat(time) for time in times]
    local = [moment.astimezone(moments[0].tzinfo).replace(tzinfo=None) for moment in moments]
    return "time", np.array(local, "datetime64[ns]"), {"utc_offset": moments[0].isoformat()[-6:]}
