"""Light and lines of sight in forests, crops and cities.

    world = gazegrid.load("trees.csv", box=(0, 0, 100, 100), walls="ppa")
    world.sky(eyes)["svf"]
    world.sky_map(step=1)["svf"].plot()
    gazegrid.sky_map(dsm, reach=100)["svf"]

Keywords are the flags of the gazegrid command, and results have its columns.
X is east, Y north and Z up. Angles are degrees. Rows count from 0.
"""

from ._call import GazegridWarning
from ._load import load
from ._region import sky_map
from ._scans import voxelize
from ._sun import sun
from ._world import World

__all__ = ["GazegridWarning", "World", "load", "sky_map", "sun", "voxelize"]


def __getattr__(name: str) -> str:
    if name != "__version__":
        raise AttributeError(f"module 'gazegrid' has no attribute {name!r}")
    from importlib.metadata import version  # slow to import

    return version("gazegrid")
