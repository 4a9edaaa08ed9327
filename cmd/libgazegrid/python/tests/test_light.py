"""Scattering, weather and time."""

import numpy as np
import pandas as pd
import pytest

import gazegrid

OPTICS = pd.DataFrame(
    {
        "group": ["*", "*", "floor", "floor"],
        "band": ["par", "nir", "par", "nir"],
        "reflectance": [0.1, 0.45, 0.1, 0.3],
        "transmittance": [0.05, 0.4, 0, 0],
    }
)
HOURS = pd.date_range("2025-06-21 06:00", periods=12, freq="h", tz="Europe/Paris")
DAY = {"sky": "sun", "site": (48, 2), "weather": pd.DataFrame({"dni": 600.0, "dhi": 100.0}, HOURS), "directions": 32}


def sheet():
    square = np.array([(0, 0, 1), (2, 0, 1), (2, 2, 1), (0, 2, 1)], float)
    return gazegrid.load((square, [(0, 1, 2), (0, 2, 3)]), box=(0, 0, 0, 2, 2, 3), walls="pp")


def test_the_sun_stands_where_the_almanac_says():
    noon = gazegrid.sun("2025-06-21T12:02Z", site=(51.48, 0))
    assert noon.iloc[0].tolist() == pytest.approx([180, 51.48 - 23.44], abs=0.2)
    assert noon.index[0] == pd.Timestamp("2025-06-21T12:02Z")
    assert gazegrid.sun(HOURS, site=(48, 2)).index.equals(HOURS)
    with pytest.raises(ValueError, match="offset"):
        gazegrid.sun(HOURS.tz_localize(None), site=(48, 2))


def test_bands_are_a_dimension_of_a_map():
    light = sheet().sky_map(1, sky="svf", optics=OPTICS, error=0.005)
    assert light["svf_bands"].dims == ("band", "y", "x") and light.attrs["standard_error"] <= 0.005
    for band, want in ("par", 0.05 / (1 - 0.1 * 0.1)), ("nir", 0.4 / (1 - 0.45 * 0.3)):
        np.testing.assert_allclose(light["svf_bands"].sel(band=band), want, atol=0.015)
        np.testing.assert_array_equal(light["svf_bands"].sel(band=band), light["svf_" + band])


def test_absorb_reports_its_balance():
    caught = sheet().absorb(optics=OPTICS)
    parts = [caught.attrs[name + "_nir"] for name in ("objects", "floor", "leaving")]
    assert parts[0] == pytest.approx(caught["absorbed_nir"].sum())
    assert sum(parts) == pytest.approx(caught.attrs["incoming_nir"], rel=0.01) == pytest.approx(4, rel=0.01)


def test_each_eye_has_a_row_for_each_hour():
    eyes = pd.DataFrame({"x": 1, "y": 1, "z": 2, "nx": [1, -1], "ny": 0, "nz": 0}, ["east", "west"])
    hourly, whole = sheet().sky(eyes, each="hour", **DAY), sheet().sky(eyes, **DAY)
    assert (hourly.loc["west", "time"].array == HOURS).all()
    assert hourly.loc["east", "direct_mj"].iloc[2] > 1 and hourly.loc["west", "direct_mj"].iloc[2] == 0
    np.testing.assert_allclose(hourly["total_mj"].groupby(level=0).sum(), whole["total_mj"], rtol=0.003)


def test_time_is_a_dimension_of_a_map(tmp_path):
    light = sheet().sky_map(1, height=2, each="hour", optics=OPTICS, **DAY)
    assert light["total_mj_bands"].dims == ("band", "time", "y", "x") and light["z"].dims == ("y", "x")
    assert light["time"].attrs["utc_offset"] == "+02:00"
    np.testing.assert_allclose(light["diffuse_mj"].sel(time="2025-06-21T09:00"), 0.36)
    at = sheet().sky_map(1, height=2, sky="sun", site=(48, 2), time=["2025-06-21T12:00+02:00", "2025-06-21T22:00Z"])
    assert at["sun"].mean(["y", "x"]).values.tolist() == pytest.approx([1, 0])
    assert at["time"].values[1] == np.datetime64("2025-06-22T00:00")


@pytest.mark.filterwarnings("ignore:the raster slopes")
@pytest.mark.parametrize("with_surface", [False, True])
def test_regions_take_terrain_and_weather(town, with_surface):
    town = town[:60, :70]
    hills = town.copy(data=np.add.outer(9 * np.sin(np.arange(60) / 5), 7 * np.cos(np.arange(70) / 4)))
    houses = [town - 300] * with_surface
    rasters = {"terrain": hills, "surfaces_above_ground": with_surface}
    asked = DAY | {"weather": DAY["weather"][2:5], "each": "hour", "reach": 20, "error": 0.02, "north": 0}
    asked["site"] = gazegrid.load(town)._place.latitude, gazegrid.load(town)._place.longitude
    want = gazegrid.load(*houses, box=town.rio.bounds(), **rasters).sky_map(**asked)
    got = gazegrid.sky_map(*houses, **rasters | {"terrain": hills.chunk(25)}, **asked).compute()
    assert got["total_mj"].dims == ("time", "y", "x") and want["reflected_mj"].mean() > 0.002
    for name in ("direct_mj", "diffuse_mj"):
        assert np.nanmean(np.abs(got[name].values - want[name].values)) < 1e-4
    assert got["reflected_mj"].mean() == pytest.approx(want["reflected_mj"].mean(), rel=0.02)


def test_a_halo_of_twice_the_reach_holds_the_scattered_light(town, town_trees):
    town = town[:48, :48]
    west, south, east, north = town.rio.bounds()
    trees = town_trees[town_trees.x.between(west, east) & town_trees.y.between(south, north)].assign(species="oak")
    optics = {"group": ["column", "oak"], "band": "nir", "reflectance": [0.8, 0.45], "transmittance": [0, 0.45]}
    asked = {"sky": "svf", "directions": 32, "reach": 8, "optics": optics, "error": 0.03}
    whole = gazegrid.load(town, trees, box=town.rio.bounds()).sky_map(**asked)
    tiled = gazegrid.sky_map(town.chunk(12), trees=trees, **asked).compute()
    missing = (whole["svf_nir"].values - tiled["svf_nir"].values) / (whole["svf_nir"] - whole["svf"]).mean().item()
    assert len(trees) > 0 and abs(np.nanmean(missing)) < 0.02


def test_optics_that_match_nothing_in_a_region_are_told_once(town):
    optics = {"group": "oak", "band": "nir", "reflectance": 0.4}
    with pytest.warns(gazegrid.GazegridWarning, match='"oak" match nothing') as told:
        gazegrid.sky_map(town[:20, :20].chunk(10), sky="svf", directions=8, reach=5, optics=optics).compute()
    assert len(told) == 1
