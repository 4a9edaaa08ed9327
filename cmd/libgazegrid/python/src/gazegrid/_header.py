"""gazegrid.h in ctypes. The library is loaded by the first call, so that importing does not rule out a fork."""

import ctypes
import functools
import sys
from ctypes import CFUNCTYPE, POINTER, c_char, c_char_p, c_double, c_int32, c_int64, c_size_t, c_uint64, c_void_p
from pathlib import Path
from typing import Any

OK, BAD_INPUT, NOT_FOUND, UNREADABLE, NO_ROOM, CANCELLED, FORKED, BUG = range(8)
DOUBLE, TEXT, INT64, LABEL = range(4)

Allocate = CFUNCTYPE(c_void_p, c_void_p, c_char_p, c_int32, c_size_t)
Figure = ctypes.CFUNCTYPE(None, c_void_p, c_char_p, c_double)
Labels = CFUNCTYPE(None, c_void_p, c_char_p, POINTER(c_char_p), c_size_t)
OnProgress = CFUNCTYPE(None, c_void_p, c_double)
OnWarning = CFUNCTYPE(None, c_void_p, c_char_p)


class Sized(ctypes.Structure):
    """A struct that begins with its size. As any ctypes object, it keeps alive what its pointers were set from."""

    _fields_ = [("size", c_size_t)]

    def __init__(self, **fields: Any) -> None:
        super().__init__(size=ctypes.sizeof(self), **fields)


class Column(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("type", c_int32), ("values", c_void_p)]


class Input(Sized):
    _fields_ = [
        ("name", c_char_p),
        ("rows", c_size_t),
        ("columns", POINTER(Column)),
        ("column_count", c_size_t),
        ("heights", c_void_p),
        ("cols", c_size_t),
        ("west", c_double),
        ("north", c_double),
        ("cell_x", c_double),
        ("cell_y", c_double),
        ("content", c_char_p),
        ("content_size", c_size_t),
    ]


class Results(Sized):
    _fields_ = [
        ("columns", c_void_p),
        ("column_count", c_size_t),
        ("capacity", c_size_t),
        ("allocate", Allocate),
        ("labels", Labels),
        ("context", c_void_p),
        ("rows", c_size_t),
        ("figure", Figure),
    ]


class Job(Sized):
    _fields_ = [
        ("workers", c_int32),
        ("cancel", c_int32),
        ("progress", OnProgress),
        ("warning", OnWarning),
        ("context", c_void_p),
        ("error", c_char * 1024),
    ]


class LoadOptions(Sized):
    _fields_ = [
        ("box", POINTER(c_double)),
        ("box_count", c_size_t),
        ("walls", c_char_p),
        ("slope", c_double * 2),
        ("up", c_char_p),
        ("scale", c_double),
        ("no_trunks", c_int32),
        ("crowns_above_ground", c_int32),
        ("crown_top", POINTER(Input)),
        ("crown_base", POINTER(Input)),
        ("lad", c_double),
        ("leaf_angles", c_char_p),
        ("terrain", POINTER(Input)),
        ("terrain_count", c_size_t),
        ("surfaces_above_ground", c_int32),
        ("voxels_above_ground", c_int32),
        ("tolerance", c_double),
        ("length_unit", c_char_p),
        ("encoding", c_char_p),
        ("prototypes", POINTER(Input)),
        ("prototype_count", c_size_t),
        ("lod", c_char_p),
    ]


class SkyOptions(Sized):
    _fields_ = [
        ("sky", POINTER(Input)),
        ("sky_count", c_size_t),
        ("directions", c_int64),
        ("reach", c_double),
        ("site", POINTER(c_double)),
        ("from_", c_char_p),
        ("to", c_char_p),
        ("north", c_double),
        ("clearness", c_double),
        ("radiation", POINTER(Input)),
        ("height", POINTER(c_double)),
        ("weather", POINTER(Input)),
        ("diffuse", c_char_p),
        ("units", c_char_p),
        ("each", c_char_p),
        ("time", POINTER(c_char_p)),
        ("time_count", c_size_t),
        ("optics", POINTER(Input)),
        ("optics_count", c_size_t),
        ("albedo", POINTER(c_double)),
        ("error", c_double),
    ]


class Map(Sized):
    _fields_ = [
        ("step", c_double),
        ("extent", POINTER(c_double)),
        ("height", c_double),
        ("rows", c_size_t),
        ("cols", c_size_t),
        ("west", c_double),
        ("north", c_double),
        ("cell_x", c_double),
        ("cell_y", c_double),
        ("level", c_int64),
        ("on_top", c_int64),
        ("epsg", c_int64),
    ]


class CastOptions(Sized):
    _fields_ = [
        ("hits", c_int64),
        ("normals", c_int64),
        ("incident", c_int64),
        ("bounces", c_int64),
        ("lines", c_int64),
    ]


class AbsorbOptions(Sized):
    _fields_ = [("by", c_char_p), ("samples", c_int64), ("patch", c_double)]


class SeeOptions(Sized):
    _fields_ = [("range", c_double), ("angle", c_double), ("least_transmittance", c_double)]


class VoxelizeOptions(Sized):
    _fields_ = [
        ("cell", c_double * 3),
        ("box", POINTER(c_double)),
        ("box_count", c_size_t),
        ("scanner", POINTER(c_double)),
        ("scanner_count", c_size_t),
        ("trajectory", POINTER(Input)),
        ("returns", c_char_p),
        ("encoding", c_char_p),
        ("nx", c_size_t),
        ("ny", c_size_t),
        ("nz", c_size_t),
        ("epsg", c_int64),
    ]


@functools.cache
def library() -> ctypes.CDLL:
    ending = {"darwin": ".dylib", "win32": ".dll"}.get(sys.platform, ".so")
    loaded = ctypes.CDLL(str(Path(__file__).with_name("libgazegrid" + ending)))
    job = POINTER(Job)
    loaded.gazegrid_load.argtypes = [POINTER(Input), c_size_t, POINTER(LoadOptions), POINTER(c_uint64), job]
    loaded.gazegrid_free.argtypes = [c_uint64]
    loaded.gazegrid_trees_for.argtypes = [POINTER(Input), POINTER(LoadOptions), POINTER(Results), job]
    loaded.gazegrid_voxelize.argtypes = [POINTER(Input), c_size_t, POINTER(VoxelizeOptions), POINTER(Results), job]
    loaded.gazegrid_sun.argtypes = [POINTER(SkyOptions), POINTER(Results), job]
    for question, first, second in [
        (loaded.gazegrid_sky, Input, SkyOptions),
        (loaded.gazegrid_sky_map, Map, SkyOptions),
        (loaded.gazegrid_cast, Input, CastOptions),
        (loaded.gazegrid_absorb, AbsorbOptions, SkyOptions),
        (loaded.gazegrid_see, Input, SeeOptions),
    ]:
        question.argtypes = [c_uint64, POINTER(first), POINTER(second), POINTER(Results), job]
    return loaded
