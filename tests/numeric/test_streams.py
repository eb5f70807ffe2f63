"""Accumulators, and Dask on top of them."""

import pickle

import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster
from hypothesis import given, settings
from hypothesis import strategies as st

from numeric import Accumulator, DataError, fit, fit_many
from tests.numeric.exact_fit import assert_same, noisy_line

X, Y = noisy_line(500)
W = np.linspace(0.5, 2, 500)


@settings(max_examples=25)
@given(st.lists(st.integers(0, 500), max_size=5), st.sampled_from([None, W]), st.booleans())
def test_any_split_gives_the_same_bits(cuts, w, intercept):
    total = Accumulator(intercept=intercept)
    for rows in reversed(np.split(np.arange(500), sorted(cuts))):
        part = Accumulator(intercept=intercept)
        part.add(X[rows], Y[rows], weights=None if w is None else w[rows])
        total.merge(pickle.loads(pickle.dumps(part)))
    assert_same(total.fit(), fit(X, Y, weights=w, intercept=intercept))
    assert total.fit().log_weights == pytest.approx(0 if w is None else np.log(w).sum())


def test_chunks_that_cancel_exactly():
    assert Accumulator().add(X, Y).add(X, -Y).fit().slope == 0


def test_a_refused_chunk_changes_nothing():
    stream = Accumulator().add(X, Y)
    with pytest.raises(DataError, match=r"x\[501\] is missing"):
        stream.add([1, None], [1, 2])
    with pytest.raises(DataError, match="some chunks have weights"):
        stream.add([1], [1], weights=[2])
    with pytest.raises(DataError, match=r"numbers in one chunk and days \(dates\) in another"):
        stream.add(np.array([1], "M8[D]"), [1])
    with pytest.raises(DataError, match="with an intercept"):
        stream.merge(Accumulator(intercept=False))
    assert_same(stream.fit(), fit(X, Y))


def test_a_stream_counts_what_it_drops_and_has_no_rows():
    stream = Accumulator(missing="drop").add([None], [1])
    with pytest.raises(DataError, match="at least 2 points"):
        stream.fit()
    line = stream.add([1, 2, 3], [2, 4, None]).fit()
    assert (line.n, line.dropped, line.slope) == (2, 2, 2)
    with pytest.raises(DataError, match="streamed"):
        line.rows()


FRAME = pd.DataFrame({"t": X, "v": Y, "w": W, "k": np.arange(500) % 3})


def test_dask_on_a_cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "protocol": "tcp"}
    frame = dd.from_pandas(FRAME, npartitions=20)
    with LocalCluster(n_workers=2, processes=False, **options) as cluster, Client(cluster):
        assert_same(fit(da.from_array(X, 70), da.from_array(Y, 110)), fit(X, Y))
        assert_same(fit("t", "v", data=frame, weights="w"), fit(X, Y, weights=W))
        assert_same(fit_many("t", "v", by="k", data=frame)[1], fit(X[1::3], Y[1::3]))


def test_dask_series_and_arrays_of_unknown_length():
    frame, x, y = dd.from_pandas(FRAME, npartitions=3), da.from_array(X, 99), da.from_array(Y, 99)
    assert_same(fit(frame.t, frame.v), fit(X, Y))
    assert fit(frame.t, frame.v).x_name == "t"
    assert_same(fit(x[x > 0], y[x > 0]), fit(X[X > 0], Y[X > 0]))
    assert_same(fit(X, y), fit(X, Y))


def test_dask_errors_name_the_place():
    y = np.where(np.arange(500) == 321, np.nan, Y)
    with pytest.raises(DataError, match=r"y\[321\] is missing"):
        fit(da.from_array(X, 100), da.from_array(y, 100))
    frame = dd.from_pandas(FRAME.assign(v=y), npartitions=5)
    with pytest.raises(DataError, match=r"in partition 3, v\[21\] is missing"):
        fit("t", "v", data=frame)
    assert fit("t", "v", data=frame, missing="drop").dropped == 1
    with pytest.raises(DataError, match="partitioned differently"):
        fit(frame.t, frame.v.repartition(npartitions=2))
    with pytest.raises(DataError, match="x has 500 values but y has 499"):
        fit(da.from_array(X), da.from_array(Y[1:]))
