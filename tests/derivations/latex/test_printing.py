import pytest
from sympy import Rational

from derivations.documents.statements import read_statement
from derivations.latex.mathml import to_mathml
from derivations.latex.plain import to_text
from derivations.latex.printing import to_latex
from derivations.terms import (
    Datum,
    Negative,
    Plus,
    Power,
    Times,
    Total,
    Variable,
    equal,
    i,
    j,
    n,
    total,
)
from derivations.theory.catalogue import theorems
from derivations.theory.model import simple, x, y

a, b, c = map(Variable, "abc")


@pytest.mark.parametrize(
    ("term", "latex", "text"),
    [
        (a - (b - c), "a - (b - c)", "a − (b − c)"),
        (a - Negative(b), "a - (-b)", "a − (−b)"),
        (Plus(a, Rational(-1, 2)), r"a - \frac{1}{2}", "a − 1/2"),
        (Times(a, Negative(b)), "a (-b)", "a (−b)"),
        (Times(2, 3), r"2 \cdot 3", "2·3"),
        (Times(2, Rational(1, 2)), r"2 \cdot \frac{1}{2}", "2 (1/2)"),
        (a / (b * c), r"\frac{a}{b c}", "a / (b c)"),
        (a / b * c, r"\frac{a}{b} c", "(a/b) c"),
        (Power(-2, 2), "(-2)^2", "(−2)²"),
        (simple.r_squared**2, "(R^2)^2", "(R²)²"),
        (total(x[i] + 1), r"\sum_{i=1}^{n} (x_i + 1)", "Σᵢ (xᵢ + 1)"),
        (total(x[i]) * a, r"\left(\sum_{i=1}^{n} x_i\right) a", "(Σᵢ xᵢ) a"),
        (total(x[i]) ** 2, r"\left(\sum_{i=1}^{n} x_i\right)^2", "(Σᵢ xᵢ)²"),
        (total(x[i]) - x[i], r"\sum_{j=1}^{n} x_j - x_i", "Σⱼ xⱼ − xᵢ"),
        (Total(y[j], j, 2, n - 1), r"\sum_{j=2}^{n - 1} y_j", "Σ[j = 2..n − 1] yⱼ"),
        (simple.hat(1, n - 1), "h_{1, n - 1}", "h_(1, n−1)"),
    ],
)
def test_brackets_keep_the_meaning(term, latex, text):
    assert (to_latex(term), to_text(term)) == (latex, text)


def test_an_authors_symbols_replace_the_theorys():
    names = {"x": "t", r"\beta": r"\theta_1"}
    term = Variable(r"\beta") * x[i]
    assert (to_latex(term, names), to_text(term, names)) == (r"\theta_1 t_i", "θ₁ tᵢ")


@pytest.mark.parametrize(
    "name",
    ["slope_raw_sums", "lagrange_identity", "gradient", "unique_minimum", "intercept_variance"],
)
def test_what_is_printed_reads_back(name):
    for claim in theorems[name].claims:
        [decision] = read_statement(to_latex(claim))
        assert decision.verdict == "proved"


@pytest.mark.parametrize("name", [r"\input{secret}", "a}$b", "50%", "^^41", "a#", "ß&"])
def test_a_name_stays_text_in_latex(name):
    latex = to_latex(equal(Variable(name), Datum(name, i)))
    assert latex.count(r"\text{") == 2
    assert name not in latex.replace(r"\%", "").replace(r"\#", "")


def test_a_name_cannot_drive_the_terminal():
    assert to_text(Variable("a\x1b[2J")) == "a[2J"


@pytest.mark.parametrize(
    "latex",
    [r"\text{<script>x</script>}", r"\href{javascript:x}{y}", r"\style{a:b}{c}", r"\frac{<b>"],
)
def test_mathml_holds_no_markup_of_the_users(latex):
    markup = to_mathml(latex)
    assert not any(part in markup for part in ("<script", "href=", " style=", "<b>"))
