"""What one run of the checker found."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from derivations.documents.claims import Claim
from derivations.documents.source import Directive, Document, Maths, Place
from derivations.latex.plain import to_text
from derivations.proofs.wording import condition_text, witness_lines
from derivations.verdicts import Verdict


@dataclass
class Results:
    """The claims of each document, and the errors of the files that could not be checked."""

    strict: bool = False
    documents: dict[str, Sequence[Claim]] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)
    # Where the source itself is at fault, as with a delimiter that is never closed.
    _faults: set[Place] = field(default_factory=set)

    def add(self, document: Document, claims: Sequence[Claim]) -> None:
        self.documents[document.path] = claims
        self._faults.update(
            block.place
            for block in document.blocks
            if isinstance(block, Directive) or (isinstance(block, Maths) and block.problem)
        )

    @property
    def claims(self) -> list[Claim]:
        return [claim for claims in self.documents.values() for claim in claims]

    @property
    def counts(self) -> dict[Verdict, int]:
        counts = Counter(claim.verdict for claim in self.claims)
        return {verdict: counts[verdict] for verdict in Verdict}

    @property
    def status(self) -> int:
        """The exit status of the command."""
        return 2 if self.errors else int(any(map(self.fails, self.claims)))

    def fails(self, claim: Claim) -> bool:
        undecided = claim.verdict is Verdict.UNDECIDED
        return claim.verdict is Verdict.REFUTED or (self.strict and undecided)

    def needs_attention(self, claim: Claim) -> bool:
        """Whether a short report should show the claim."""
        at_fault = claim.verdict is Verdict.UNDECIDED and place_of(claim) in self._faults
        return self.fails(claim) or at_fault or bool(claim.notes or claim.hint)


def place_of(claim: Claim) -> Place:
    return Place(claim.path, claim.line, claim.cell)


def conditions_of(claim: Claim) -> list[str]:
    return [condition_text(c, claim.names) for c in claim.conditions] + list(claim.provisos)


def details(claim: Claim, *, verbose: bool) -> Iterator[tuple[str, str]]:
    """What there is to say of a claim, as labelled lines. A line with no label goes on the last."""
    if claim.relation is not None and (verbose or claim.verdict is Verdict.REFUTED):
        yield "read as", to_text(claim.relation, claim.names)
    if claim.reading:
        yield "reading", claim.reading
    if claim.reason:
        yield "reason", claim.reason
    if conditions := conditions_of(claim):
        yield "conditions", "; ".join(conditions)
    if claim.counterexample:
        for number, line in enumerate(witness_lines(claim.counterexample, claim.names)):
            yield "" if number else "counterexample", line
    for note in claim.notes:
        yield "note", note
    if claim.hint:
        yield "hint", claim.hint


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
