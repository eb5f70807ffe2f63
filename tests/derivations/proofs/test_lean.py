import re
import shutil
from dataclasses import replace

import pytest
from sympy import pi

from derivations.documents.statements import read_statement
from derivations.proofs.lean import NotExportable, export
from derivations.proofs.lean.names import Names
from derivations.terms import (
    Covariance,
    Delta,
    Expectation,
    Index,
    Model,
    Named,
    Plus,
    Total,
    Variable,
    Variance,
    data,
    equal,
    i,
    j,
    n,
    total,
)
from derivations.theory.catalogue import theorems
from derivations.theory.model import sigma, simple, x, y
from tests.campaigns.lean import complaints

needs_lean = pytest.mark.skipif(not shutil.which("lean"), reason="lean is not on PATH")
END_OF_PRELUDE = "/-! ## Identities of polynomials -/"


def exported(latex, *assumptions):
    links = read_statement(latex, assume=assumptions)
    return export([link.claim for link in links], links[0].model)


def statement_in(source):
    """The first theorem's statement, without its proof."""
    return source.partition("## The theorems -/")[2].partition(" := by\n")[0]


def merged(sources):
    """Several files as one, so that Lean reads the prelude only once."""
    preludes, bodies = zip(*(source.split(END_OF_PRELUDE) for source in sources), strict=True)
    parts = (f"namespace File{k}\n{body}\nend File{k}\n" for k, body in enumerate(bodies))
    return max(preludes, key=len) + "".join(parts)


def with_hostile_names():
    labels = ["fun", "K", "E", "sum", "hE", "rfl", "to", "sorry", '-/ #eval "x" /-', "«\n", "ω", ""]
    scalar = Plus(*map(Variable, labels), Variable("x"), Variable("h₁"), Variable(r"\lambda"))
    column, index = data("x"), Index("n")
    whole = Named("theorem", total(column[index] * scalar, index))
    other = Named("theorem", total(column[i]))
    return export([equal(whole, scalar * other)], Model(), name="end Olsproof axiom")


def one_statement_for_each_kind_of_rule():
    z, apart = data("z"), Total(Covariance(data("z")[i], data("z")[j]), j, 1, i - 1)
    return [
        exported(r"\sum_{i<j} (x_i - x_j)^2 = n (n - 1) s_x^2"),
        exported(r"\sum_{i=2}^n (x_i - x_{i-1}) + \sum_{i=1}^n 2i = x_n - x_1 + n(n+1)"),
        exported(r"\sum_i \frac{w_i x_i + 1}{w_i} = n \bar{x} + \sum_i \frac{1}{w_i}"),
        exported(r"SXX = 1", r"\sum_i x_i = 0", r"\sum_i x_i^2 = 1"),
        exported(r"2 \bar{x} = x_1 + x_n", "x_i = i"),
        exported(r"E[\hat\beta] = \beta"),
        export([equal(Covariance(y[i], y[j]), sigma**2 * Delta(i, j))], simple.model),
        export([equal(Variance(simple.y_mean), sigma**2 / n)], simple.model),
        export(
            [equal(Variance(total(z[i])), total(Variance(z[i]) + 2 * apart))],
            Model(dependent=(z[i],)),
        ),
        with_hostile_names(),
    ]


def a_statement_and_its_alterations():
    source = exported(r"\sum_i \frac{(x_i - \bar{x})^2}{SXX} = 1")
    edits = [
        ("/ SXX = 1 := by", "/ SXX = 2 := by"),
        ("(x_bar_def : x_bar = 1 /", "(x_bar_def : x_bar = 2 /"),
        ("(SXX_ne : SXX ≠ 0)", "(SXX_ne : SXX ≠ 1)"),
        ("column [0, 1, 2]", "column [1, 1, 1]"),
    ]
    assert all(source.count(old) == 1 for old, _ in edits)
    return source, [source.replace(*edit) for edit in edits]


@needs_lean
def test_lean_accepts_every_export_and_rejects_each_alteration():
    original, altered = a_statement_and_its_alterations()
    sound = [*one_statement_for_each_kind_of_rule(), original]
    whole = merged(sound + altered) + "#print axioms File5.claim\n"
    said = complaints(whole)

    def files_with(kind):
        lines = map(int, re.findall(rf":(\d+):\d+: {kind}", said))
        return {"\n".join(whole.split("\n")[:line]).count("namespace File") - 1 for line in lines}

    assert files_with("error") == files_with("") == {*range(len(sound), len(sound + altered))}
    standard = "[propext, Classical.choice, Quot.sound]"
    assert f"'Olsproof.File5.claim' depends on axioms: {standard}" in " ".join(said.split())


