import numpy as np
import pandas as pd
import pytest
import rioxarray
import xarray as xr

import gazegrid

PLOT = "trees.csv --box 0,0,50,50 --walls p,p"


@pytest.fixture
def plot(stand):
    stand.to_csv("trees.csv", index=False)
    return gazegrid.load(stand, box=(0, 0, 50, 50), walls="ppa")


def assert_same(got, want):
    assert list(got.columns) == list(want.columns) and len(want) > 10
    for name in want:
        if pd.api.types.is_numeric_dtype(want[name]):
            np.testing.assert_allclose(got[name].astype(float), want[name], rtol=1e-8, atol=1e-9, err_msg=name)
        else:
            assert got[name].astype(object).fillna("").tolist() == want[name].fillna("").tolist()


def points(columns, rows=200):
    table = pd.DataFrame(np.random.default_rng(4).uniform(0.1, 9, (rows, len(columns))), columns=columns)
    table.to_csv("points.csv", index=False)
    return table


def test_a_ball_hides_its_share_of_the_sky(ball):
    light = ball.sky(np.array([[5, 5, 0], [5, 5, 9]]), directions=4096)
    assert list(light) == ["x", "y", "z", "openness", "svf", "overcast"]
    np.testing.assert_allclose(light["svf"], [1 - (3 / 5) ** 2, 1], atol=1e-3)


def test_sky_is_the_commands(plot, command):
    eyes = points(["x", "y", "z", "nx", "ny", "nz"])
    pd.DataFrame({"month": range(1, 13), "Hrad": 400, "DGratio": 0.5}).to_csv("months.csv", index=False)
    want = command(f"sky {PLOT} --eyes points.csv --sky svf,sun --site 46,6 --radiation months.csv --reach 30")
    assert_same(plot.sky(eyes, sky=["svf", "sun"], site=(46, 6), radiation=pd.read_csv("months.csv"), reach=30), want)


def test_sky_map_is_the_commands(plot, command):
    got = plot.sky_map(step=2, height=1.5).to_dataframe().reset_index()
    want = command(f"sky {PLOT} --map 2 --height 1.5")
    assert_same(got[list(want)], want)


@pytest.mark.parametrize("hits", [False, True])
def test_cast_is_the_commands(plot, command, hits):
    gazes = points(["x", "y", "z", "dx", "dy", "dz"], rows=6000)
    assert_same(plot.cast(gazes, hits=hits), command(f"cast {PLOT} --gazes points.csv" + hits * " --hits"))
    want = command(f"cast {PLOT} --gazes points.csv --normals" + hits * " --hits")
    assert list(want.columns[-3:]) == ["nx", "ny", "nz"]
    assert_same(plot.cast(gazes, hits=hits, normals=True), want)


def test_absorb_is_the_commands(plot, command):
    trees = plot.absorb(sky="overcast,svf", directions=32)
    assert_same(trees, command(f"absorb {PLOT} --sky overcast,svf --directions 32"))
    species = plot.absorb(by="group", directions=32).set_index("group")
    assert species.intercepted["hêtre"] == pytest.approx(trees.intercepted[trees.group == "hêtre"].sum())


def test_see_is_the_commands(plot, command):
    agents = points(["x", "y", "z", "heading"])
    want = command(f"see points.csv --range 8 --angle 200 --obstacles {PLOT}")
    assert_same(plot.see(agents, range=8, angle=200), want)


def test_agents_need_no_scene():
    pairs = gazegrid.load(box=(0, 0, 10, 10), walls="pp").see(np.array([[1, 5], [9, 5], [5, 5]]), range=3)
    assert {name: column.tolist() for name, column in pairs.items()} == {
        "viewer": [0, 1],
        "seen": [1, 0],
        "distance": [2, 2],
    }


def test_every_form_of_a_table_gives_one_world(stand):
    stand.to_csv("trees.csv", index=False, sep=";", decimal=",")
    forms = [stand, "trees.csv", stand.to_dict("list"), stand.to_records(index=False), stand.convert_dtypes()]
    readings = {gazegrid.load(form).sky([25, 25, 1])["svf"][0] for form in forms}
    assert len(readings) == 1 and 0 < readings.pop() < 0.9


def test_named_columns_are_never_taken_by_their_order(ball):
    eyes = pd.DataFrame({"z": [1.0], "x": [2.0], "y": [3.0]})

    class OtherFrame:
        columns, __getitem__, __array__ = list(eyes), eyes.__getitem__, eyes.__array__

    for form in (eyes.iloc[0], xr.DataArray(eyes), OtherFrame(), pd.Series([2, 3, 1]), xr.DataArray([2, 3, 1])):
        light = ball.sky(form)
        assert [light[axis].tolist() for axis in "xyz"] == [[2], [3], [1]]


