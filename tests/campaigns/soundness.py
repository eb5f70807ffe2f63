"""Set the kernel and the evaluator against each other on generated claims.

    python -m tests.campaigns.soundness --claims 100000

Claim number k is always the same claim. Each fault is printed in a reduced form, and the exit
status is 1 if there is any.
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from enum import StrEnum
from random import Random

from derivations import kernel
from derivations.counterexamples import find_counterexample, probe
from derivations.counterexamples.limits import ImpossibleLaw, Undefined, Unsure, Work
from derivations.counterexamples.problem import Problem
from derivations.counterexamples.sizes import admits
from derivations.counterexamples.trials import attempt
from derivations.decide import proves
from derivations.latex.plain import to_text
from derivations.terms import (
    Named,
    Varies,
    as_term,
    free_indices,
    i,
    n,
    substitute,
    symbols_of,
    total,
)
from tests.campaigns.claims import Case, places, random_case, replaced
from tests.campaigns.terms import a

STEPS = 40_000


class Outcome(StrEnum):
    PROVED = "proved, and borne out"
    UNTESTED = "proved by the kernel, with no data to try it on"
    NARROWED = "proved by the kernel on too narrow conditions, and then set aside"
    REFUTED = "not proved, and false on the trial data"
    MISSED = "true, but not proved"
    UNDECIDED = "not proved, and not searched further"
    UNSOUND = "FAULT: proved, but false on data that meet its conditions"
    UNDEFINED = "FAULT: proved, but undefined on data that meet its conditions"
    OVERSTATED = "FAULT: given the verdict proved, but false where both sides are defined"
    FALSE_ALARM = "FAULT: true, but refuted"
    CRASH = "FAULT: an unexpected exception"


FAULTS = {outcome for outcome in Outcome if outcome.startswith("FAULT")}


def judge(case: Case) -> tuple[Outcome, str]:
    """The outcome, with its witness or reason."""
    try:
        return _judge(case)
    except Exception as error:
        return Outcome.CRASH, repr(error)


def _judge(case):
    claim, model = case.claim, case.model
    try:
        proof, reason = kernel.prove(claim, model), ""
    except kernel.Unproved as failure:
        proof, reason = None, str(failure)
    witness = example = probe(claim, model)
    # A counterexample is a fault only if the claim is proved or known to be true.
    if (proof or case.true) and (not example or example.holds):
        witness = find_counterexample(claim, model, steps=STEPS)
    witness = witness if witness and not witness.holds else None
    shown = f"{witness} {witness.distributions or ''}" if witness else ""
    if witness and case.true:
        return Outcome.FALSE_ALARM, shown
    if proof is None:
        if witness:
            return Outcome.REFUTED, shown
        return Outcome.MISSED if case.true and example else Outcome.UNDECIDED, reason
    narrow = model.assuming(*map(_as_relation, proof.conditions))
    if witness and (inside := find_counterexample(claim, narrow)):
        return Outcome.UNSOUND, f"{inside} {inside.distributions or ''}"
    if reason := _undefined_somewhere(claim, model, narrow):
        return Outcome.UNDEFINED, reason
    if witness:
        outcome = (
            Outcome.NARROWED
            if proof.may_be_narrow and not proves(claim, model)
            else Outcome.OVERSTATED
        )
        return outcome, f"{shown} is outside {_text(narrow.assumptions)}"
    return Outcome.PROVED if example else Outcome.UNTESTED, ""


def _as_relation(condition):
    if isinstance(condition, Varies):
        return total((condition.row - substitute(condition.row, {i: 1})) ** 2) > 0
    return condition


def _undefined_somewhere(claim, model, narrow):
    added = set(narrow.assumptions) - set(model.assumptions)
    # As an assumption, a condition on a bound index alone would be read as one on a free index.
    if any(free_indices(*c.sides) and symbols_of(*c.sides) <= {n} for c in added):
        return None
    problem = Problem(claim, narrow)
    for size in range(1, 5):
        for number in range(0, 8, 2) if admits(problem, size, Work(STEPS)) else ():
            try:
                attempt(problem, size, number, Work(STEPS // 10))
            except Unsure, ImpossibleLaw:
                continue
            except Undefined as error:
                return f"{error} at n = {size}, given {_text(narrow.assumptions)}"
    return None


def _simpler(case):
    claim, model = case.claim, case.model
    for dropped in model.assumptions:
        rest = tuple(each for each in model.assumptions if each is not dropped)
        yield replace(case, model=replace(model, assumptions=rest))
    parts = dict.fromkeys(part for side in claim.sides for _, part in places(side))
    for part in parts:
        children = [child for path, child in places(part) if len(path) == 1]
        for new in [as_term(1), a, *children] if children and not isinstance(part, Named) else []:
            left, right = (_everywhere(side, part, new) for side in claim.sides)
            yield replace(case, claim=replace(claim, left=left, right=right))


def _everywhere(term, old, new):
    for path in [path for path, part in places(term) if part == old]:
        term = replaced(term, path, new)
    return term


def reduced(case: Case, outcome: Outcome) -> Case:
    """A smaller case with the same outcome. A true claim is left alone, lest it stop being so."""
    while outcome != Outcome.FALSE_ALARM:
        smaller = _simpler(replace(case, true=False))
        if not (found := next((each for each in smaller if judge(each)[0] == outcome), None)):
            break
        case = found
    return case


def _text(relations):
    return "; ".join(map(to_text, relations))


def describe(case: Case) -> str:
    model = case.model
    laws = [
        f"{to_text(law.subject)}{' normal' * law.normal}{' identical' * law.identical}"
        for law in model.laws
    ]
    laws += [f"{to_text(symbol)} dependent" for symbol in model.dependent]
    given = f"n >= {model.least_n}; random: {', '.join(laws)}; assuming: {_text(model.assumptions)}"
    return f"{to_text(case.claim)}\n    {given}"


def numbered(number: int) -> Case:
    return random_case(Random(number))


def _judge_numbered(number):
    return judge(numbered(number))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--claims", type=int, default=1000, help="how many claims to try")
    parser.add_argument("--first", type=int, default=0, help="the number of the first claim")
    parser.add_argument("--jobs", type=int, help="processes to use (default: one a core)")
    names = [outcome.name for outcome in Outcome]
    parser.add_argument("--show", choices=names, nargs="+", default=[], help="print these too")
    options = parser.parse_args()
    numbers = range(options.first, options.first + options.claims)
    counts, reasons = Counter(), Counter()
    with ProcessPoolExecutor(options.jobs) as pool:
        results = pool.map(_judge_numbered, numbers, chunksize=50)
        for number, (outcome, detail) in zip(numbers, results, strict=True):
            counts[outcome] += 1
            if outcome == Outcome.MISSED:
                reasons[detail] += 1
            if outcome in FAULTS or outcome.name in options.show:
                case = numbered(number)
                if outcome in FAULTS:
                    case = reduced(case, outcome)
                    detail = judge(case)[1]
                print(f"claim {number}: {outcome}\n    {describe(case)}\n    {detail}", flush=True)
    for outcome in Outcome:
        print(f"{counts[outcome]:7}  {outcome}")
    print("Why true claims were not proved:")
    for reason, count in reasons.most_common(10):
        print(f"{count:7}  {reason}")
    return int(any(counts[fault] for fault in FAULTS))


if __name__ == "__main__":
    sys.exit(main())
