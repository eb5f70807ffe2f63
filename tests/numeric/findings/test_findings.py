import numpy as np
import pytest
from scipy.stats import theilslopes

from numeric import examples, fit


def kinds(*columns, **options):
    return [finding.kind for finding in fit(*columns, **options).findings]


@pytest.fixture
def random():
    return np.random.default_rng(0)


@pytest.mark.parametrize(
    ("number", "expected"),
    [(1, []), (2, [("curve", ())]), (3, [("outlier", (3,))]), (4, [("leverage", (8,))])],
)
def test_the_quartet(number, expected):
    line = fit("x", "y", data=examples.anscombe(number))
    assert [(finding.kind, finding.rows) for finding in line.findings] == expected
    summary = " ".join(str(line).split())
    assert all(finding.message in summary for finding in line.findings)


@pytest.mark.parametrize("options", [{}, {"intercept": False}, {"weights": np.arange(1, 21)}])
def test_clean_data_seldom_get_a_finding(random, options):
    alarms = 0
    for _ in range(500):
        x, noise = random.normal(size=(2, 20))
        alarms += bool(kinds(x, x + noise / np.sqrt(options.get("weights", 1)), **options))
    assert 5 <= alarms <= 27


def test_most_outliers_of_six_sigma_are_found(random):
    found = 0
    for _ in range(150):
        x, y = random.normal(size=(2, 50))
        y[7] += 6
        found += any(finding.positions == [7] for finding in fit(x, y).findings)
    assert found >= 135


def test_outliers_do_not_hide_each_other(random):
    x, y = random.normal(size=(2, 40))
    y[:6] += 12
    (finding,) = fit(x, y).findings
    assert sorted(finding.positions) == [0, 1, 2, 3, 4, 5]
    assert finding.robust_slope == pytest.approx(theilslopes(y, x).slope)


def test_rows_are_named_as_in_the_input(random):
    x, y = random.normal(size=(2, 100_000))
    y[10], y[70_000] = np.nan, 1e7
    (finding,) = fit(x, y + 2 * x, missing="drop").findings
    assert finding.positions == [70_000]
    assert finding.message.startswith("Row 70001 ")
    assert finding.robust_slope == pytest.approx(2, abs=0.05)


def test_each_fault_gets_its_own_name(random):
    x, noise = np.linspace(1, 9, 300), random.normal(size=300)
    assert kinds(x, np.exp(x / 2) + noise) == ["curve"]
    assert kinds(x, x**2 + noise + 60 * (x == 1)) == ["curve", "outlier"]
    assert kinds(x, x + random.uniform(-x, x)) == ["spread"]
    assert kinds(x, x + x * noise, weights=1 / x**2) == []
    assert kinds(x, 5 + x + noise, intercept=False) == ["intercept"]
    assert kinds(np.append(x[1:], 500), noise) == ["leverage"]
    assert kinds(x > 5, noise) == []


def test_x_is_called_constant_only_if_it_is():
    (far,), (alone,) = (fit([*x, 1e9], [1, 2, 3, 1, 2]).findings for x in ([1, 2, 3, 4], [1] * 4))
    assert far.message.endswith("it holds over 99% of the variation in x.")
    assert alone.message.endswith("without it, x is constant.")


@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_rounding_is_no_finding(kind):
    for offset in 0, 7, 1e6:
        x = np.arange(500) / 10
        assert kinds(x.astype(kind), (offset + 0.3 * x).astype(kind)) == []


def test_an_offset_changes_no_finding():
    x, y = examples.anscombe(3).values()
    (finding,) = fit(x + 1_700_000_000_000_000_000, y).findings
    assert (finding.rows, round(finding.robust_slope, 4)) == ((3,), 0.3456)
