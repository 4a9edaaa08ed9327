"""gazegrid.h, as a C program uses it."""

import ctypes
import subprocess
from pathlib import Path

import numpy as np
import pytest

from gazegrid import _header
from gazegrid._tables import table_input

SOURCE = Path(__file__).parents[2]
FIRST_RELEASE = "0eb0dfb"


def test_ctypes_has_the_layout_of_the_header():
    structs = {"column": _header.Column, "input": _header.Input, "results": _header.Results, "job": _header.Job}
    structs |= {"map": _header.Map, "load_options": _header.LoadOptions, "sky_options": _header.SkyOptions}
    structs |= {"cast_options": _header.CastOptions, "see_options": _header.SeeOptions}
    structs |= {"absorb_options": _header.AbsorbOptions, "voxelize_options": _header.VoxelizeOptions}
    claims = []
    for name, struct in structs.items():
        claims.append(f"sizeof(gazegrid_{name}) == {ctypes.sizeof(struct)}")
        claims += [
            f"offsetof(gazegrid_{name}, {field.rstrip('_')}) == {getattr(struct, field).offset}"
            for field, _ in struct._fields_
        ]
    claims += [f"GAZEGRID_{name} == {value}" for name, value in vars(_header).items() if type(value) is int]
    Path("layout.c").write_text('#include "gazegrid.h"\n' + "".join(f'_Static_assert({c}, "");\n' for c in claims))
    subprocess.run(["cc", "-fsyntax-only", f"-I{SOURCE}", "layout.c"], check=True)


def test_the_headers_labels_are_the_librarys(ball):
    claims = []

    def note(_, name, texts, count):
        claims.extend(f"GAZEGRID_{texts[i].decode().upper()} == {i}" for i in range(count))

    place = np.empty(1)
    results = _header.Results(allocate=_header.Allocate(lambda *_: place.ctypes.data), labels=_header.Labels(note))
    gaze = table_input("gazes", [1, 1, 1, 0, 0, 1], "x,y,z,dx,dy,dz")
    assert _header.library().gazegrid_cast(ball._handle, gaze, None, results, None) == _header.OK
    assert len(claims) == 20
    Path("labels.c").write_text('#include "gazegrid.h"\n' + "".join(f'_Static_assert({c}, "");\n' for c in claims))
    subprocess.run(["cc", "-fsyntax-only", f"-I{SOURCE}", "labels.c"], check=True)


def test_options_of_an_earlier_size_have_their_newer_fields_ignored(ball):
    def columns(options):
        names, place = [], np.empty(1)
        allocate = _header.Allocate(lambda _, name, *__: names.append(name) or place.ctypes.data)
        gaze = table_input("gazes", [1, 1, 1, 0, 0, 1], "x,y,z,dx,dy,dz")
        status = _header.library().gazegrid_cast(ball._handle, gaze, options, _header.Results(allocate=allocate), None)
        assert status == _header.OK
        return names

    options = _header.CastOptions(normals=1)
    assert b"nx" in columns(options)
    options.size = _header.CastOptions.normals.offset
    assert columns(options) == columns(None)


def test_a_map_a_sky_and_a_world_of_the_first_releases_sizes_work():
    options = _header.LoadOptions(box=(ctypes.c_double * 4)(0, 0, 4, 2), box_count=4, tolerance=-1)
    laid, sky = _header.Map(step=1), _header.SkyOptions(height=ctypes.pointer(ctypes.c_double(-1)))
    options.size, laid.size, sky.size = type(options).terrain.offset, type(laid).level.offset, type(sky).height.offset
    library, world = _header.library(), ctypes.c_uint64()
    assert library.gazegrid_load(None, 0, options, world, None) == _header.OK
    assert library.gazegrid_sky_map(world, laid, sky, _header.Results(), None) == _header.OK
    assert library.gazegrid_sky(world, eyes(), sky, _header.Results(), None) == _header.OK
    assert (laid.rows, laid.cols, library.gazegrid_free(world)) == (2, 4, _header.OK)


def test_the_released_example_runs_as_it_was_built():
    """It has the released header's structs, and the first release's library printed these lines."""
    for name in ("gazegrid.h", "example/example.c"):
        released = subprocess.run(
            ["git", "show", f"{FIRST_RELEASE}:./{name}"], cwd=SOURCE, capture_output=True, check=True
        )
        Path(Path(name).name).write_bytes(released.stdout)
    library = Path(_header.library()._name)
    subprocess.run(["cc", "-I.", "example.c", library, f"-Wl,-rpath,{library.parent}", "-o", "example"], check=True)
    printed = subprocess.run(["./example"], capture_output=True, text=True, check=True).stdout
    assert printed.splitlines()[:4] == [
        "gaze 0 is blocked after 2.000",
        "gaze 1 leaves after 10.000",
        "the sky view under the ball is 0.64",
        "agent 0 sees agent 2",
    ]


def test_a_world_is_freed_once(ball):
    free = _header.library().gazegrid_free
    assert [free(ball._handle), free(ball._handle), free(0)] == [_header.OK, _header.BAD_INPUT, _header.BAD_INPUT]


def test_a_column_has_one_place(ball):
    places, job = np.empty((2, 3)), _header.Job()
    columns = (_header.Column * 2)(*[(b"svf", _header.DOUBLE, place.ctypes.data) for place in places])
    results = _header.Results(columns=ctypes.addressof(columns), column_count=2, capacity=3)
    assert _header.library().gazegrid_sky(ball._handle, eyes(), None, results, job) == _header.BAD_INPUT
    assert b"svf has two places" in job.error


def eyes(**changes):
    table = table_input("eyes", np.ones((3, 3)), "x,y,z")
    for name, value in changes.items():
        setattr(table.columns[0] if name in ("values", "type") else table, name, value)
    return table


@pytest.mark.parametrize(
    ("table", "output", "capacity", "status", "message"),
    [
        (eyes(), (b"svf", _header.DOUBLE), 3, _header.OK, b""),
        (eyes(), (b"svf", _header.DOUBLE), 2, _header.NO_ROOM, b"3 rows"),
        (eyes(), (b"sun", _header.DOUBLE), 3, _header.BAD_INPUT, b'no column "sun", but x, y'),
        (eyes(), (b"svf", _header.INT64), 3, _header.BAD_INPUT, b"GAZEGRID_DOUBLE"),
        (None, (b"svf", _header.DOUBLE), 3, _header.BAD_INPUT, b"eyes is NULL"),
        (eyes(size=0), (b"svf", _header.DOUBLE), 3, _header.BAD_INPUT, b"GAZEGRID_INIT"),
        (eyes(values=None), (b"svf", _header.DOUBLE), 3, _header.BAD_INPUT, b"NULL"),
        (eyes(type=7), (b"svf", _header.DOUBLE), 3, _header.BAD_INPUT, b"neither"),
        (eyes(rows=2**40), (b"svf", _header.DOUBLE), 3, _header.BAD_INPUT, b"the most is"),
        (eyes(values=8192), (b"svf", _header.DOUBLE), 3, _header.BUG, b"bad pointer"),
    ],
)
def test_mistakes_come_back_as_messages(ball, table, output, capacity, status, message):
    place = np.full(4, -1.0)
    column, job = _header.Column(*output, place.ctypes.data), _header.Job()
    results = _header.Results(columns=ctypes.addressof(column), column_count=1, capacity=capacity)
    assert _header.library().gazegrid_sky(ball._handle, table, None, results, job) == status
    assert message in job.error
    assert (place > 0).tolist() == [status == _header.OK] * 3 + [False]
