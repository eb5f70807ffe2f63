"""The fitter beside its peers: `python -m tests.benchmarks.fitter [--quick] [SECTION...]`.

Needs the `bench` extra. Each time is the least of many calls.
"""

import argparse
import math
import os
import subprocess
import sys
import time
import tracemalloc
import warnings
from decimal import Decimal
from functools import partial, reduce

import dask.array as da
import numpy as np
import pandas as pd
import polars as pl

from numeric import Accumulator, GroupAccumulator, fit, fit_many
from tests.benchmarks import peers
from tests.numeric.exact_fit import exact_fit, hard_data, noisy_line

# These would hold the peers' BLAS to an older processor's code.
BLAS_SETTINGS = {"OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"}
READ = "slope", "intercept", "slope_se"


def best(call, budget=0.3):
    """The least time of at least three calls, or of one that is slow, after a call to warm up."""
    call()
    times, end = [], time.perf_counter() + budget
    while not times or time.perf_counter() < end or (len(times) < 3 and times[0] < 1):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def ours(*columns, **options):
    def call():
        line = fit(*columns, **options)
        return line.slope, line.intercept, line.slope_se

    return call


def duration(seconds):
    return f"{seconds * 1e6:.1f} µs" if seconds < 1e-3 else f"{seconds * 1e3:.1f} ms"


def show(title, columns):
    """A Markdown table, from {column: {row: text}}."""
    rows = dict.fromkeys(row for column in columns.values() for row in column)
    table = [[title, *columns]]
    table += [[row, *(column.get(row, "") for column in columns.values())] for row in rows]
    widths = [max(map(len, cells)) for cells in zip(*table, strict=True)]
    table.insert(1, ["-" * width for width in widths])
    lines = (" | ".join(map(str.ljust, cells, widths, strict=True)) for cells in table)
    print("".join(f"| {line} |\n" for line in lines), flush=True)


def extra_memory(call):
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{peak / 1e6:.2f} MB"


def speed(quick):
    columns = {}
    for n in [100, 10**4, 10**6] + [2 * 10**7] * (not quick):
        x, y = noisy_line(n)
        noise = y - 1 - 2 * x
        own = best(ours(x, y))
        near, exact = best(ours(x, 3 + 2 * x + 1e-9 * noise)), best(ours(x, 2 * x))
        others = {name: best(prepare(x, y)) / own for name, prepare in peers.FITTERS.items()}
        others["the fastest of these"] = min(others.values())
        others["Polars cov and var"] = best(peers.polars_moments(x, y)) / own
        columns[f"{n:,} rows"] = {
            "fit": duration(own),
            **{name: f"{ratio:.1f}" for name, ratio in others.items()},
            "fit ÷ x @ y": f"{own / best(partial(np.matmul, x, y)):.1f}",
            "nearly exact line ÷ fit": f"{near / own:.1f}",
            "exact line ÷ fit": f"{exact / own:.1f}",
            "extra memory": extra_memory(ours(x, y)),
        }
    show("peer's time ÷ ours", columns)


def correct_digits(prepare, x, y, exact):
    try:
        with warnings.catch_warnings(action="ignore"):
            values = [float(value) for value in prepare(x, y)()]
    except Exception:  # Each peer fails in a way of its own.
        return "fails"
    errors = [abs(value / exact[name] - 1) for name, value in zip(READ, values, strict=False)]
    worst = max(1 if math.isnan(error) else min(error, 1) for error in errors)
    return f"{abs(math.log10(worst)):.1f}" if worst else "all"


def accuracy(quick):
    cases = "ordinary", "timestamps", "both far from 0", "nearly exact", "intercept near 0", "huge"
    fitters = {"fit": ours, **peers.FITTERS, "Polars cov and var": peers.polars_moments}
    columns = {}
    for case in cases:
        x, y = hard_data(200 if quick else 2000)[case]
        exact = exact_fit(x, y)
        columns[case] = {name: correct_digits(f, x, y, exact) for name, f in fitters.items()}
    show("fewest correct digits", columns)


