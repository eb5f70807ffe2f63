"""The outside truth for the fitter: the textbook definitions, in exact fractions."""

import math
from fractions import Fraction

import mpmath
import numpy as np

from numeric.compiled.layout import STATISTICS


def nearest(value):
    try:
        return float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def root(value):
    with mpmath.workprec(400):
        mantissa, exponent = mpmath.sqrt(mpmath.mpf(value.numerator) / value.denominator).man_exp
    return int(mantissa) * Fraction(2) ** int(exponent)


def fractions(values):
    return [Fraction(v) for v in (values.tolist() if isinstance(values, np.ndarray) else values)]


def exact_fit(x, y, weights=None, intercept=True):
    """Each statistic, rounded to the nearest float, or NaN if it is undefined."""
    x, y, n = fractions(x), fractions(y), len(x)
    w = [Fraction(1)] * n if weights is None else fractions(weights)

    def total(*columns):
        return sum(map(math.prod, zip(w, *columns, strict=True)))

    size, df = total(), n - 1 - intercept
    x_mean, y_mean = (total(x) / size, total(y) / size) if intercept else (0, 0)
    dx, dy = [v - x_mean for v in x], [v - y_mean for v in y]
    sxx, sxy, sst = total(dx, dx), total(dx, dy), total(dy, dy)
    slope = sxy / sxx
    residuals = [b - slope * a for a, b in zip(dx, dy, strict=True)]
    sse = total(residuals, residuals)
    definitions = {
        "intercept": lambda: y_mean - slope * x_mean,
        "slope": lambda: slope,
        "intercept_se": lambda: root(sse / df * (1 / size + x_mean**2 / sxx)) if intercept else 0,
        "slope_se": lambda: root(sse / df / sxx),
        "sigma": lambda: root(sse / df),
        "rmse": lambda: root(sse / size),
        "r": lambda: root(sxy**2 / (sxx * sst)) * (1 if sxy > 0 else -1),
        "r_squared": lambda: 1 - sse / sst,
        "adj_r_squared": lambda: 1 - sse / df / (sst / (n - intercept)),
        "sst": lambda: sst,
        "ssr": lambda: sst - sse,
        "sse": lambda: sse,
    }
    results = {}
    for name, definition in definitions.items():
        try:
            results[name] = nearest(definition())
        except ZeroDivisionError:
            results[name] = math.nan
    return results


def statistics(line):
    return {name: getattr(line, name) for name in STATISTICS}


def assert_exact(line, *data, **options):
    np.testing.assert_equal(statistics(line), exact_fit(*data, **options))


def assert_same(line, other):
    np.testing.assert_equal((line.n, statistics(line)), (other.n, statistics(other)))


def noisy_line(n, seed=0):
    x, noise = np.random.default_rng(seed).normal(size=(2, n))
    return x, 1 + 2 * x + noise


def hard_data(n):
    u, e = np.random.default_rng(n).normal(size=(2, n))
    ticks, half = np.arange(n), np.arange(n) - (n - 1) / 2
    y = 1 + 2 * u + e
    return {
        "ordinary": (u, y),
        "timestamps": (1.7e9 + 0.01 * ticks, 20 + 0.003 * ticks + e),
        "both far from 0": (1e12 + u, 1e12 + y),
        "far from 0 but for one row": (np.r_[1e12 + u[1:], 0.1], y),
        "nearly exact": (u, 3 + 2 * u + 1e-9 * e),
        "exact but for rounding": (u, 0.1 + 0.3 * u),
        "exact": (ticks * 1.0, 7.0 - 3 * ticks),
        "intercept near 0": (1e3 + u, 2 * (1e3 + u) + 1e-6 * e),
        "standardised": ((u - u.mean()) / u.std(), (y - y.mean()) / y.std()),
        "slope exactly 0": (half, half**2 / 7),
        "first row an outlier": (np.r_[1e9, u[1:]], y),
        "last row an outlier": (u, np.r_[y[1:], -1e30]),
        "growing": (1.01**ticks, 1.02**ticks * e),
        "mostly 0": (u * (ticks % 97 == 5), y * (ticks % 3 == 2)),
        "every magnitude": (np.exp(60 * u), np.exp(60 * e) * np.sign(u)),
        "tiny": (1e-170 * u, 1e-170 * y),
        "huge": (1e170 * u, 1e170 * y),
        "squares underflow in part": (1e-157 * u, 1e-150 * y),
        "subnormal": (1e-320 * u, 1e-318 * y),
        "near overflow": (1e307 * u, 1e307 * y),
        "float32": (u.astype(np.float32), y.astype(np.float32)),
        "nanoseconds": (1_700_000_000_000_000_000 + ticks * 100_000_000_000_037, y),
        "all of int64 and uint64": ((u * 2e18).astype(np.int64), ~ticks.astype(np.uint64)),
    }
