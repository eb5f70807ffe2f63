"""Which columns of a table are x, y, the weights and the groups."""

from collections.abc import Mapping
from typing import Literal

import polars as pl

from numeric.tables.cells import is_date, is_missing, is_number
from numeric.tables.table import ROW, Table, TableError, folded, quoted

Kind = Literal["numbers", "dates", "text", "empty"]
_MOST_LISTED = 40


def label(table: Table, place: int) -> str:
    return table.names[place] or f"column {place + 1}"


def sample_cells(table: Table, place: int) -> list[str]:
    """The first cells of a column of text that are not missing."""
    column = table.sample[str(place)]
    if column.dtype != pl.String:
        return []
    return [cell for cell in column.drop_nulls() if not is_missing(cell)]


def kind(table: Table, place: int) -> Kind:
    """What at least half of a column's first cells are."""
    stored = table.sample[str(place)].dtype
    if stored.is_numeric():
        return "numbers"
    if stored in (pl.Date, pl.Datetime, pl.Duration):
        return "dates"
    if stored != pl.String:
        return "text"
    cells = sample_cells(table, place)
    if not cells:
        return "empty"
    if 2 * sum(map(is_number, cells)) >= len(cells):
        return "numbers"
    return "dates" if 2 * sum(map(is_date, cells)) >= len(cells) else "text"


def _listing(table: Table) -> str:
    lines = []
    for place in range(min(len(table.names), _MOST_LISTED)):
        found = kind(table, place)
        example = next((cell for cell in sample_cells(table, place) if not is_number(cell)), None)
        where = ""
        if found == "text" and example is not None:
            row = table.sample.filter(pl.col(str(place)) == example)[ROW][0]
            where = f", such as {quoted(example)} in row {row}"
        lines.append(f"\n  {quoted(label(table, place))}: {found}{where}")
    rest = len(table.names) - _MOST_LISTED
    return "The columns are:" + "".join(lines) + (f"\n  and {rest:,} more" if rest > 0 else "")


def _find(table: Table, name: str) -> int:
    """The column with this name, or else with it in another case, or else at this position."""
    labels = [label(table, place) for place in range(len(table.names))]
    found = [place for place, text in enumerate(labels) if text == name] or [
        place for place, text in enumerate(labels) if folded(text) == folded(name)
    ]
    if len(found) > 1:
        places = " and ".join(str(place + 1) for place in found)
        raise TableError(f"columns {places} are all called {quoted(name)}: give the number of one")
    if found:
        return found[0]
    if name in map(str, range(1, len(labels) + 1)):
        return int(name) - 1
    raise TableError(f"there is no column {quoted(name)}. {_listing(table)}")


def choose(table: Table, names: Mapping[str, str | None]) -> tuple[dict[str, int], list[str]]:
    """The column for each role, and a note if x or y was chosen for the user."""
    places = {role: _find(table, name) for role, name in names.items() if name is not None}
    open_roles = [role for role in ("x", "y") if role not in places]
    if not open_roles:
        return places, []
    kinds = {at: kind(table, at) for at in range(len(table.names)) if at not in places.values()}
    free = [place for place, found in kinds.items() if found == "numbers"]
    if len(free) > len(open_roles) and free[0] == 0 and not table.names[0] and any(table.names):
        free = free[1:]  # The row numbers that pandas and R write.
    if len(free) < len(open_roles) and "x" in open_roles:
        free = [place for place, found in kinds.items() if found == "dates"] + free
    if len(free) != len(open_roles):
        options = " and ".join(f"--{role}" for role in open_roles)
        problem = f"choose the columns with {options}"
        if len(free) < len(open_roles):
            problem = "a line needs two columns of numbers, or one and dates like 2024-01-31"
        raise TableError(f"{problem}. {_listing(table)}")
    chosen = dict(zip(open_roles, free, strict=True))
    took = " and ".join(f"{quoted(label(table, at))} as {role}" for role, at in chosen.items())
    return places | chosen, [f"Took {took}."]
