"""Threads, forks, memory, imports and the cache of compiled code."""

import multiprocessing
import os
import re
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
import pytest
import sympy

from numeric import Accumulator, DataError, fit, fit_many, generate
from numeric.compiled import compiling
from numeric.samples import read_sample
from numeric.sums import exact_sums, threads
from tests.numeric.exact_fit import assert_same, noisy_line, statistics

X, Y = noisy_line(300_001)


@pytest.fixture
def cores(monkeypatch):
    """Share even these few rows among a given number of threads."""
    monkeypatch.setattr(threads, "_ROWS_FOR_A_THREAD", 1000)
    return lambda count: monkeypatch.setattr(threads, "cores", lambda: count)


def printed(code):
    return subprocess.check_output([sys.executable, "-c", code], text=True).strip()


def test_the_formulas_are_fresh():
    def reprinted(source):  # versions of SymPy print the terms of a sum in different orders
        return re.sub(r"(?<=    return ).*", lambda found: str(sympy.sympify(found[0])), source)

    committed = generate.TARGET.read_text("utf-8")
    assert reprinted(committed) == reprinted(generate.source()), "run python -m numeric.generate"


@pytest.mark.parametrize("y", [Y, 1e9 + Y, 3 + 2 * X, Y[::-1]])
def test_the_number_of_threads_does_not_matter(cores, y):
    expected, keys = Accumulator().add(X, y).fit(), np.arange(len(X)) % 10
    for count in 1, 2, 7:
        cores(count)
        assert_same(fit(X, y), expected)
        assert_same(fit_many(X, y, by=keys)[9], fit(X[9::10], y[9::10]))


def test_several_callers_at_once(cores):
    cores(2)
    with ThreadPoolExecutor(4) as pool:
        slopes = list(pool.map(lambda k: fit(X, 2.0**k * Y).slope, range(8)))
    assert slopes == [2.0**k * fit(X, Y).slope for k in range(8)]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_after_fork(cores):
    cores(2)
    expected = statistics(fit(X, Y))
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=lambda: sender.send(statistics(fit(X, Y))), daemon=True)
    child.start()
    assert receiver.poll(60) and receiver.recv() == expected
    child.join()


@pytest.mark.parametrize("kinds", ["dd", "ff", "fd"])
def test_large_input_is_not_copied(kinds):
    x, y = np.tile(X, 4).astype(kinds[0]), np.tile(Y, 4).astype(kinds[1])
    fit(x, y)
    tracemalloc.start()
    try:
        fit(x, y)
        assert tracemalloc.get_traced_memory()[1] < x.nbytes / 4
    finally:
        tracemalloc.stop()


def test_a_small_fit_starts_no_heavy_library():
    code = (
        "import sys, numeric; assert 'numpy' not in sys.modules;"
        "print(numeric.fit(range(4), [1, 3, 4, 8]).slope,"
        "{'numba', 'sympy', 'scipy', 'narwhals'} & set(sys.modules))"
    )
    assert printed(code) == "2.2 set()"


def test_a_kernel_compiles_with_nowhere_to_cache_it(monkeypatch):
    def double(value):
        return 2 * value

    monkeypatch.setattr(numba.core.caching.CacheImpl, "_locator_classes", [])
    with pytest.raises(RuntimeError, match="cannot cache"):
        numba.njit(cache=True)(double)
    assert compiling.Kernel(double)[("int64",)](21) == 42


@pytest.mark.parametrize(
    "x",
    [X, 1 - 2.0**-20 + 0 * X + (X > 0) * 2.0**-53, X**21, X * 1e300, 2**62 + np.arange(len(X))],
    ids=["plain", "full slices", "wide", "huge", "past 2^53"],
)
def test_numpy_adds_up_as_the_compiled_pass_does(x):
    sample = read_sample(x[:40_000], Y[:40_000])
    assert exact_sums(sample, compiled=False) == exact_sums(sample)
    with pytest.raises(DataError, match=r"y\[499\] is -inf"):
        Accumulator(compiled=False).add(x[:500], [*Y[:499], -np.inf])


def test_many_small_groups_start_numba():
    code = (
        "import sys, numeric.sums.exact; numeric.sums.exact._START_UP_ROWS = 100;"
        "rows = range(150); keys = [str(k % 50) for k in rows];"
        "numeric.GroupAccumulator(compiled=False).add(rows, rows, by=keys);"
        "print('numba' in sys.modules)"
    )
    assert printed(code) == "True"


def test_a_stream_can_do_without_numba():
    code = (
        "import sys, numeric; rows = range(10**6);"
        "print(numeric.Accumulator(compiled=False).add(rows, rows).fit().r, 'numba' in sys.modules)"
    )
    assert printed(code) == "1.0 False"
