import pytest

from derivations.latex.layout import Chain, lay_out
from derivations.latex.symbols import powered, symbol_of
from derivations.latex.syntax import Unreadable


def side(latex):
    (chain,) = lay_out(latex)
    return chain.sides[0]


def chains(latex):
    found = [item for item in lay_out(latex) if isinstance(item, Chain) and item.signs]
    return [[str(side.node).replace(" ", "") for side in chain.sides] for chain in found]


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        (r"\frac12", r"\frac{1}{2}"),
        (r"{a \over b}", r"\dfrac ab"),
        (r"\Bigl( a \,+\, b \Bigr)", "(a+b)"),
        (r"x^2_i", "x_i^2"),
        (r"\operatorname{var}", r"\mathrm{Var}"),
        (r"{\rm SSE}", "SSE"),
        (r"nSSE", "n SSE"),
        (r"\textcolor{red}{a + b} \label{eq:1}", "a + b"),
        (r"\sum\limits_{i=1}^{n} x_i", r"\sum_{i=1}^n x_i"),
        (r"||a| - |b||", r"\left| \lvert a \rvert - \lvert b \rvert \right|"),
        (r"E[a|b]", r"\mathbb{E}[a \mid b]"),
        ("β̂₁ − ȳ²", r"\hat{\beta}_1 - \bar y^2"),
        (r"\frac{12,500}{1{,}000}", r"\frac{12500}{1000}"),
        (r"\arg\min_b", r"\underset{b}{\operatorname{arg\,min}}"),
    ],
)
def test_spellings_have_one_syntax(written, plain):
    assert side(written).node == side(plain).node is not None


@pytest.mark.parametrize(
    "latex", [r"\hat{\beta_1}", r"\widehat\beta_1", r"{\hat{\beta}}_{1}", r"\hat\beta_{1}"]
)
def test_nesting_does_not_change_a_symbol(latex):
    assert str(symbol_of(side(latex).node)) == r"\hat{\beta}_{1}"


def test_a_bar_over_a_square_is_not_the_square_of_a_bar():
    assert powered(side(r"\bar{x}^2").node)
    assert powered(side(r"\overline{x^2}").node) is None


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"a &= b \\ &= c", [["a", "b", "c"]]),
        (r"a &= b = \\ &= c", [["a", "b", "c"]]),
        (r"a &= b + \\ &+ c", [["a", "b+c"]]),
        (r"a &= b \\ &\quad - c", [["a", "b-c"]]),
        (r"a &= b \\ -c &= d", [["a", "b"], ["-c", "d"]]),
        (r"a &= b & c &= d", [["a", "b"], ["c", "d"]]),
        (r"a = b, \; c = d \qquad (3)", [["a", "b"], ["c", "d"]]),
        (r"a = b \Rightarrow c < d \text{ and } e = f", [["a", "b"], ["c", "d"], ["e", "f"]]),
        (r"a &= b && \text{as } p = q \text{, shown} \\ &= c", [["a", "b", "c"], ["p", "q"]]),
        (r"a &= b \\ &\quad - c && p = q \\ &= d", [["a", "b-c", "d"], ["p", "q"]]),
        (r"\boxed{a \overset{(2)}{=} b}", [["a", "b"]]),
        (r"a = b + \underbrace{c}_{=0}", [["a", "b+c"], ["c", "0"]]),
        (r"\begin{cases} a = b \\ c = d \end{cases}", [["a", "b"], ["c", "d"]]),
        (r"P(X = x)", []),
    ],
)
def test_layout(latex, expected):
    assert chains(latex) == expected


@pytest.mark.parametrize(
    ("latex", "reason"),
    [
        (r"\int x", r"\int is outside"),
        (r"\begin{pmatrix} 1 & 2 \end{pmatrix}", "matrix algebra"),
        ("a + b)", "cannot be read"),
        ("(" * 100 + "a" + ")" * 100, "nested deeper"),
        ("a + " * 1500 + "a", "limit of 2000"),
        ("9" * 50, "limit of 40 digits"),
    ],
)
def test_a_side_that_cannot_be_read_says_why(latex, reason):
    assert side(latex).node is None
    assert reason in side(latex).problem


@pytest.mark.parametrize("latex", ["{" * 5000 + "}" * 5000, "a" * 30_000])
def test_a_formula_past_a_limit_is_refused(latex):
    with pytest.raises(Unreadable, match="limit"):
        lay_out(latex)