def kinds_of_input(n):
    """Our call, and a peer's that starts from the same input."""
    x, y = noisy_line(n)
    w, counts, gappy = 1 + x**2, (1e6 * x).astype(np.int64), np.where(x > 2, np.nan, y)
    times = (counts * 1_000_003 + 17 * 10**17).astype("M8[ns]")
    wide, chunks = np.column_stack([y] * 4), [da.from_array(v, n // 4, name=False) for v in (x, y)]
    short = y.reshape(50, -1)
    columns = {
        "float64": (x, y),
        "float32": (x.astype(np.float32), y.astype(np.float32)),
        "int32 x": (counts.astype(np.int32), y),
        "int64 x": (counts, y),
        "int64 x past 2^53": (counts + 2**62, y),
        "datetime64[ns] x": (times, y),
        "strided": tuple(np.column_stack([x, y]).T),
        "scaled by 1e170": (1e170 * x, 1e170 * y),
        "lists": (x.tolist(), y.tolist()),
        "Decimal x": ([Decimal(k).scaleb(-6) for k in counts.tolist()], y),
        "pandas series": (pd.Series(x), pd.Series(y)),
        "Polars series": (pl.Series(x), pl.Series(y)),
        "Dask arrays": chunks,
    }
    kinds = {name: (ours(*pair), peers.converting(*pair)) for name, pair in columns.items()}
    dates, masked = times.astype("M8[us]").tolist(), np.ma.masked_invalid(gappy)
    kinds["list of datetimes"] = ours(dates, y), peers.with_datetimes(dates, y)
    kinds["masked, dropped"] = ours(x, masked, missing="drop"), peers.dropping(x, gappy)
    kinds["NaN, dropped"] = ours(x, gappy, missing="drop"), peers.dropping(x, gappy)
    for name, library in ("pandas", pd), ("Polars", pl):
        frame = library.DataFrame({"x": x, "y": y})
        kinds[f"{name} frame"] = (
            ours("x", "y", data=frame),
            peers.converting(frame["x"], frame["y"]),
        )
    weighted, plain = peers.weighted_polyfit(x, y, w), peers.linregress(x, y)
    return kinds | {
        "weights": (ours(x, y, weights=w), weighted),
        "intercept=False": (ours(x, y, intercept=False), peers.through_origin(x, y)),
        "4 columns of y": (lambda: fit_many(x, wide).columns, peers.polyfit(x, wide)),
        "columns of y, 50 rows each": (
            lambda: fit_many(x[:50], short).columns,
            peers.polyfit(x[:50], short),
        ),
        "Accumulator": (lambda: Accumulator().add(x, y).fit().slope, plain),
        "Accumulator, weights": (lambda: Accumulator().add(x, y, weights=w).fit().slope, weighted),
        "Accumulator, 10 merged": (partial(merged, np.split(x, 10), np.split(y, 10)), plain),
        **many_groups(x, y, counts % 10, "10 keys"),
        **many_groups(x, y, counts % (n // 20), "20 rows a key"),
    }


def merged(xs, ys):
    parts = (Accumulator().add(x, y) for x, y in zip(xs, ys, strict=True))
    return reduce(Accumulator.merge, parts).fit().slope


def many_groups(x, y, key, title):
    peer = peers.polars_groups(x, y, key)

    def in_halves():
        halves = slice(len(x) // 2), slice(len(x) // 2, None)
        first, second = (GroupAccumulator().add(x[k], y[k], by=key[k]) for k in halves)
        return first.merge(second).fit()

    return {
        f"fit_many to a frame, {title}": (lambda: fit_many(x, y, by=key).to_frame("polars"), peer),
        f"GroupAccumulator, {title}": (lambda: GroupAccumulator().add(x, y, by=key).fit(), peer),
        f"GroupAccumulator, 2 merged, {title}": (in_halves, peer),
    }


def inputs(quick):
    columns = {}
    for n in 100, 10**5 if quick else 10**6:
        with warnings.catch_warnings(action="ignore"):  # The peers overflow.
            times = {k: [best(call, 0.1) for call in pair] for k, pair in kinds_of_input(n).items()}
        cells = {name: f"{duration(own)} ({peer / own:.3g})" for name, (own, peer) in times.items()}
        columns[f"{n:,} rows"] = cells
    show("input (a peer on the same input ÷ ours)", columns)


def groups(quick):
    n = 10**6 if quick else 10**7
    x, y = noisy_line(n)
    key = np.random.default_rng(1).integers(0, n // 100, n)
    keys = {"shuffled": key, "sorted": np.sort(key), "sparse": key * 10**9, "4 groups": key % 4}
    columns = {}
    for name, key in keys.items():
        own = best(lambda key=key: fit_many(x, y, by=key).columns, 1)
        columns[name] = {
            "fit_many": duration(own),
            "Polars ÷ ours": f"{best(peers.polars_groups(x, y, key), 1) / own:.1f}",
            "DuckDB ÷ ours": f"{best(peers.duckdb_groups(x, y, key), 1) / own:.1f}",
        }
    show(f"{n:,} rows in {n // 100:,} groups", columns)


def start(quick):
    columns = {}
    for n in 10, 1000:
        columns[f"{n} points"] = {}
        for module, name in ("numeric", "fit"), ("scipy.stats", "linregress"):
            code = f"from {module} import {name}; x = range({n}); {name}(x, [k % 7 for k in x])"
            run = partial(subprocess.run, [sys.executable, "-c", code], check=True)
            columns[f"{n} points"][name] = duration(best(run, 1 if quick else 3))
    show("a new process", columns)


def main():
    sections = {section.__name__: section for section in (speed, accuracy, inputs, groups, start)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("section", nargs="*", help=", ".join(sections))
    parser.add_argument("--quick", action="store_true", help="leave out the largest sizes")
    options = parser.parse_args()
    if unknown := set(options.section) - set(sections):
        parser.error(f"no such section: {', '.join(unknown)}")
    if unwanted := (BLAS_SETTINGS | {"PYTHONDONTWRITEBYTECODE"}) & set(os.environ):
        environment = {name: value for name, value in os.environ.items() if name not in unwanted}
        sys.exit(subprocess.call([sys.executable, *sys.orig_argv[1:]], env=environment))
    for name in options.section or sections:
        sections[name](options.quick)


if __name__ == "__main__":
    main()
