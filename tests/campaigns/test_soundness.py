"""A quick slice of the campaign, and proof that the campaign can see a fault."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from derivations import kernel
from derivations.terms import Model, Root, equal
from tests.campaigns.claims import Case, doubtful_case, true_case
from tests.campaigns.soundness import FAULTS, Outcome, describe, judge, numbered, reduced
from tests.campaigns.terms import a, b

randoms = st.randoms(use_true_random=False)


def sound_outcome(case):
    outcome, detail = judge(case)
    assert outcome not in FAULTS, f"{outcome}\n{describe(case)}\n{detail}"
    return outcome


def test_first_claims_of_the_campaign():
    counts = Counter(sound_outcome(numbered(number)) for number in range(50))
    assert counts[Outcome.PROVED] >= 15
    assert counts[Outcome.REFUTED] >= 8


@settings(max_examples=15)
@given(randoms.map(true_case))
def test_true_claims_are_never_refuted(case):
    sound_outcome(case)


@settings(max_examples=15)
@given(randoms.map(doubtful_case))
def test_slightly_broken_claims_are_never_both_proved_and_refuted(case):
    sound_outcome(case)


@pytest.mark.parametrize(
    ("claim", "fault"),
    [(equal(Root(a**2), a), Outcome.UNSOUND), (equal(a / a, 1), Outcome.UNDEFINED)],
)
def test_a_kernel_that_proves_anything_is_caught(monkeypatch, claim, fault):
    monkeypatch.setattr(kernel, "prove", lambda claim, model: kernel.Proved(claim, model, ()))
    buried = Case(equal(claim.left * (b**2 + 1), claim.right * (b**2 + 1)), Model(), true=False)
    assert judge(buried)[0] == fault
    assert "b" not in describe(reduced(buried, fault))
