"""The choices in reading a table. Light enough for a dialog to import."""

from typing import Literal

DateOrder = Literal["", "dmy", "mdy", "ymd"]
Period = Literal["", "hour", "day", "month", "year", "normal"]