def test_the_theorem_is_the_statement_with_its_definitions_and_conditions():
    statement = statement_in(exported(r"R^2 = r_{xy}^2"))
    assert statement.endswith(": R_sq = r_xy_sq")
    assert "(SXX_def : SXX = ∑ i from 1 to n, (x i - x_bar) ^ 2)" in statement
    assert "(e_def : ∀ i, e i = y i - y_hat i)" in statement
    assert re.findall(r"\w+ ≠ 0", statement) == ["SXX ≠ 0", "SST ≠ 0", "SYY ≠ 0"]


def test_a_denominator_that_cancels_is_still_a_condition():
    assert "∀ i : Int, 1 ≤ i ∧ i ≤ n → x i ≠ 0" in statement_in(exported(r"\sum_i x_i / x_i = n"))


def test_only_the_moments_that_are_needed_are_assumed():
    mean = statement_in(exported(r"E[\hat\alpha] = \alpha"))
    variance = statement_in(exported(r"Var(\hat\beta) = \sigma^2 / SXX"))
    assert "E (y i) = α + β * x i" in mean
    assert "Var E" not in mean
    assert "Var E (y i) = σ ^ 2" in variance
    assert "i ≠ j → Cov E (y i) (y j) = 0" in variance


def test_a_chain_gets_a_theorem_and_an_example_for_each_link():
    source = exported(r"SSR = \hat\beta \cdot SXY = SST - SSE")
    assert re.findall(r"^example := (\w+)", source, re.MULTILINE) == ["claim_1", "claim_2"]


@pytest.mark.parametrize(
    "name",
    [
        "sst_decomposition",
        "hat_matrix",
        "intercept_variance",
        "residual_variance",
        "sigma_squared_unbiased",
        "bessel_correction",
        "origin_slope_variance",
        "weighted_slope_variance",
    ],
)
def test_theorems_are_exported_under_their_names_with_no_way_round_the_kernel(name):
    source = export(theorems[name].claims, theorems[name].model, name)
    assert f"\ntheorem {name}" in source
    assert not re.search("sorry|axiom|native_decide", source)


def test_names_are_distinct_identifiers():
    names = Names()
    labels = [r"\hat{\beta}_1", "β_hat_1", "if", r"\Sigma", r"\mathrm{se}(\bar x)", "1", "\x1b[2J"]
    expected = ["β_hat_1", "β_hat_1'", "if'", "Sigma", "se_x_bar", "v_1", "v_2J"]
    assert [names.fresh(label) for label in labels] == expected
    assert not re.search("sorry|axiom|#eval", with_hostile_names())


@pytest.mark.parametrize(
    ("latex", "reason"),
    [
        (r"R^2 \le 1", "inequality"),
        (r"\hat\beta = r_{xy} s_y / s_x", "root that is not squared"),
        (r"\sum_i |e_i| = \sum_i |-e_i|", "absolute value"),
        (r"\log(SST) = \log(SYY)", "logarithm"),
        (r"\frac{\partial}{\partial \alpha} S(\alpha, \beta) = -2 \sum_i U_i", "derivative"),
        (r"E[R^2] = E[SSR / SST]", "denominator inside E"),
        (r"E[\bar{U}^3] = \sum_i E[U_i^3] / n^3", "moments above the second"),
        (r"SST = SSR - SSE", "is false"),
    ],
)
def test_refusals_name_their_reason(latex, reason):
    with pytest.raises(NotExportable, match=reason):
        exported(latex)


@pytest.mark.parametrize(
    ("claim", "model", "reason"),
    [
        (equal(pi, pi), Model(), "constant π"),
        (equal(1 / total(x[i] - simple.x_mean), 1), Model(), "always 0"),
        (equal(x[1], x[1]), Model().assuming(equal(x[1] ** 2, 2)), "no small rational data"),
        (equal(x[1], 1), Model().assuming(equal(x[1], 1), equal(x[1], 2)), "no small rational"),
        (equal(x[1] ** 1000, 0), Model(), "limit of 64"),
        (equal(total(simple.residuals[i] ** 40), 0), Model(), "terms in an expansion"),
        (equal(Expectation(y[1]), Expectation(y[1])), replace(simple.model, least_n=99), "rows"),
    ],
)
def test_what_is_vacuous_or_too_large_is_refused(claim, model, reason):
    with pytest.raises(NotExportable, match=reason):
        export([claim], model)
