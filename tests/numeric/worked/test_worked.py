import numpy as np
import pytest

from derivations.kernel import prove
from derivations.terms import equal
from derivations.theory.catalogue import theorems
from derivations.theory.model import Regression, w
from numeric import examples, fit
from numeric.reports.blocks import Equation
from numeric.worked.steps import steps

MODELS = [(True, False), (True, True), (False, False), (False, True)]


def lines(line):
    return {step.title: step.text for step in line.explain().blocks if isinstance(step, Equation)}


@pytest.mark.parametrize(("intercept", "weighted"), MODELS)
def test_every_step_is_true_and_cites_a_theorem_of_its_model(intercept, weighted):
    model = Regression(intercept, w if weighted else None)
    for step in steps(model):
        if step.formula != step.quantity.definition:
            prove(equal(step.quantity, step.formula), model.model)
        if step.theorem:
            cited = theorems[step.theorem]
            assert not cited.slip
            assert cited.regression is None or cited.regression.has_intercept == intercept


@pytest.mark.parametrize(("intercept", "weighted"), MODELS)
def test_the_answers_are_those_of_the_fit(intercept, weighted):
    x, y = examples.anscombe(1).values()
    line = fit(x, -y, weights=1 / x if weighted else None, intercept=intercept)
    answers = {
        title: text.split(" = ")[-1].replace("−", "-") for title, text in lines(line).items()
    }
    expected = {
        "Slope": line.slope,
        "Sum of squared residuals": line.sse,
        "Root mean squared error": line.rmse,
        "Standard error of the slope": line.slope_se,
        "Adjusted for the degrees of freedom": line.adj_r_squared,
        "F statistic": line.f,
    }
    assert {title: float(answers[title]) for title in expected} == pytest.approx(expected, rel=1e-5)


def test_a_subtraction_is_shown_with_the_digits_that_it_needs():
    shown = lines(fit(1_800_000_000 + np.arange(4), [1, 3, 4, 8]))["Centred sum of squares of x"]
    assert shown.endswith("= 12960000021600000014 − 4·1800000001.5² = 5")


def test_an_undefined_step_says_so():
    assert "Correlation: undefined here" in lines(fit([1, 2, 4], [5, 5, 5]))


def test_jupyter_gets_typeset_formulas_and_escaped_names():
    data = {"<b>": [1, 2, 4], "$y$": [1, 3, 4]}
    line = fit(*data, data=data)
    solution, summary = line.explain()._repr_html_(), line._repr_html_()
    assert "<mfrac>" in solution
    assert "<code>" not in solution
    assert all("&lt;b&gt;" in page and "<b>" not in page for page in (solution, summary))
