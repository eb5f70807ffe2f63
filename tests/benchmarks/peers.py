"""Other ways to fit a line. Each takes arrays, makes its own native input, and gives a call.

The call gives the slope, the intercept and the slope's standard error, as far as the peer has them.
The peers are in the `bench` extra, so each is imported where it is used.
"""

import statistics

import numpy as np
import polars as pl


def linregress(x, y):
    from scipy import stats

    def call():
        line = stats.linregress(x, y)
        return line.slope, line.intercept, line.stderr

    return call


def converting(x, y):
    """`linregress`, with the conversion that it needs."""
    from scipy import stats

    return lambda: stats.linregress(np.asarray(x, np.float64), np.asarray(y, np.float64))


def with_datetimes(x, y):
    from scipy import stats

    return lambda: stats.linregress([time.timestamp() for time in x], y)


def dropping(x, y):
    from scipy import stats

    def call():
        kept = ~(np.isnan(x) | np.isnan(y))
        return stats.linregress(x[kept], y[kept])

    return call


def weighted_polyfit(x, y, w):
    roots = np.sqrt(w)
    return lambda: np.polyfit(x, y, 1, w=roots)


def through_origin(x, y):
    return lambda: np.linalg.lstsq(x[:, None], y)


def polyfit(x, y):
    return lambda: np.polyfit(x, y, 1)


def standard_library(x, y):
    x, y = x.tolist(), y.tolist()
    return lambda: statistics.linear_regression(x, y)


def statsmodels(x, y):
    import statsmodels.api as sm

    design = np.column_stack([x, np.ones(len(x))])

    def call():
        line = sm.OLS(y, design).fit()
        return *line.params, line.bse[0]

    return call


def scikit_learn(x, y):
    from sklearn.linear_model import LinearRegression

    def call():
        line = LinearRegression().fit(x[:, None], y)
        return line.coef_[0], line.intercept_

    return call


def _polars_ds(name):
    def prepare(x, y):
        import polars_ds

        frame, query = pl.DataFrame({"x": x, "y": y}), getattr(polars_ds, name)
        expression = query("x", target="y", add_bias=True)
        return lambda: frame.select(expression).item()

    return prepare


def _slope_in_polars():
    return (pl.cov("x", "y") / pl.col("x").var()).alias("slope")


def polars_moments(x, y):
    frame, slope = pl.DataFrame({"x": x, "y": y}), _slope_in_polars()
    return lambda: frame.select(slope).row(0)


def _database(**columns):
    import duckdb

    connection = duckdb.connect()
    connection.register("arrays", columns)
    connection.execute("create table points as select * from arrays")
    return connection


def duckdb_regr(x, y):
    connection = _database(x=x, y=y)
    query = "select regr_slope(y, x), regr_intercept(y, x) from points"
    return lambda: connection.execute(query).fetchone()


def polars_groups(x, y, key):
    frame = pl.DataFrame({"x": x, "y": y, "key": key})
    return lambda: frame.group_by("key").agg(_slope_in_polars(), pl.col("x", "y").mean())


def duckdb_groups(x, y, key):
    connection = _database(x=x, y=y, key=key)
    query = "select key, regr_slope(y, x), regr_intercept(y, x) from points group by key"
    return lambda: connection.execute(query).fetchnumpy()


FITTERS = {
    "linregress": linregress,
    "numpy.polyfit": polyfit,
    "statistics": standard_library,
    "statsmodels": statsmodels,
    "scikit-learn": scikit_learn,
    "polars-ds lin_reg": _polars_ds("lin_reg"),
    "polars-ds simple_lin_reg": _polars_ds("simple_lin_reg"),
    "DuckDB regr_*": duckdb_regr,
}
