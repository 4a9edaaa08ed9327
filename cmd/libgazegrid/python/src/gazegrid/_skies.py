"""The keywords that say where light comes from."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Iterable, Sequence
from datetime import datetime
from numbers import Real
from typing import TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from . import _header
from ._options import count, numbers, positive, text
from ._systems import Place
from ._tables import Table, is_frame, table_input

Times: TypeAlias = str | datetime | Iterable[str | datetime]


class SkyKeywords(TypedDict, total=False):
    sky: Table | Sequence[Table] | None
    directions: int | None
    reach: float | None
    site: ArrayLike | None
    from_: str | datetime | None
    to: str | datetime | None
    north: float | None
    clearness: float | None
    radiation: Table | None
    weather: Table | None
    diffuse: str | None
    units: str | None
    each: str | None
    time: Times | None
    optics: Table | Sequence[Table] | None
    albedo: float | None
    error: float | None


def sky_options(keywords: SkyKeywords, place: Place | None, for_eyes: bool = False) -> _header.SkyOptions:
    """The place is that of rasters in memory. It gives north to the sun, and to a table of eyes."""
    for unknown in keywords.keys() - SkyKeywords.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {unknown!r}")
    skies = [table_input(f"sky {i}", sky, "dx,dy,dz,weight") for i, sky in enumerate(_listed(keywords.get("sky")))]
    radiation, weather = keywords.get("radiation"), keywords.get("weather")
    site, north = numbers("site", keywords.get("site"), "latitude,longitude"), keywords.get("north")
    given, albedo, times = keywords.get("optics"), keywords.get("albedo"), _times(keywords.get("time"))
    tables = [] if given is None else given if isinstance(given, list | tuple) else [given]
    optics = [table_input("optics" if len(tables) == 1 else f"optics {i}", table) for i, table in enumerate(tables)]
    if place and site:
        place.check_site(*site)
    if place and north is None and (site or for_eyes or weather is not None):
        north = place.north
    return _header.SkyOptions(
        sky=(_header.Input * len(skies))(*skies),
        sky_count=len(skies),
        directions=count("directions", keywords.get("directions")),
        reach=positive("reach", keywords.get("reach")),
        site=site,
        from_=_time(keywords.get("from_")),
        to=_time(keywords.get("to")),
        north=0 if north is None else north or 360,  # to the library 0 is the default
        clearness=positive("clearness", keywords.get("clearness")),
        radiation=None if radiation is None else ctypes.pointer(table_input("radiation", radiation)),
        weather=None if weather is None else ctypes.pointer(table_input("weather", _timed(weather))),
        diffuse=text(keywords.get("diffuse")),
        units=text(keywords.get("units")),
        each=text(keywords.get("each")),
        time=(ctypes.c_char_p * len(times))(*times),
        time_count=len(times),
        optics=(_header.Input * len(optics))(*optics),
        optics_count=len(optics),
        albedo=None if albedo is None else ctypes.pointer(ctypes.c_double(albedo)),
        error=positive("error", keywords.get("error")),
    )


def _timed(weather: Table) -> Table:
    """Writes out the times of a DataFrame, which pvlib keeps in the index."""
    if not is_frame(weather):
        return weather
    import pandas as pd

    times = weather.get("time", weather.index)
    if not pd.api.types.is_datetime64_any_dtype(times):
        return weather
    return weather.assign(time=[time.isoformat() for time in times])


def _listed(sky: object) -> Sequence[object]:
    if sky is None:
        return []
    if isinstance(sky, str):
        return [sky] if os.path.exists(sky) else sky.split(",")
    if not isinstance(sky, list | tuple):
        return [sky]
    if not sky:
        raise ValueError("sky is empty")
    return [sky] if all(map(_is_number_or_row, sky)) else sky


def _is_number_or_row(item: object) -> bool:
    cells = item if isinstance(item, list | tuple | np.ndarray) else [item]
    return all(isinstance(cell, Real | None) for cell in cells)


def _time(time: str | datetime | None) -> bytes | None:
    return text(time.isoformat() if isinstance(time, datetime) else time)


def _times(times: Times | None) -> list[bytes | None]:
    if times is None:
        return []
    listed = [_time(time) for time in ([times] if isinstance(times, str | datetime) else times)]
    if not listed:
        raise ValueError("time is empty")
    return listed
