"""Tables on their way out. The library writes straight into numpy's arrays."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _header
from ._call import Call
from ._tables import is_frame, is_path

if TYPE_CHECKING:
    import pandas as pd

Columns: TypeAlias = dict[str, NDArray[Any]]

_DTYPES = {_header.DOUBLE: np.float64, _header.INT64: np.int64, _header.LABEL: np.int32}


class Results:
    def __init__(self, call: Call, without: Collection[str] = ()) -> None:
        columns: Columns = {}
        labels: dict[str, list[str]] = {}
        figures: dict[str, float] = {}

        def allocate(_: object, title: bytes, kind: int, rows: int) -> int | None:
            if title.decode() in without:
                return None
            try:
                column = columns[title.decode()] = np.empty(rows, _DTYPES[kind])
            except MemoryError as error:
                call.fail(error)
                return None
            return int(column.ctypes.data)

        def note(_: object, title: bytes, texts: Any, count: int) -> None:
            labels[title.decode()] = [label.decode(errors="backslashreplace") for label in texts[:count]]

        def tell(_: object, name: bytes, value: float) -> None:
            figures[name.decode()] = value

        self._columns, self.labels, self.figures = columns, labels, figures
        self.struct = _header.Results(
            allocate=_header.Allocate(allocate), labels=_header.Labels(note), figure=_header.Figure(tell)
        )

    def _labelled(self) -> dict[str, list[str]]:
        return {title: labels for title, labels in self.labels.items() if title in self._columns}

    def arrays(self, without: Collection[str] = ()) -> Columns:
        columns = {title: column for title, column in self._columns.items() if title not in without}
        for title, labels in self._labelled().items():
            if title in columns:
                columns[title] = np.array([*labels, ""], object)[columns[title]]
        return columns

    def frame(self, index: Any = None) -> pd.DataFrame:
        import pandas as pd

        columns: dict[str, Any] = dict(self._columns)
        for title, labels in self._labelled().items():
            if title == "time":  # all by the clock of the first
                times = pd.to_datetime(labels, utc=True, format="ISO8601").tz_convert(pd.Timestamp(labels[0]).tz)
                columns[title] = times[columns[title]]
            else:
                columns[title] = pd.Categorical.from_codes(columns[title], pd.Index(labels)).remove_unused_categories()
        if "end" in columns:  # the only table in which an index may be missing
            columns["index"] = pd.arrays.IntegerArray(columns["index"], columns["index"] < 0)
        frame = pd.DataFrame(columns, index=index, copy=False)
        frame.attrs.update(self.figures.items())
        return frame

    def like(self, table: object, *, row_for_row: bool) -> Columns | pd.DataFrame:
        """Answers a DataFrame or a file with a DataFrame, and arrays with arrays."""
        if is_frame(table):
            index = table.index.repeat(len(self.labels["time"])) if "time" in self.labels else table.index
            return self.frame(index if row_for_row else None)
        return self.frame() if is_path(table) else self.arrays()
