"""What the text of a cell means: a number, a date, a missing value, or none of them."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import polars as pl

MISSING = ("", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null", "none")
AMBIGUOUS = r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}"
_WHOLE = r"[+-]?[0-9]{1,19}"
_SPACER = "[ '’\u00a0\u202f]"
_DAY = r"[0-9]{4}[-/][0-9]{1,2}[-/][0-9]{1,2}"
_YEAR_LAST = r"([0-9]{1,2})([-/.])([0-9]{1,2})[-/.]([0-9]{4})"
_DATE = re.compile(f"({_DAY}|{_YEAR_LAST})([T ][0-9]{{1,2}}:[0-9]{{2}}.*)?")
# Nanoseconds since 1970 overflow outside these years, and Polars lets them wrap around.
_NANOSECOND_YEARS = 1678, 2261
_TIME_FORMATS = ("%F %T%.f", "%F %T%.f%#z", "%F %R", "%F %R%#z", "%F")
_OTHER = {".": ",", ",": "."}


def _plain(mark: str) -> str:
    return rf"[+-]?([0-9]+[{mark}]?[0-9]*|[{mark}][0-9]+)([eE][+-]?[0-9]+)?"


def _grouped(mark: str) -> str:
    return rf"[+-]?[1-9][0-9]{{0,2}}(([{_OTHER[mark]}]|{_SPACER})[0-9]{{3}})+([{mark}][0-9]*)?"


_NUMBER = {mark: re.compile(f"{_plain(mark)}|{_grouped(mark)}") for mark in _OTHER}
_LONGEST_NUMBER = 400


def _tidy(cell: str) -> str:
    return cell.strip().replace("−", "-")


@lru_cache(maxsize=1 << 14)
def _marks(cell: str) -> list[str]:
    """The decimal marks with which a cell is a number."""
    if len(cell) > _LONGEST_NUMBER:
        return []
    return [mark for mark, number in _NUMBER.items() if number.fullmatch(_tidy(cell))]


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING


def is_number(cell: str) -> bool:
    return bool(_marks(cell))


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell.strip()))


def is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def shown_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that most cells leave no doubt about, if any do.

    >>> shown_mark(["1,234", "12,5"]), shown_mark(["1,234", "7"])
    (',', None)
    """
    votes = Counter(marks[0] for marks in map(_marks, cells) if len(marks) == 1)
    return max(sorted(votes, reverse=True), key=votes.__getitem__, default=None)


def may_be_grouped(cells: list[str]) -> bool:
    """Whether the points look like marks of thousands: decimals would be 950.000, or else 1.2.

    >>> may_be_grouped(["950", "1.200"]), may_be_grouped(["950", "1.234"])
    (True, False)
    """
    padded = any(re.fullmatch(AMBIGUOUS, cell) and cell.endswith("0") for cell in map(_tidy, cells))
    return padded and any(re.fullmatch(_WHOLE, _tidy(cell)) for cell in cells)


def _matches(text: pl.Series, pattern: str) -> pl.Series:
    return text.str.contains(f"^({pattern})$")


def kinds_of(cells: pl.Series) -> pl.Series:
    """For each cell: "empty", "numbers", "dates" or "text"."""
    text = cells.cast(pl.String).str.strip_chars().str.replace_all("−", "-").fill_null("")
    numbers = _matches(text, "|".join(number.pattern for number in _NUMBER.values()))
    empty = pl.when(text.str.to_lowercase().is_in(MISSING)).then(pl.lit("empty"))
    dates = pl.when(_matches(text, _DATE.pattern)).then(pl.lit("dates"))
    values = pl.when(numbers).then(pl.lit("numbers"))
    return pl.select(pl.coalesce(empty, values, dates, pl.lit("text"))).to_series()


