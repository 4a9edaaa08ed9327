"""Laser scans and city models."""

import gzip
from pathlib import Path

import laspy
import numpy as np
import pandas as pd
import pytest
import xarray as xr

import gazegrid

SAMPLES = Path(__file__).parents[4] / "docs/samples"


@pytest.fixture
def scan():
    Path("a.las").write_bytes(gzip.decompress((SAMPLES / "scan.las.gz").read_bytes()))
    return laspy.read("a.las")


@pytest.mark.parametrize(("version", "form"), [("1.2", 1), ("1.4", 6)])
def test_laz_gives_the_commands_voxels(command, scan, version, form):
    laspy.convert(scan, point_format_id=form, file_version=version).write("a.LAZ")
    got = gazegrid.voxelize("a.LAZ", cell=(4, 5, 2))
    want = command("voxelize a.las --cell 4,5,2").set_index(["z", "y", "x"]).to_xarray().sortby("y", ascending=False)
    assert got["lad"].max() > 0.3
    for name in ("lad", "pulses", "x", "y", "z"):
        np.testing.assert_allclose(got[name], want[name], rtol=1e-8)
    np.testing.assert_allclose(got["ground"], want["ground"][0])


@pytest.mark.filterwarnings("ignore:.*(NaN|no density)")
def test_voxels_are_a_scene_in_the_scans_system(command, scan):
    voxels = gazegrid.voxelize("a.las", cell=4)
    light = gazegrid.load(voxels, terrain=voxels["ground"]).sky_map(4, height=1, sky="svf", directions=32)
    command("voxelize a.las --cell 4 -o a.vox -o a.tif")
    want = command("sky a.vox --terrain a.tif --map 4 --height 1 --sky svf --directions 32")
    np.testing.assert_allclose(light["svf"].values.ravel(), want["svf"], atol=1e-4)
    assert light.rio.crs.to_epsg() == scan.header.parse_crs().to_epsg()


def test_a_scanner_that_stands_still_is_a_trajectory(scan):
    points = pd.DataFrame({name: np.asarray(scan[name]) for name in ("x", "y", "z", "gps_time")})
    at = [*scan.header.mins[:2], 2000]
    still = gazegrid.voxelize(points, points, cell=5, scanner=[at, at])
    xr.testing.assert_identical(still, gazegrid.voxelize(points, points, cell=5, trajectory=[[0, *at], [1e9, *at]]))
    assert "ground" not in still


def test_a_cut_laz_is_refused(scan):
    scan.write("a.laz")
    Path("cut.laz").write_bytes(Path("a.laz").read_bytes()[:9000])
    with pytest.raises(ValueError, match=r"cut\.laz: the file is cut short"):
        gazegrid.voxelize("cut.laz", cell=1)


def test_a_city_model_is_lit_and_mapped_as_by_the_command(command):
    model = SAMPLES / "block.city.json"
    world = gazegrid.load(model, lod=1)
    got = world.absorb(patch=5, directions=8)
    want = command(f"absorb {model} --lod 1 --patch 5 --directions 8")
    numbers = ["front", "x", "y", "z", "nx", "ny", "nz"]
    np.testing.assert_allclose(got[numbers], want[numbers], rtol=1e-8)
    top = world.sky_map(2, on_top=True, directions=8)
    np.testing.assert_allclose(
        top["z"].values.ravel(), command(f"sky {model} --lod 1 --map 2 --on-top")["z"], atol=1e-6
    )
    assert top.rio.crs.to_epsg() == 28992
