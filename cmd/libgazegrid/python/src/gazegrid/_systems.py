"""Coordinate systems, as rasterio has them. The engine checks those of files, and never sees a DataArray's."""

import dataclasses
import math
import re
from importlib.util import find_spec
from typing import Any

from ._call import warn

_TO_METRES = "project it to metres with .rio.reproject(array.rio.estimate_utm_crs())"
_FEET = re.compile(r"\b(ft|ftus|foot|feet)(\b|_)", re.IGNORECASE)
_METRES = re.compile(r"^(m|met(re|er)s?)$", re.IGNORECASE)
_SLIGHT, _GROSS = 0.02, 0.1  # stretches, as for files
_NEAR = 1.5  # degrees


@dataclasses.dataclass(frozen=True)
class Place:
    """Where a raster lies on Earth."""

    latitude: float
    longitude: float
    north: float  # the compass bearing of +Y
    unit: float  # in metres

    def check_site(self, latitude: float, longitude: float) -> None:
        east = math.remainder(longitude - self.longitude, 360) * math.cos(math.radians(self.latitude))
        if math.hypot(east, latitude - self.latitude) > _NEAR:
            warn(
                f"site is {latitude:g},{longitude:g}, but its coordinate system puts the raster near "
                f"latitude {self.latitude:.1f} and longitude {self.longitude:.1f}"
            )


def crs_of_file(path: str) -> Any:
    if not path.lower().endswith((".asc", ".tif", ".tiff")) or find_spec("rioxarray") is None:
        return None
    import rasterio

    try:
        with rasterio.open(path) as file:
            return file.crs
    except rasterio.RasterioIOError:  # an .asc that the engine reads, and GDAL does not
        return None


def crs_of_code(code: int) -> Any:
    """Returns one of EPSG's, or None for 0 or without rioxarray."""
    if code == 0 or find_spec("rioxarray") is None:
        return None
    import rasterio

    return rasterio.CRS.from_epsg(code)


def check_same_crs(name: str, crs: Any, earlier: Any) -> None:
    if crs and earlier and crs != earlier and crs.to_epsg() != (earlier.to_epsg() or 0):
        raise ValueError(f"{name} is in {crs}, but an earlier raster is in {earlier}; reproject one of them")


def locate(name: str, crs: Any, x: float, y: float) -> Place | None:
    """Returns where a point is, if the system says so. Refuses x and y that are not true lengths there."""
    import pyproj

    if crs.is_geographic:
        raise ValueError(f"{name} is in degrees; {_TO_METRES}")
    system = pyproj.CRS(crs.to_wkt())
    if not system.is_projected or (geod := system.get_geod()) is None:
        return None
    unit, project = system.axis_info[0].unit_conversion_factor, pyproj.Proj(system)
    here, east, north = (project(x + dx, y + dy, inverse=True) for dx, dy in [(0, 0), (1, 0), (0, 1)])
    (_, _, across), (bearing, _, along) = geod.inv(*here, *east), geod.inv(*here, *north)
    if not (across > 0 and along > 0):  # the point is off the map
        return None
    stretch = max(unit / across, unit / along, key=lambda ratio: abs(math.log(ratio)))
    title = "Mercator" if "+proj=merc " in project.srs + " " else system.name
    message = f"{name} is in {title}, whose lengths here are " + (
        f"{stretch:.2f} times too long" if stretch > 1 else f"only {stretch:.2f} times their true length"
    )
    if abs(math.log(stretch)) > (0.01 if title == "Mercator" else _GROSS):
        raise ValueError(f"{message}; {_TO_METRES}")
    if abs(math.log(stretch)) > _SLIGHT:
        warn(f"{message}; if that matters, {_TO_METRES}")
    return Place(here[1], here[0], bearing, unit)


def check_units(name: str, crs: Any, height_unit: str) -> None:
    """Warns of feet. Heights are never converted, since an array keeps its stated unit after its owner has done so."""
    import pyproj

    units = {axis.direction == "up": axis.unit_name for axis in pyproj.CRS(crs.to_wkt()).axis_info}
    sides, heights = units.get(False, ""), height_unit or units.get(True, "")
    if (_FEET.search(sides) and _METRES.search(heights)) or (_METRES.search(sides) and _FEET.search(heights)):
        warn(
            f"{name} states heights in {heights}, but x and y in {sides}; nothing is converted, "
            'so convert the heights and set .attrs["units"]'
        )
    elif _FEET.search(sides):
        warn(f"{name} has x and y in feet, so heights, keywords and columns that name no unit must be too")