@dataclass(frozen=True)
class Numbers:
    """How a column writes its numbers.

    `mark` is None where nothing shows what 1.234 means. With a decimal point, 1,234 is read as
    a whole number only if the column is known to be `grouped` in thousands; and so for a comma.
    """

    mark: str | None
    grouped: bool
    whole: bool

    @classmethod
    def of(cls, cells: list[str], *, stated: str | None, default: str | None) -> Numbers:
        mark = stated or shown_mark(cells) or default
        grouped = any(_marks(cell) == [mark] and _OTHER[mark or "."] in cell for cell in cells)
        whole = all(is_missing(cell) or re.fullmatch(_WHOLE, _tidy(cell)) for cell in cells)
        return cls(mark, grouped or stated is not None, whole)

    def read(self, text: pl.Series) -> pl.Series:
        """The numbers, with null for every cell that is not clearly one."""
        for kind in (pl.Int64, pl.Float64)[: 2 if self.mark == "." else 1]:
            # A few cells show that a cast is in vain.
            if not text.head(100).drop_nulls().cast(kind, strict=False).has_nulls():
                numbers = text.cast(kind, strict=False)
                if numbers.null_count() == text.null_count():
                    return numbers
        mark = self.mark or "."
        text = text.str.replace_all("−", "-", literal=True)
        clear = _matches(text, _NUMBER[mark].pattern)
        if not self.grouped:
            decimal = text.str.contains(mark, literal=True) & (self.mark is not None)
            clear &= decimal | ~_matches(text, AMBIGUOUS)
        digits = text.str.replace_all(f"[{_OTHER[mark]}]|{_SPACER}", "").str.replace(",", ".")
        digits = digits.set(~clear.fill_null(False), None)
        whole = digits.cast(pl.Int64, strict=False)
        return whole if whole.null_count() == digits.null_count() else digits.cast(pl.Float64)

    def fault(self, cell: str) -> str:
        if re.fullmatch(AMBIGUOUS, _tidy(cell)):
            digits = cell.replace(",", ".")
            return (
                f"may mean {digits} or {digits.replace('.', '')}: give --decimal . or --decimal ,"
            )
        if marks := _marks(cell):
            return (
                "does not have the decimal mark of the other numbers: "
                f"correct it, or give --decimal {marks[0]}"
            )
        if is_date(cell):
            return "is a date where a number should be"
        if cell.startswith("="):
            return "is a formula with no saved value: open the file in a spreadsheet and save it"
        return "is not a number"


@dataclass(frozen=True)
class Dates:
    """How a column writes its dates. `day_first` is None if nothing shows what 1/2/2024 means."""

    timed: bool
    nanoseconds: bool
    day_first: bool | None

    @classmethod
    def of(cls, cells: list[str]) -> Dates:
        text = " ".join(filter(is_date, cells))
        orders = {
            mark == "." or int(first) > 12
            for first, mark, second, _ in re.findall(rf"(?<!\S){_YEAR_LAST}", text)
            if mark == "." or max(int(first), int(second)) > 12
        }
        day_first = orders.pop() if len(orders) == 1 else None
        return cls(":" in text, bool(re.search(r"\.[0-9]{7}", text)), day_first)

    def read(self, text: pl.Series) -> pl.Series:
        """The dates, with null for every other cell. A time with no zone is taken as UTC."""
        if self.day_first is not None:
            text = text.str.replace(f"^{_YEAR_LAST}", "$4-$3-$1" if self.day_first else "$4-$1-$3")
        text = text.str.replace_many(["/", "T"], ["-", " "])
        text = text.set(~text.str.contains(f"^{_DAY}").fill_null(False), None)
        if not self.timed:
            return text.str.to_date("%F", strict=False)
        if self.nanoseconds:
            held = text.str.head(4).cast(pl.Int32).is_between(*_NANOSECOND_YEARS)
            text = text.set(~held.fill_null(False), None)
        kind = pl.Datetime("ns" if self.nanoseconds else "us")
        times = pl.Series([None], dtype=kind).new_from_index(0, len(text))
        for form in _TIME_FORMATS:
            if times.null_count() > text.null_count():
                read = text.str.to_datetime(
                    form, time_unit=kind.time_unit, strict=False, cache=False
                )
                times = times.fill_null(pl.lit(read.dt.replace_time_zone(None)))
        return times

    def fault(self, cell: str) -> str:
        if self.day_first is None and re.match(_YEAR_LAST, cell):
            return "may have the day or the month first: write dates as in 2024-01-31"
        years = ", in the years {} to {}".format(*_NANOSECOND_YEARS) if self.nanoseconds else ""
        return f"is not a date like 2024-01-31{' 23:59:00' if self.timed else ''}{years}"
