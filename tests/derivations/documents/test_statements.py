import pytest

from derivations.documents.statements import read_statement, statement_hints
from derivations.errors import InputError
from derivations.theory.model import simple


def verdicts(latex, **options):
    return " ".join(link.verdict for link in read_statement(latex, **options))


# Each line is a true statement and its false neighbour.
PAIRS = r"""
S_{xy} = \sum x_i y_i - n \bar x \bar y | S_{xy} = (\sum x_i y_i) - \bar x \bar y
\overline{x^2} - \bar x^2 = SXX/n | \overline{x^2} - \bar x^2 = s_x^2
\sum_{i<j} (y_i - y_j)^2 = n SST | \sum_{i \ne j} (y_i - y_j)^2 = n SST
\sum_{m=1}^n x_m = x_1 + \dots + x_n | \sum_{m=2}^n x_m = x_1 + \dots + x_n
x^T y = SXY + n \bar x \bar y | x^T y = SXY
\|y - \hat y\|^2 = RSS | \|y - \hat y\|^2 = ESS
E(\hat\beta - \beta)^2 = \sigma^2 / SXX | E[\hat\beta]^2 = \sigma^2 / SXX
Var(Y_0 - \hat y_0) = \sigma^2 + Var(\hat y_0) | Var(Y_0 - \hat y_0) = Var(\hat y_0)
\partial S(\alpha, \beta) / \partial \alpha = -2 \sum U_i | \partial S / \partial \alpha = \sum U_i
\hat\alpha, \hat\beta = \arg\min S(\alpha, \beta) | \hat\beta, \hat\alpha = \arg\min S(\alpha,\beta)
Var(aX + Y - Y) = a^2 Var(X) | Var(X + Y) = Var(X) + Var(Y)
Cov(U_i, U_j) = 0 \text{ for } i \ne j | Cov(U_i, U_j) = 0
Cov(U_i, U_j) = \sigma^2 \delta_{ij} | Cov(e_i, e_j) = \sigma^2 \delta_{ij}
MSE = \hat\sigma^2 | \hat\sigma^2 = SSE / n
\sum w_i (x_i - \bar x_w) = 0 | \sum (x_i - \bar x_w) = 0
""".strip().split("\n")


@pytest.mark.parametrize("pair", PAIRS)
def test_a_statement_and_its_false_neighbour(pair):
    assert [verdicts(latex) for latex in pair.split(" | ")] == ["proved", "refuted"]


def test_terms_are_the_theorys_own():
    (link,) = read_statement(r"$\hat\beta = SXY / SXX$")
    assert (link.claim.left, link.claim.right) == (simple.slope, simple.sxy / simple.sxx)


@pytest.mark.parametrize(
    ("latex", "assumption"),
    [
        (r"\hat\alpha = \bar y", r"\bar x = 0"),
        (r"\hat\alpha = \bar y", "centred x"),
        (r"E[U_i^4] = 3\sigma^4", "normal errors"),
        (r"E[U_i^3] = 0", r"U_i \sim N(0, \sigma^2)"),
        (r"\hat\beta \sum x_i^2 = \sum x_i y_i", "no intercept"),
        (r"\hat\beta \sum x_i^2 = \sum x_i y_i", r"Y_i = \beta x_i + U_i"),
        (r"\sum w_i e_i = 0", "weighted least squares"),
        (r"Var(Y_i) = \sigma_i^2", "unequal variances"),
        (r"E[XY] = E[X] E[Y]", "X and Y are independent"),
    ],
)
def test_an_assumption_makes_it_provable(latex, assumption):
    assert verdicts(latex) != "proved"
    assert verdicts(latex, assume=[assumption]) == "proved"


def test_definitions():
    claim = r"\sum k_i x_i = 1"
    assert verdicts(claim) == "undecided"
    assert verdicts(claim, define=[r"k_i = (x_i - \bar x) / SXX"]) == "proved"
    assert verdicts(claim, define=[r"k_i = x_i / SXX"]) == "refuted"


@pytest.mark.parametrize(
    ("latex", "options", "message"),
    [
        ("SSE", {}, "no relation sign"),
        (r"SSE \approx SST", {}, "not a chain"),
        (r"(X^T X)^{-1} = A", {}, "matrix algebra"),
        (r"\log " * 500 + "x_i = 1", {}, "nested deeper"),
        (r"\sum_i " * 20 + "x_i = 1", {}, "nested deeper"),
        ("n = n", {"assume": ["fair weather"]}, "cannot assume"),
        ("n = n", {"define": ["a + b = c"]}, "cannot define"),
    ],
)
def test_bad_input(latex, options, message):
    with pytest.raises(InputError, match=message):
        read_statement(latex, **options)


@pytest.mark.parametrize(
    ("latex", "hint"),
    [
        (r"\hat\alpha = \bar y + \hat\beta \bar x", r"\bar{y} - \hat{\beta} \bar{x}"),
        (r"SSR = \hat\beta SXX", r"\hat{\beta}^{2} in place of \hat{\beta}"),
        (r"s_x^2 = SXX / n", "(n - 1) in place of n"),
        (r"SSE \ge SST", "the inequality reversed"),
        (r"Cov(\hat\alpha, \hat\beta) = 0", "if the mean of x is 0"),
        (r"Var(SSE) = 2 (n - 2) \sigma^4", "if the errors are normal"),
    ],
)
def test_hints(latex, hint):
    assert hint in statement_hints(latex)[0]


def test_rows_that_are_assumed_to_lie_on_a_line():
    links = read_statement(r"\bar y = a + b \bar x = a", assume=["y_i = a + b x_i"])
    assert [link.verdict for link in links] == ["proved", "refuted"]


def test_plain_algebra_keeps_its_letters():
    (link,) = read_statement("(x - y)^2 = x^2 - y^2")
    assert set(link.counterexample.variables) == {"x", "y"}


@pytest.mark.parametrize(
    "latex",
    [
        r"\sum (a_i - \bar a) b_i = \sum a_i b_i - n \bar a \bar b",
        r"\frac{\partial \ell}{\partial \sigma^2} = -\frac{n}{2 \sigma^2} + \frac{S}{2 \sigma^4}",
    ],
)
def test_a_symbol_takes_its_meaning_from_the_rest_of_the_statement(latex):
    assert [link.verdict for link in read_statement(latex)] == ["proved"]


def test_an_odd_root_keeps_its_sign():
    links = read_statement(r"a = \sqrt[3]{a^3} = |a|")
    assert [link.verdict for link in links] == ["proved", "refuted"]
