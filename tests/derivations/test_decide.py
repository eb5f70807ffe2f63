from derivations.decide import decide
from derivations.terms import Root, Total, Variable, equal, i, n
from derivations.theory.model import simple

a = Variable("a")


def test_nothing_is_proved_where_nothing_is_defined():
    never = Root(a - 1) + Root(-a)
    assert decide(equal(never, never), simple.model).verdict == "undecided"


def test_a_condition_that_the_claim_does_not_need_hides_no_counterexample():
    assert decide(equal(abs(a) ** n, a**n), simple.model).verdict == "refuted"
    assert decide(equal(Total(a, i, 5, n), (n - 4) * a), simple.model).verdict == "refuted"
    assert decide(equal(a ** (2 * n), (a**n) ** 2), simple.model).verdict == "proved"
