"""Every statistic is the float nearest to its exact value, on any data."""

import csv
import math
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from numeric import Accumulator, examples, fit
from numeric.summaries import Settled
from tests.numeric.exact_fit import assert_exact, hard_data, noisy_line

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture(autouse=True, scope="module")
def compiled():
    """Once Numba runs, small data go through the compiled passes too."""
    fit(*noisy_line(100))


@pytest.mark.parametrize("case", hard_data(10))
def test_hard_data(case):
    x, y = hard_data(1100)[case]
    assert_exact(fit(x, y), x, y)


@pytest.mark.parametrize("case", hard_data(10))
@pytest.mark.parametrize("intercept", [True, False])
def test_hard_data_with_weights(case, intercept):
    x, y = hard_data(75)[case]
    w = np.random.default_rng(1).lognormal(size=75)
    assert_exact(fit(x, y, weights=w, intercept=intercept), x, y, w, intercept)


@pytest.mark.parametrize(
    "case",
    [
        "ordinary",
        "timestamps",
        "both far from 0",
        "growing",
        "nearly exact",
        "exact but for rounding",
    ],
)
def test_the_quick_pass_settles_everyday_data(case):
    x, y = hard_data(3000)[case]
    assert isinstance(fit(x, y)._summary, Settled)
    assert isinstance(fit(x, y, weights=np.arange(1.0, 3001))._summary, Settled)


FLOATS = st.floats(allow_nan=False, allow_infinity=False)
SMALL = st.integers(-4, 4).map(float)
WEIGHTS = st.floats(min_value=5e-324, allow_infinity=False) | st.floats(0.1, 10)


@st.composite
def samples(draw):
    n = draw(st.integers(2, 20))

    def column():
        values = draw(st.sampled_from([FLOATS, SMALL, st.floats(-10, 10)]))
        offset = draw(st.sampled_from([0, 0, 1e3, 1e15]))
        return np.array(draw(st.lists(values, min_size=n, max_size=n))) + offset

    x, y = column(), column()
    if draw(st.booleans()):
        with np.errstate(all="ignore"):
            y = draw(SMALL) + draw(st.floats(-3, 3)) * x + y * 10.0 ** -draw(st.integers(0, 25))
    assume(np.isfinite(y).all() and x.min() < x.max())
    return x, y, draw(st.none() | st.lists(WEIGHTS, min_size=n, max_size=n)), draw(st.booleans())


@settings(max_examples=120)
@given(samples())
def test_any_floats(sample):
    x, y, weights, intercept = sample
    line = fit(x, y, weights=weights, intercept=intercept)
    assert_exact(line, *sample)
    assert_exact(Accumulator(intercept=intercept).add(x, y, weights=weights).fit(), *sample)


def test_long_integers_beside_floats_of_every_size():
    x = np.random.default_rng(0).integers(-(2**63), 2**63, 1100)
    x[:6] = -(2**63), 2**63 - 1, -1, 0, 2**31, 2**63 - 2**31
    for y in hard_data(1100)["every magnitude"][1], np.r_[5e-324, 1e300, np.ones(1098)]:
        assert_exact(fit(x, y), x, y)


def test_exact_zeros_need_no_reason_and_values_out_of_range_have_one():
    assert fit([1, 2, 4], [3, 6, 12]).reasons == {}
    large = fit(1e170 * np.array([1, 2, 3]), 1e170 * np.array([1, 3, 2]))
    assert large.sst == math.inf
    assert set(large.reasons) == {"sst", "ssr", "sse"}
    assert large.reasons["sst"] == "sst is 2.000000e+340, too large for a float"
    assert "too small" in fit([1, 2, 3], [1e-170, 3e-170, 2e-170]).reasons["sse"]


NIST_NORRIS = {
    "intercept": "-0.262323073774029",
    "slope": "1.00211681802045",
    "intercept_se": "0.232818234301152",
    "slope_se": "0.000429796848199937",
    "sigma": "0.884796396144373",
    "r_squared": "0.999993745883712",
    "ssr": "4255954.13232369",
    "sse": "26.6173985294224",
}


def test_norris_matches_every_digit_that_nist_certifies():
    rows = [row.split() for row in (DATA / "Norris.dat").read_text().splitlines()[60:96]]
    y, x = zip(*rows, strict=True)
    decimal = fit(map(Decimal, x), map(Decimal, y))
    binary = fit(map(float, x), map(float, y))
    for name, certified in NIST_NORRIS.items():
        last_digit = Fraction(10) ** Decimal(certified).as_tuple().exponent
        assert abs(getattr(decimal.precise, name) - Fraction(certified)) <= last_digit / 2
        assert getattr(binary, name) == pytest.approx(float(certified), rel=1e-13)


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_anscombe_has_one_line(number):
    line = fit("x", "y", data=examples.anscombe(number))
    assert (round(line.intercept, 2), round(line.slope, 3)) == (3.0, 0.5)
    assert (round(line.slope_se, 3), round(line.r_squared, 2)) == (0.118, 0.67)


@pytest.mark.parametrize("case", ["cars", "cars_through_origin", "cars_weights_1_over_speed"])
def test_agrees_with_r(case):
    cars = np.genfromtxt(DATA / "cars.csv", delimiter=",", names=True)
    weights = 1 / cars["speed"] if "weights" in case else None
    line = fit("speed", "dist", data=cars, weights=weights, intercept="origin" not in case)
    rows = csv.reader((DATA / "r_lm_reference.csv").read_text().splitlines())
    wanted = {name: float(value) for of, name, value in rows if of == case and name in NIST_NORRIS}
    assert len(wanted) >= 4
    assert {name: getattr(line, name) for name in wanted} == pytest.approx(wanted, rel=1e-12)
