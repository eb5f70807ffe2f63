import subprocess
import sys

import pytest
import sympy

from derivations import InputError, prove


def test_a_chain_gets_the_worst_verdict_of_its_links():
    result = prove(r"R^2 = \frac{SSR}{SST} = r_{xy}")
    assert [decision.verdict for decision in result.decisions] == ["proved", "refuted"]
    assert result.verdict == "refuted"
    assert result.counterexample.left != result.counterexample.right
    assert [proof is None for proof in result.proofs] == [False, True]


def test_conditions_are_in_words():
    conditions = prove(r"adjR^2 \le 1").conditions
    assert set(conditions) == {"the xᵢ are not all equal", "the yᵢ are not all equal", "n > 2"}


def test_a_sympy_relation_may_come_with_assumptions():
    x, (i, n) = sympy.IndexedBase("x"), sympy.symbols("i n")
    relation = sympy.Eq(sympy.Sum(x[i] + 1, (i, 1, n)), n)
    assert prove(relation).verdict == "refuted"
    assert prove(relation, assume=r"\bar x = 0").verdict == "proved"


def test_a_sympy_symbol_keeps_its_declared_sign():
    real, positive = sympy.Symbol("a", real=True), sympy.Symbol("a", positive=True)
    assert [prove(a + 1 / a >= 2).verdict for a in (real, positive)] == ["refuted", "proved"]


def test_a_name_may_be_written_as_words():
    assert prove("Slope variance").theorem.name == "slope_variance"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: prove("slope_varaince"), "did you mean slope_variance"),
        (lambda: prove("SXX"), "sxx_raw_sums"),
        (lambda: prove("gradient", assume=["n > 5"]), "its own assumptions"),
        (lambda: prove("SST = SYY").render("pdf"), "unknown format 'pdf'"),
        (lambda: prove("SST = SSE").render("lean"), "the statement is refuted"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_a_refutation_shows_the_data_the_quantities_and_both_values():
    lines = [" ".join(line.split()) for line in str(prove("SST = SSR")).splitlines()]
    assert {"1 0 0 1/2", "2 1 2 1", "3 2 1 3/2"} <= set(lines)
    assert any("SXX = 2" in line for line in lines)
    assert "So the left side is 2 and the right side is 1/2." in lines


def test_a_refuted_moment_shows_the_distribution():
    assert "with equal probability" in " ".join(str(prove(r"E[SSE] = n \sigma^2")).split())


def test_a_notebook_typesets_a_result():
    result = prove("centre_of_gravity")
    assert "<math" in result._repr_html_() and "<html" not in result._repr_html_()
    assert r"\begin{aligned}" in result._repr_markdown_()


def test_a_verdict_alone_does_not_load_the_search_for_steps():
    code = (
        "import sys, derivations; derivations.prove('SST = SSR + SSE').verdict;"
        "sys.exit('derivations.proofs.explaining' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
