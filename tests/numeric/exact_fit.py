"""The outside truth for the fitter: the textbook definitions, in exact fractions."""

import math
from fractions import Fraction

import mpmath
import numpy as np

from numeric.layout import STATISTICS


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
