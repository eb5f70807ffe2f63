import pytest

from derivations import kernel
from derivations.terms import Root, i, n, total
from derivations.theory.model import simple, x
from tests.derivations.kernel.cases import a, b, usual


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (simple.sse, (simple.sxx * simple.syy - simple.sxy**2) / simple.sxx),
        (total(x[i] ** 2), simple.sxx + n * simple.x_mean**2),
        (Root(4 * simple.sxx) / n, 2 * Root(simple.sxx) / n),
        (1 / x[i] + 1 / x[i], 2 / x[i]),
        (Root(a**2 * b), Root(a**2 * b)),  # b may be negative where a is 0
    ],
)
def test_express_uses_the_given_quantities(term, expected):
    assert kernel.express(term, simple.summaries, usual) == expected


def test_express_refuses_when_the_quantities_are_not_enough():
    with pytest.raises(kernel.Unproved, match="given quantities"):
        kernel.express(total(x[i] ** 3), simple.summaries, usual)
