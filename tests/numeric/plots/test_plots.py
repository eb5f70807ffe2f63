import numpy as np
import pytest

from numeric import DataError, examples, fit, fit_many
from numeric.plots.figures import draw
from numeric.plots.sketch import Sketch, Y


@pytest.fixture
def unsaved(monkeypatch):
    """A path for figures whose parts are looked at, since saving takes most of the time."""
    monkeypatch.setattr("numeric.plots.figures.save", lambda figure, path: None)
    return "unsaved.png"


def texts(axes):
    return [text.get_text() for text in axes.texts]


def test_three_panels_show_the_line_and_flag_the_outlier(unsaved):
    line = fit("x", "y", data=examples.anscombe(3))
    panels = line.plot(unsaved).axes
    assert [texts(axes) for axes in panels] == [["row 3"]] * 3
    x, heights = panels[0].lines[0].get_data()
    assert heights == pytest.approx(line.intercept + line.slope * x)
    assert panels[1].collections[0].get_offsets()[:, 1].tolist() == pytest.approx(line.residuals)


def test_one_panel_for_each_group_even_one_with_no_line(unsaved):
    table = fit_many([1, 2, 3, 5, 5], [2, 4, 7, 1, 2], by=["a", "a", "a", "b", "b"])
    first, second = table.plot(unsaved).axes
    assert (first.get_title(), second.get_title()) == ("a", "b")
    assert "constant" in texts(second)[0]


def test_many_rows_are_counted_in_cells():
    from matplotlib.figure import Figure

    x, y = np.random.default_rng(0).normal(size=(2, 200_000))
    line = fit(x, y)
    sketch = Sketch(line)
    sketch.measure(line.rows())
    sketch.add(line.rows())
    expected = np.histogram2d(y, x, [sketch.edges(Y), sketch.edges(0)])[0]
    assert (sketch.counts(Y) == expected).all()
    normal, scores = sketch.quantiles()
    assert np.median(abs(normal - scores)) < 0.02
    figure = draw(Figure(), {None: sketch}, "all", 0.95)
    assert max(len(dots.get_offsets()) for axes in figure.axes for dots in axes.collections) < 5000


def test_names_stay_text_and_dates_are_dates(tmp_path):
    days = np.datetime64("2024-01-01") + np.arange(0, 300, 30)
    data = {"$\\broken{$": days, "身高\x1b[2J": np.arange(10) ** 0.9}
    fit(*data, data=data).plot(tmp_path / "fit.svg", kind="fit")
    picture = (tmp_path / "fit.svg").read_text("utf-8")
    assert all(text in picture for text in ("$\\broken{$", "\\x1b[2J", "<!-- 2024 -->"))


@pytest.mark.parametrize(("path", "kind"), [("fit.pgf", "all"), ("fit", "all"), ("fit.png", "pie")])
def test_a_bad_request_is_refused(path, kind):
    with pytest.raises(DataError, match=r"\.png|kind"):
        fit([1, 2, 3], [1, 2, 4]).plot(path, kind=kind)