def test_long_labels_keep_their_digits_beside_empty_cells(ball):
    long = 2**60 + 1
    nullable = pd.Series([long, None], dtype="Int64")
    for ids in (nullable, nullable.array, nullable.astype("category"), np.ma.array([long, 0], mask=[0, 1])):
        assert ball.sky({"x": 1, "y": 1, "z": 1, "id": ids})["id"].tolist() == [str(long), ""]


def test_rows_of_numbers_are_one_sky(ball):
    rows = np.array([[0, 0, 1, 1], [3, 0, 4, 5]])  # the ball hides the first
    for sky in (rows, rows.tolist(), list(rows)):
        assert ball.sky([7.5, 5, 0], sky=sky, reach=np.inf)["light"] == pytest.approx(4 / 5)
    assert ball.sky([1, 1, 0], sky=[0, 0, 1, 1])["light"] == 1
    assert list(ball.sky([1, 1, 0], sky=[rows, rows]))[3:] == ["light", "light_2"]


@pytest.mark.filterwarnings("ignore:.*if that matters")  # as feet, the town's numbers lie far from Long Island
def test_a_raster_must_be_in_one_unit_of_length(town):
    with pytest.raises(ValueError, match=r"Mercator, whose lengths here are 1\.35 times"):
        gazegrid.load(town.rio.write_crs(3857))
    for message, dsm in [
        ("heights in US survey foot, but x and y in metre", town.rio.write_crs("EPSG:32618+6360")),
        ("heights in ft, but x and y in metre", town.assign_attrs(units="ft")),
        ("heights in m, but x and y in US survey foot", town.rio.write_crs(2263).assign_attrs(units="m")),
        ("x and y in feet", town.rio.write_crs(2263)),
    ]:
        with pytest.warns(gazegrid.GazegridWarning, match=message):
            gazegrid.load(dsm)
    gazegrid.load(town.assign_coords(y=town.y - 5e6).rio.write_crs(3857))  # near the equator
    gazegrid.load(town.rio.write_crs("EPSG:32618+6360").assign_attrs(units="m"))


def test_a_mesh_is_vertices_and_faces():
    square = np.array([[0, 0, 1], [2, 0, 1], [2, 2, 1], [0, 2, 1]]), np.array([[0, 1, 2, 3]])
    ends = gazegrid.load(square).cast([[1.5, 1, 0, 0, 0, 1], [3, 1, 0, 0, 0, 1]])
    assert ends["end"].tolist() == ["blocked", "top"] and ends["shape"].tolist() == ["triangle", ""]


def test_a_frame_keeps_its_index_and_ids(ball):
    eyes = pd.DataFrame({"x": [1, 2], "y": 1, "z": 0, "id": ["007", None]}, index=["a", "b"])
    light = ball.sky(eyes)
    assert light.index.tolist() == ["a", "b"] and light.id["a"] == "007" and pd.isna(light.id["b"])


