"""One column of data, from whatever holds it, with nothing rounded."""

from numeric.columns.column import Array, Column, Kind

__all__ = ["Array", "Column", "Kind"]
