"""Putting each reading of a step to the kernel and to the search for a counterexample."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from derivations.decide import Decision, decide, proves
from derivations.documents.judging import solutions
from derivations.documents.judging.steps import SIGNS, Outcome, Step, context_for
from derivations.documents.meaning.calculus import differentiates, estimates_in
from derivations.documents.meaning.context import Context
from derivations.documents.meaning.fits import model_in
from derivations.documents.meaning.readings import Findings, Reading, Readings
from derivations.documents.meaning.scope import Scope
from derivations.documents.outline.kinds import Kind
from derivations.latex.syntax import Unreadable
from derivations.terms import (
    Index,
    Model,
    Relation,
    free_indices,
    has_expectation,
    n,
    symbols_of,
    unequal,
)
from derivations.theory.model import simple
from derivations.verdicts import Verdict

_SETTLED_BY_USE = ("meaning", "weights", "intercept", "variance")


@dataclass(frozen=True)
class Candidate:
    """One way to take a step. If it is not `fair` it gives no proof, but may be an excuse."""

    relation: Relation
    model: Model
    context: Context
    fair: bool
    provisos: tuple[str, ...] = ()
    excuse: str = ""

    @property
    def names(self) -> dict[str, str]:
        """The author's symbols for the theory's, including those that only a witness shows."""
        scope = self.context.scope
        names = scope.roles.names if self.context.regression else {}
        names |= self.context.reading.findings.names | {"n": scope.survey.size}
        return {name: shown for name, shown in names.items() if name != shown}

    def outcome(self, decision: Decision) -> Outcome:
        reading = self.context.reading
        return Outcome(
            decision.verdict,
            decision.reason,
            decision,
            self.relation,
            "; ".join(reading.words),
            self.provisos + _provisos(decision),
            names=self.names,
        )


def _provisos(decision: Decision) -> tuple[str, ...]:
    normal = any(law.normal for law in decision.model.laws)
    return ("the distribution is normal",) * normal


class Trial:
    """The readings of one step where it stands. `fixed` answers some questions in advance.

    A `literal` step cannot be an equation that is being solved.
    """

    def __init__(
        self,
        step: Step,
        scope: Scope,
        fixed: Mapping[Hashable, str] | None = None,
        literal: bool = False,
    ):
        self.step, self.scope, self.literal = step, scope, literal or scope.strict
        self.readings = Readings(self._read, fixed)

    def _read(self, reading: Reading) -> Candidate:
        step, context = self.step, context_for(self.step, self.scope, reading)
        if step.left is None or step.right is None:
            raise Unreadable(step.problem)
        context = context.but(differentiating=any(map(differentiates, step.sides)))
        left, right = context.side(step.left), context.side(step.right)
        if not step.opens and step.head and differentiates(step.head):
            self._follow(context)
        if reading.varying:
            left, right = (side.xreplace(estimates_in(context)) for side in (left, right))
        relation = Relation(left, SIGNS[step.sign], right)
        model = model_in(context, relation)
        return Candidate(relation, model, context, reading.fair, excuse="; ".join(reading.words))

    def _follow(self, context: Context) -> None:
        """What varies in a derivative goes on varying down its chain."""
        above = Reading(context.reading.answers)
        try:
            if self.step.head:
                context.term(self.step.head, reading=above)
        except Unreadable:
            return
        context.reading.varying |= above.varying
        context.reading.estimates |= above.estimates

    @cached_property
    def first(self) -> Candidate | None:
        return next((candidate for _, candidate in self.readings), None)

    @property
    def context(self) -> Context:
        return context_for(self.step, self.scope)

    @property
    def problem(self) -> str:
        """Why the step has no reading, if it has none."""
        return "" if self.first else self.readings.problem

    @property
    def findings(self) -> Findings:
        found = Findings()
        for reading, _ in self.readings:
            if reading.fair:
                found.absorb(reading.findings)
        return found

    def candidates(self) -> Iterator[Candidate]:
        for _, candidate in self.readings:
            yield candidate
        for _, candidate in () if self.literal else self.readings:
            for relation, fair, words in solutions.variants(
                self.step, candidate.relation, candidate.context
            ):
                provisos = (words,) if fair else ()
                words = candidate.excuse if fair else words
                fair &= candidate.fair
                yield replace(
                    candidate, relation=relation, fair=fair, provisos=provisos, excuse=words
                )

    def premises(self, candidate: Candidate, lapsed: bool = False) -> list[Relation]:
        """The assumptions in the text that bear on a candidate."""
        facts = [fact for fact in self.scope.all(Kind.RELATION) if fact.lapsed == lapsed]
        return [fact.value for fact in facts if self._bears_on(fact.value, candidate)]

    def _bears_on(self, premise: Relation, candidate: Candidate) -> bool:
        sides = candidate.relation.sides
        if all(isinstance(side, Index) for side in premise.sides):
            return set(premise.sides) <= set(free_indices(*sides))
        present, needed = symbols_of(*sides), symbols_of(*premise.sides)
        if has_expectation(*sides):
            present |= candidate.model.symbols
        shared = needed & present if needed == {n} else (needed & present) - {n}
        return self.scope.strict or (
            bool(shared) and needed <= present | simple.model.symbols | {n}
        )

    def in_force(self, candidate: Candidate) -> Model:
        return candidate.model.assuming(*self.premises(candidate))

    def _prove(self, candidate: Candidate) -> Decision | None:
        """A proof from as little as possible."""
        model = candidate.model
        plain = replace(model, laws=tuple(replace(law, normal=False) for law in model.laws))
        for weakest in dict.fromkeys([plain, model, self.in_force(candidate)]):
            if decision := proves(candidate.relation, weakest):
                return decision
        return None

    @cached_property
    def proof(self) -> tuple[Candidate, Decision] | None:
        for candidate in self.candidates():
            if candidate.fair and (decision := self._prove(candidate)):
                return candidate, decision
        return None

    def excuse(self) -> str:
        """What the text may have meant, if the step is then true."""
        for candidate in self.candidates():
            if not candidate.fair and self._prove(candidate):
                return candidate.excuse or "a symbol has another of its usual meanings"
        for candidate in self.candidates():
            if candidate.fair:
                model = self.in_force(candidate)
                for premise in self.premises(candidate, lapsed=True):
                    if proves(candidate.relation, model.assuming(premise)):
                        return "a condition that the text mentions earlier still applies"
                indices = free_indices(*candidate.relation.sides)
                if len(indices) == 2 and proves(
                    candidate.relation, model.assuming(unequal(*indices))
                ):
                    return "the two indices differ"
        return ""

    def refutation(self) -> Outcome:
        """Refuted if every fair reading is. The counterexample is for the most likely one."""
        found: list[Outcome] = []
        for candidate in self.candidates():
            if candidate.fair:
                outcome = candidate.outcome(decide(candidate.relation, self.in_force(candidate)))
                if outcome.verdict is not Verdict.REFUTED:
                    return outcome
                found.append(outcome)
        if not found or not self.readings.complete:
            return Outcome(Verdict.UNDECIDED, self.readings.problem or "it has too many readings")
        solved = (o for o in found if self.step.opens and solutions.AT_SOLUTION in o.provisos)
        shown = next(solved, found[0])
        lost = self.first.context.reading.lost_index if self.first else ""
        return replace(shown, reason=f"{lost} has no index inside a sum" if lost else "")

    def learn(self) -> None:
        """After a proof, hold the text to each choice that the proof could not do without."""
        if not self.proof:
            return
        reading = self.proof[0].context.reading
        comparing = self.scope.holds(Kind.COMPARING)
        wanders = any(isinstance(q, tuple) and q[0] == "wandering" for q in reading.asked)
        for question, options in reading.asked.items():
            kind = question[0] if isinstance(question, tuple) else question
            if kind not in _SETTLED_BY_USE or len(options) < 2:
                continue
            if question in reading.answers:
                if isinstance(question, tuple):
                    self.scope.picks[question[1]] = reading.answers[question]
                elif reading.answers[question] == "origin" and not comparing:
                    self.scope.note(Kind.TAKEN_UP, subject=Kind.ORIGIN, brief=True)
            elif not wanders and (kind == "meaning" or not comparing):
                other = Trial(self.step, self.scope, {**reading.answers, question: options[1].tag})
                if other.first and not other._prove(other.first) and not self.proof[0].provisos:
                    self.scope.confirmed.add(question)