def test_a_map_of_a_raster_keeps_its_place(town):
    town.rio.to_raster("town.tif")
    for source in (town, "town.tif"):
        with pytest.warns(gazegrid.GazegridWarning, match="100 eyes where the surface has no data"):
            light = gazegrid.load(source).sky_map(height=60, sky="svf", directions=8)
        light.rio.to_raster("svf.tif")
        saved = rioxarray.open_rasterio("svf.tif")
        assert saved.rio.crs == town.rio.crs and saved.rio.transform() == town.rio.transform()
        np.testing.assert_allclose(light.z, town + 60, rtol=1e-7)
        np.testing.assert_allclose(saved[0], town * 0 + 1, rtol=1e-6)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda w: w.sky([[1, 1, 1], [1, np.nan, 1]]), "eyes: row 1: y has no value"),
        (lambda w: w.sky(np.zeros((4, 2))), r"shape \(4, 2\)"),
        (lambda w: w.sky({"x": [1, 2], "y": [1, 2, 3], "z": 0}), "the column y"),
        (lambda w: w.sky([1, 1, 1], sky="sun"), "^sky sun needs site"),
        (lambda w: w.sky([1, 1, 1], sky="sun", site=(1, 1), from_="2025-01-01T00:00"), "offset"),
        (lambda w: w.sky([1, 1, 1], sky=[[0, 0, 1, 1], [0, 0, -1, 1]]), "row 1: dz is -1"),
        (lambda w: w.sky_map(), "step"),
        (lambda w: w.sky_map(1e-9), "^step: .* eyes"),
        (lambda w: w.cast([[1, 1, 1, 0, 0, 1, 1], [1, 1, 1, 0, 0, 1, -1]]), "gazes: row 1: range is -1"),
        (lambda w: w.absorb(by="tree"), "^by must be"),
        (lambda w: w.see([[1, 1]]), "range"),
        (lambda w: gazegrid.load({"x": 0, "y": 0, "z": 0, "r": [1, 1, -1]}), "row 2: r is -1"),
        (lambda w: gazegrid.load({"x": 0, "y": 0, "z": ["1", "high"], "r": 1}), 'row 1: z is "high"'),
        (lambda w: gazegrid.load((np.zeros((3, 3)), [[0, 1, 2], [0, 1, 3]])), "row 1 of the faces"),
        (lambda w: gazegrid.load((np.eye(3), np.ma.masked_equal([[0, 1, 2]], 2))), "row 0 of the faces"),
        (lambda w: gazegrid.load(walls="px"), "walls"),
        (lambda w: gazegrid.load(lad=1), "^crown_base, crowns_above_ground and lad go with crown_top"),
        (lambda w: (w.close(), w.sky([1, 1, 1])), "freed"),
    ],
)
def test_bad_input_is_named(ball, ask, message):
    with pytest.raises(ValueError, match=message):
        ask(ball)


def test_other_errors_have_their_usual_types(ball):
    with pytest.raises(FileNotFoundError, match=r"missing\.csv"):
        gazegrid.load("missing.csv")
    with pytest.raises(TypeError, match="raech"):
        ball.sky([1, 1, 1], raech=5)


def test_warnings_point_at_the_caller(ball):
    with pytest.warns(gazegrid.GazegridWarning, match="1 eye outside") as caught:
        assert np.isnan(ball.sky([50, 5, 5])["svf"]).all()
    assert caught[0].filename == __file__


def test_placings_of_prototypes_in_memory():
    roof = ([(-1, -1, 2), (1, -1, 2), (0, 1, 2)], [(0, 1, 2)])
    post = {"x1": 0, "y1": 0, "z1": 0.5, "x2": 0, "y2": 0, "z2": 1, "capsule_radius": 0.5, "transmit": 0.5}
    places = {"file": ["roof", "post", "roof"], "x": [0, 0, 5], "y": 0, "z": 0, "owner": ["a", None, "b"]}
    world = gazegrid.load(places, prototypes={"roof": roof, "post": post}, box=(-5, -5, -1, 9, 5, 4))
    gazes = {"x": [0, 5, 5], "y": 0, "z": -0.5, "dx": 0, "dy": 0, "dz": 1, "ignore": [None, "a", "b"]}
    ends = world.cast(pd.DataFrame(gazes), incident=True)
    assert ends["end"].tolist() == ["blocked", "blocked", "top"]
    assert ends["placing"].tolist()[:2] == [0, 2]
    assert ends["incident"].tolist() == [0.5, 1, 1]
    assert world.cast(gazes, bounces=1)["bounce"].tolist() == [0, 1, 0, 1, 0]
    assert world.cast([(0, 0, -0.5, 0, 0, 2), (0, 0, -0.5, 0, 0, 3)], lines=True)["transmittance"].tolist() == [0.5, 0]
    assert world.absorb(directions=8)["placing"].tolist() == [0, 1, 2]
    agents = [(-2, 0, 1), (2, 0, 1)]
    assert [len(world.see(agents, range=9, least_transmittance=t)["seen"]) for t in (0.4, 0.6)] == [2, 0]
    with pytest.raises(TypeError, match="column file"):
        gazegrid.load(places, prototypes={"roof": "roof.obj"})


def test_weather_may_have_its_times_in_the_index(ball):
    times = pd.date_range("2025-06-01 09:00", periods=4, freq="30min", tz="Europe/Paris")
    weather = pd.DataFrame({"ghi": 1, "dni": 0, "dhi": [100, 200, 300, 400]}, index=times)
    for table in (weather, weather.reset_index(names="time")):
        light = ball.sky([5, 5, 9], sky="sun", site=(45, 5), weather=table, diffuse="isotropic", units="kwh")
        np.testing.assert_allclose(light["total_kwh"], 0.5, rtol=1e-5)
    with pytest.raises(ValueError, match="offset"):
        ball.sky([5, 5, 9], sky="sun", site=(45, 5), weather=weather.tz_localize(None))
