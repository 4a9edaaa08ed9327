"""Terrain, coordinate systems and packed rasters."""

from pathlib import Path

import numpy as np
import pytest
import rioxarray
import xarray as xr

import gazegrid

NOON_IN_LISBON = {"sky": "sun", "site": (38.7, -9.14), "from_": "2025-03-21T12:44Z", "to": "2025-03-21T12:45Z"}


def raster(heights, west=650_000, south=5_200_000, crs=32632):
    rows, cols = heights.shape
    places = {"y": south + rows - 0.5 - np.arange(rows), "x": west + 0.5 + np.arange(cols)}
    return xr.DataArray(heights, places, ("y", "x")).rio.write_crs(crs)


@pytest.fixture
def slope():
    return raster(np.tile(900 + np.tan(np.radians(30)) * np.arange(41), (41, 1)))


def test_terrain_is_the_commands(slope, command):
    slope.rio.to_raster("slope.tif")
    sun = {"dx": -1, "dy": 0, "dz": 1, "weight": 1}
    with gazegrid.load(terrain=slope) as world:
        svf = world.sky_map(sky="svf")["svf"]
        assert np.allclose(svf.values.ravel(), command("sky --terrain slope.tif --map 1 --sky svf")["svf"])
        assert svf[20, 20] == pytest.approx(0.933, abs=0.004)
        assert world.sky_map(sky=sun)["light"][20, 20] == pytest.approx(np.cos(np.radians(15)) * 2**0.5)
        assert world.sky_map(sky=sun, level=True)["light"][20, 20] == pytest.approx(1)
        assert world.sky([[650_000.5, 5_200_007]], height=2)["z"] == pytest.approx(902)


def test_warnings_name_keywords(slope):
    with pytest.warns(gazegrid.GazegridWarning, match="give it as terrain"):
        gazegrid.load(slope).sky_map(sky="svf")
    with pytest.warns(gazegrid.GazegridWarning, match="give surfaces_above_ground"):
        gazegrid.load(slope * 0 + 6, terrain=slope)
    world = gazegrid.load(slope * 0 + 6, terrain=[slope], surfaces_above_ground=True, tolerance=0.01)
    assert world.cast([650_000.5, 5_200_007.5, 999, 0, 0, -1])["z"] == pytest.approx(906)


def test_the_sun_turns_with_the_grid():
    heights = np.zeros((61, 61))
    heights[48:51, 24:27] = 60  # due south, which on this grid is 13 degrees off -Y
    dsm = raster(heights, 2_664_875, 1_944_343, 3035)
    dsm.rio.to_raster("lisbon.tif")
    for sun in (
        gazegrid.load(dsm).sky_map(**NOON_IN_LISBON),
        gazegrid.load("lisbon.tif").sky_map(**NOON_IN_LISBON),
        gazegrid.sky_map(dsm.chunk(30), reach=50, **NOON_IN_LISBON),
    ):
        assert sun["sun"][30, 30] == 0
    assert gazegrid.load("lisbon.tif").sky_map(north=0, **NOON_IN_LISBON)["sun"][30, 30] == 1
    with pytest.warns(gazegrid.GazegridWarning, match="near latitude 38.7"):
        gazegrid.load(dsm).sky_map(**NOON_IN_LISBON | {"site": (-9.14, 38.7)})


def test_a_stretched_projection_is_refused():
    with pytest.raises(ValueError, match=r"1\.7\d times too long"):
        gazegrid.load(raster(np.zeros((3, 3)), 2_226_390, 7_326_838, 3832))


@pytest.mark.filterwarnings("ignore:.*in feet")
def test_trees_take_the_unit_of_the_raster():
    dsm = raster(np.zeros((40, 40)), 1_000_000, 200_000, 2263)
    feet = {"x": 1_000_020, "y": 200_020, "height (ft)": 60, "crown base (ft)": 20, "crown radius (ft)": 15}
    world = gazegrid.load(dsm, feet)
    assert world.cast([1_000_020, 200_020, 99, 0, 0, -1], hits=True)["z"][0] == pytest.approx(60, abs=0.01)
    whole, tiled = world.sky_map(sky="svf", reach=30), gazegrid.sky_map(dsm, trees=feet, sky="svf", reach=30)
    assert np.allclose(whole["svf"], tiled["svf"], atol=1e-3)


def test_a_regions_trees_are_read_in_its_encoding():
    Path("trees.csv").write_bytes(
        "x,y,h_m,hbase_m,crown_radius,species\n650004,5200004,9,3,2,jeřáb\n".encode("iso-8859-2")
    )
    optics = {"group": ["jeřáb"], "band": ["nir"], "reflectance": [0.5]}
    asked = {"sky": "svf", "directions": 16, "optics": optics, "error": 0.05}
    light = gazegrid.sky_map(raster(np.zeros((8, 8))), trees="trees.csv", encoding="iso-8859-2", **asked)
    black = gazegrid.sky_map(raster(np.zeros((8, 8))), trees="trees.csv", sky="svf", directions=16)
    assert light["svf_nir"].mean() > black["svf"].mean() + 0.005


def test_a_scale_is_applied_once():
    packed = raster(np.array([[1234, 567], [-9999, 89]], np.int16)).rio.write_nodata(-9999)
    packed.assign_attrs(scale_factor=0.01).rio.to_raster("packed.tif")
    raw, masked = rioxarray.open_rasterio("packed.tif"), rioxarray.open_rasterio("packed.tif", masked=True)
    with xr.set_options(keep_attrs=True):
        forms = [raw, masked, raw * raw.scale_factor, rioxarray.open_rasterio("packed.tif", mask_and_scale=True)]
        unsure = raw.astype(float)
    for dsm in forms:
        with pytest.warns(gazegrid.GazegridWarning, match="no data"):
            z = gazegrid.load(dsm).sky_map(sky="svf")["z"]
        assert np.allclose(z, [[12.34, 5.67], [np.nan, 0.89]], equal_nan=True)
    with pytest.warns(gazegrid.GazegridWarning, match="scale_factor"):
        gazegrid.load(unsure)


def test_an_encoding_can_be_named(tmp_path):
    (tmp_path / "trees.csv").write_bytes("species,x,y,h_m,hbase_m,crown_radius\ndąb,5,5,20,8,3\n".encode("iso8859_2"))
    assert gazegrid.load("trees.csv", encoding="iso-8859-2").absorb(directions=16)["group"][0] == "dąb"
