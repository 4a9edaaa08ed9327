"""Where the sun stands."""

from __future__ import annotations

from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from ._call import Call
from ._results import Results
from ._skies import Times, sky_options

if TYPE_CHECKING:
    import pandas as pd


def sun(time: Times, *, site: ArrayLike) -> pd.DataFrame:
    """Returns the sun's `azimuth` and `zenith` in degrees, indexed by time, as pvlib has them. There is no refraction.

    Args:
        time: One or many, as datetimes or text with their offsets, such as a DatetimeIndex with a time zone.
        site: `(latitude, longitude)`.
    """
    import pandas as pd

    call = Call(None, False)
    results = Results(call)
    call.run("sun", sky_options({"time": time, "site": site}, None), results.struct)
    positions = results.frame().set_index("time")
    return positions.set_axis(time) if isinstance(time, pd.DatetimeIndex) else positions
