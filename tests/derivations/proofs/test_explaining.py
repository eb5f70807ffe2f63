from dataclasses import replace

import pytest

from derivations import prove
from derivations.counterexamples import probe
from derivations.proofs.checking import unchecked_steps
from derivations.proofs.knowledge.known import Knowledge
from derivations.proofs.moves.operators import own_moves
from derivations.proofs.phrases import spoken
from derivations.proofs.steps import Chain, Reason, Step
from derivations.terms import Expectation, equal, i, total
from derivations.theory.model import sigma, simple, x


def proof_of(latex, **options):
    [proof] = prove(latex, **options).proofs
    return proof


def reasons(proof):
    return "; ".join(spoken(step.why) for step in proof.steps)


@pytest.mark.parametrize(
    ("latex", "reason"),
    [
        (r"\sum_i (x_i - c)^2 = SXX + n (\bar x - c)^2", "expanding the square"),
        (r"\sum_i (x_i + y_i - \bar x - \bar y)^2 = SXX + 2 SXY + SYY", "definitions of SXX, SXY"),
        (r"\hat\alpha - \alpha = \bar U - (\hat\beta - \beta) \bar x", "averaging"),
        (r"\hat\beta SXY / SYY = r_{xy}^2", "rewriting as a square"),
        (r"\sum_i (y_i - a - b x_i)^2 \ge SSE", "definition of S(a, b)"),
        (r"\sqrt{\sum_i (x_i + y_i)^2} \le \sqrt{\sum_i x_i^2} + \sqrt{\sum_i y_i^2}", "Schwarz"),
        (r"\frac{d}{dc} \sum_i \exp(c x_i) = \sum_i x_i \exp(c x_i)", "chain rule"),
        (r"\sum_i y_i e_i = SSE", "orthogonal to the fitted values"),
        (r"\sum_i \sum_j h_{ij} = n", "a sum of equal terms"),
        (r"\sum_i \sum_{j=1}^{i-1} x_i x_j = \frac{n^2 \bar x^2 - \sum_i x_i^2}{2}", "symmetry"),
        (r"\sum_{i=1}^{n-1} (y_{i+1} - y_i) = y_n - y_1", "shifting the index"),
        (r"\sum_{i=1}^n i = \frac{n (n + 1)}{2}", "sums of powers"),
        (r"r_{y \hat y} = |r_{xy}|", "rules of square roots"),
        (r"\frac{\partial \hat\beta}{\partial y_i} = (x_i - \bar x) / SXX", "differentiating"),
        (r"\log \prod_i \exp(x_i) = n \bar x", "definition of x̄"),
        (r"E[SXY] = \beta SXX", "linearity of E"),
        (r"Var(Y_n - Y_1) = 2 \sigma^2", "independence"),
        (r"Var(SXY) = \sigma^2 SXX", "variances of independent terms add"),
        (r"E[\bar U^3] = \frac{\sum_i E[U_i^3]}{n^3}", "unpaired error"),
        (r"2 SXY \le SXX + SYY", "a square is never negative"),
        (r"\left(\sum_i |x_i|\right)^2 \le n \sum_i x_i^2", "Cauchy-Schwarz"),
        (r"-1 \le r_{xy}", "lies between"),
        (r"e_i^2 \le SSE", "any one of them"),
        (r"|\bar x + \bar y| \le |\bar x| + |\bar y|", "triangle"),
        (r"|a - b| \le |a - c| + |c - b|", "triangle"),
        (r"Var(\hat\beta) > 0", "are positive"),
        (r"\bar y = \arg\min_c \sum_i (y_i - c)^2", "a square is never negative"),
        (
            r"(\hat\alpha, \hat\beta) = \arg\min_{a,b} \sum_i (y_i - a - b x_i)^2",
            "about its minimum",
        ),
    ],
)
def test_a_users_statement_gets_textbook_steps(latex, reason):
    proof = proof_of(latex)
    assert proof.is_explained and len(proof.steps) <= 12
    assert reason in reasons(proof)
    # The evaluator shares no logic with the kernel that checked the steps.
    for chain in proof.chains:
        assert all(probe(link, proof.model).holds for link in chain.links)


def test_the_decomposition_goes_as_a_reader_expects():
    told = reasons(proof_of("SST = SSR + SSE"))
    landmarks = ["adding and subtracting the fitted value", "expanding", "residuals add up to zero"]
    places = [told.index(landmark) for landmark in landmarks]
    assert places == sorted(places)


@pytest.mark.parametrize(
    ("latex", "name"),
    [
        (r"\beta = E[\hat\beta]", "slope_unbiased"),
        (r"\frac{d S}{d \alpha} = -\sum_i 2 (y_i - \alpha - \beta x_i)", "gradient"),
    ],
)
def test_a_theorem_in_other_words_is_not_proved_by_citing_it(latex, name):
    assert name not in [cited.name for cited in proof_of(latex).citations]


def test_an_assumption_is_named_where_it_is_used():
    assert "the assumption x̄ = 0" in reasons(proof_of(r"\hat\alpha = \bar y", assume=r"\bar x = 0"))


def test_a_special_case_of_a_theorem_cites_it():
    proof = proof_of(r"Var(\hat\alpha) = \sigma^2 / n", assume=r"\bar x = 0")
    assert [cited.name for cited in proof.citations] == ["intercept_variance"]


def test_the_sums_of_a_column_that_is_given_are_worked_out_first():
    proof = proof_of("R^2 = 1", assume="y_i = a + b x_i")
    assert proof.is_explained
    assert [chain.start for chain in proof.chains] == [simple.sxy, simple.syy, simple.r_squared]


def test_an_error_pairs_up_with_itself_written_out():
    known = Knowledge(simple.model, simple)
    error = simple.errors[i]
    [move] = own_moves(Expectation(total(x[i] * error.definition) * total(error)), known)[:1]
    assert prove(equal(move.result, sigma**2 * total(x[i]))).verdict == "proved"


def test_a_claim_that_needs_no_line_is_proved_without_one():
    proof = proof_of(r"Var(SXY) = \sigma^2 SXX")
    assert "slope_variance" not in [cited.name for cited in proof.citations]


@pytest.mark.parametrize(
    "wrong", [simple.sxy + 1, simple.slope * simple.sxx], ids=["false", "needs a new condition"]
)
def test_a_bad_step_is_caught(wrong):
    proof = proof_of(equal(simple.sxy, simple.sxy.definition))
    step = Step(wrong, (Reason("wishful thinking"),))
    assert unchecked_steps(proof) == []
    chains = (*proof.chains, Chain(simple.sxy, (step,)))
    assert unchecked_steps(replace(proof, chains=chains)) == [step]


def test_what_the_kernel_does_not_prove_gets_no_proof():
    assert prove("SST = SSR").proofs == (None,)


def test_a_step_that_the_search_did_not_find_says_so(monkeypatch):
    monkeypatch.setattr("derivations.proofs.search.equations.search", lambda *_, **__: None)
    proof = proof_of(r"SSE = SYY - \hat\beta SXY")
    assert not proof.is_explained
    assert reasons(proof) == "a longer calculation, which the kernel has checked"
