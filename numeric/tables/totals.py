"""Rows that sum up other rows, and must not be fitted with them."""

import polars as pl

from numeric.tables.table import ROW, TableError, quoted

_LABEL = r"(?i)^\s*((grand |sub-?)?totals?|sum|mean|average)[\s:]*$"


def refuse_totals(others: pl.DataFrame, fitted: pl.Series, sample: pl.DataFrame) -> None:
    """Look for a label such as Total in the columns that are not fitted, of the rows that are.

    A label that recurs in the table's `sample` is a category, unless it says subtotal.
    """
    for column in others.select(pl.col(pl.String)):
        if not (labelled := column.str.contains(_LABEL)).any():
            continue
        first = sample[column.name]
        categories = first.filter(first.is_duplicated() & ~first.str.contains("(?i)sub"))
        found = others.filter(labelled, ~column.is_in(categories.unique().to_list()))
        found = found.filter(pl.col(ROW).is_in(fitted.implode()))
        if found.height:
            raise TableError(
                f"row {found[ROW][0]} is labelled {quoted(found[column.name][0])}: "
                "delete it if it sums up the others, or else relabel it"
            )
