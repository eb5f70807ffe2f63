"""Steps between numbers. A decimal stands for every number that rounds to it."""

from dataclasses import replace
from fractions import Fraction
from functools import reduce

import mpmath
from mpmath import iv

from derivations.counterexamples import probe
from derivations.decide import decide, proves
from derivations.documents.judging.steps import Outcome, Step, undecided
from derivations.documents.judging.trials import Trial
from derivations.documents.meaning.scope import Scope
from derivations.documents.outline.kinds import Kind
from derivations.latex.syntax import Node, walk
from derivations.terms import (
    Absolute,
    Exp,
    Log,
    Model,
    Negative,
    Plus,
    Point,
    Power,
    Quotient,
    Relation,
    Root,
    Term,
    Times,
    as_term,
)
from derivations.verdicts import Verdict

_FUNCTIONS = {Negative: lambda v: -v, Absolute: abs, Root: iv.sqrt, Log: iv.log, Exp: iv.exp}


def judge_arithmetic(step: Step, scope: Scope) -> Outcome:
    rounded = step.sign == "approx"
    trial = Trial(replace(step, sign="=") if rounded else step, scope)
    if trial.proof:
        return trial.proof[0].outcome(trial.proof[1])
    if trial.first is None:
        return undecided(trial.readings.problem)
    if any(isinstance(side, Point) for side in trial.first.relation.sides):
        return undecided("rounding is not followed through a list of numbers")
    slack = _slack(step)
    if (rounded or trial.first.relation.sign == "=") and (slack or rounded):
        for candidate in trial.candidates():
            if outcome := _within_rounding(
                candidate.relation.left, candidate.relation.right, slack
            ):
                return outcome
    parts = [part for side in step.sides for part in walk(side)]
    rough = rounded and not _is_far_off(step, trial.first.relation)
    if rough or any(part.text in ("%", "log") for part in parts):
        return undecided("the numbers differ, but a rough value, a unit or a base may explain it")
    if scope.fact(Kind.SPECIAL_DATA) or step.sentence.denial:
        return undecided("the numbers differ, but the text may not be asserting that they agree")
    if step.statement.unsure or step.statement.fragment:
        return undecided("it is not clear where the numbers start and end")
    return trial.refutation()


def _result(step: Step) -> Node | None:
    """The right side, without its sign."""
    return step.right.parts[0] if step.right and step.right.kind == "neg" else step.right


def _is_far_off(step: Step, claim: Relation) -> bool:
    """A decimal with several digits is no rough value, so it may not be out by a tenth."""
    result = _result(step)
    digits = result.text if result and result.kind == "number" else ""
    if "." not in digits or len(digits.replace(".", "").strip("0")) < 2:
        return False
    return proves(10 * abs(claim.left - claim.right) > abs(claim.right), Model()) is not None


def _slack(step: Step) -> dict[Term, Fraction]:
    """Half a unit in the last place of each decimal, and of a whole number that ends the step."""
    numbers = [part.text for side in step.sides for part in walk(side) if part.kind == "number"]
    found = {
        as_term(Fraction(digits)): Fraction(1, 2 * 10 ** len(digits.partition(".")[2]))
        for digits in numbers
        if "." in digits
    }
    result = _result(step)
    if result and _is_rounded_whole(result, bool(found) or step.sign == "approx"):
        found[as_term(int(result.text))] = Fraction(1, 2)
    return found


def _is_rounded_whole(node: Node, beside_decimals: bool) -> bool:
    return (
        node.kind == "number" and node.text.isdecimal() and (beside_decimals or int(node.text) > 9)
    )


def _within_rounding(left: Term, right: Term, slack: dict[Term, Fraction]) -> Outcome | None:
    """A proof that the sides differ by no more than their rounding allows."""
    if probe(Relation(left, "=", right), Model()) is None:
        return None
    try:
        gap = _interval(left, slack) - _interval(right, slack)
    except ValueError, ZeroDivisionError:
        return undecided("within its rounding, a side may be undefined")
    if 0 not in gap:
        return None
    if not mpmath.isfinite(width := mpmath.mpf(gap.delta.b)):
        return undecided("within its rounding, a side may be undefined")
    claim = abs(left - right) <= as_term(Fraction(mpmath.nstr(width * 1.05, 2, strip_zeros=False)))
    decision = proves(claim, Model()) or decide(claim, Model())
    if decision.verdict is not Verdict.PROVED:
        return undecided("the sides agree to within rounding, but that was not proved")
    return Outcome(Verdict.PROVED, "", decision, claim, provisos=("to within rounding",))


def _interval(term: Term, slack: dict[Term, Fraction]) -> iv.mpf:
    if term.is_Rational:
        half = slack.get(term, Fraction(0))
        return (
            iv.mpf(term.p) / term.q + iv.mpf([-half.numerator, half.numerator]) / half.denominator
        )
    parts = [_interval(part, slack) for part in term.args]
    match term:
        case Plus():
            return reduce(lambda a, b: a + b, parts)
        case Times():
            return reduce(lambda a, b: a * b, parts)
        case Quotient():
            return parts[0] / parts[1]
        case Power(_, exponent):
            return parts[0] ** (int(exponent) if exponent.is_Integer else parts[1])
    return _FUNCTIONS[type(term)](*parts) if parts else +iv.pi
