"""The choices in reading a table. Light enough for a dialog to import."""

from dataclasses import dataclass
from typing import Literal

DateOrder = Literal["", "dmy", "mdy", "ymd"]
Period = Literal["", "hour", "day", "month", "year", "normal"]


@dataclass(frozen=True)
class Reading:
    """How to read a table. What is left empty is found from the table itself."""

    value_field: str = ""
    date_field: str = ""
    id_field: str = ""
    fold_field: str = ""
    elevation_field: str = ""
    x_field: str = ""
    y_field: str = ""
    crs: str = ""
    encoding: str = ""
    date_order: DateOrder = ""
    period: Period = ""
    missing: tuple[str, ...] = ()
    """Marks for a missing value, besides the usual ones."""
