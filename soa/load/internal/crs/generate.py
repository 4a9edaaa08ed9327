"""Writes epsg.csv from PROJ's copy of the EPSG dataset: python generate.py > epsg.csv"""

import math
import warnings

import pyproj
from pyproj.database import get_database_metadata, query_crs_info
from pyproj.enums import PJType

FAMILIES = {"tmerc", "merc", "lcc", "aea", "stere", "laea", "aeqd", "eqc", "cea", "sinu"}
LIKE = {"sterea": "stere", "cass": "tmerc", "webmerc": "merc"}
WIDEST_LOCAL = 12  # degrees


def parameters(crs: pyproj.CRS) -> list[str | float] | None:
    """Returns a projection that projection.go has formulas for."""
    p = crs.to_dict()
    if p.get("proj") == "utm":
        p |= {"proj": "tmerc", "lon_0": 6 * p["zone"] - 183, "k": 0.9996, "x_0": 5e5, "y_0": 1e7 * ("south" in p)}
    family = LIKE.get(p.get("proj", ""), p.get("proj", ""))
    if family not in FAMILIES or "axis" in p or crs.prime_meridian is None:
        return None
    longitude = p.get("lon_0", 0) + math.degrees(
        float(crs.prime_meridian.longitude) * float(crs.prime_meridian.unit_conversion_factor)
    )
    parallels = p.get("lat_1", p.get("lat_ts", 0)), p.get("lat_2", 0)
    scale = p.get("k", p.get("k_0", 1))
    return [family, p.get("lat_0", 0), longitude, *parallels, scale * (scale != 1), p.get("x_0", 0), p.get("y_0", 0)]


def local(crs: pyproj.CRS, unit: float) -> list[str | float] | None:
    """Returns what any other projection does at the middle of its region, unless that is large or mirrored."""
    area = crs.area_of_use
    if area is None or not 0 < area.east - area.west < WIDEST_LOCAL or area.north - area.south > WIDEST_LOCAL:
        return None
    longitude, latitude, step = (area.west + area.east) / 2, (area.south + area.north) / 2, 1e-4
    try:
        project = pyproj.Transformer.from_crs(4326, crs, always_xy=True).transform
    except pyproj.exceptions.ProjError:
        return None
    here, east, north = (
        complex(*project(longitude + dx, latitude + dy)) * unit for dx, dy in ((0, 0), (step, 0), (0, step))
    )
    if not ((north - here) * (east - here).conjugate()).imag > 0:
        return None
    turn = -math.degrees(math.atan2((north - here).real, (north - here).imag))
    return ["local", latitude, longitude, 0, 0, 0, round(here.real), round(here.imag), round(turn, 2)]


def write(*cells: str | float) -> None:
    print(",".join(cell if isinstance(cell, str) else f"{cell:.10g}" if cell else "" for cell in cells).rstrip(","))


def main() -> None:
    warnings.simplefilter("ignore")  # that a PROJ string leaves out the datum
    print(
        f"# From the EPSG Geodetic Parameter Dataset {get_database_metadata('EPSG.VERSION')}, (c) IOGP, by way of PROJ"
    )
    print("code,family,unit,radius,latitude,longitude,parallel_1,parallel_2,scale,easting,northing,turn")
    kinds = [PJType.PROJECTED_CRS, PJType.VERTICAL_CRS, PJType.COMPOUND_CRS]
    kinds += [PJType.GEOGRAPHIC_2D_CRS, PJType.GEOGRAPHIC_3D_CRS, PJType.GEOCENTRIC_CRS]
    for code in sorted({int(info.code) for info in query_crs_info("EPSG", kinds, allow_deprecated=True)}):
        crs = pyproj.CRS.from_epsg(code)
        unit = crs.axis_info[0].unit_conversion_factor
        if crs.is_compound:  # its two parts' codes stand in place of the numbers
            write(code, "compound", *(str(part.to_epsg() or 0) for part in crs.sub_crs_list))
        elif crs.is_geographic or crs.is_geocentric:
            write(code, "unprojected")
        elif crs.is_vertical:
            write(code, "vertical", unit)
        elif crs.ellipsoid is not None:
            try:
                stated = parameters(crs)
            except pyproj.exceptions.CRSError:
                stated = None
            family, *numbers = stated or local(crs, unit) or [""]
            write(code, family, unit, round(crs.ellipsoid.semi_major_metre), *numbers)


if __name__ == "__main__":
    main()
