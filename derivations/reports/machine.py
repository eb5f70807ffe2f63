"""The reports that programs read: JSON, and annotations for GitHub Actions."""

import json
from collections.abc import Iterator

from derivations.documents.claims import Claim
from derivations.latex.printing import to_latex
from derivations.proofs.wording import witness_json
from derivations.reports.results import Results, conditions_of, details, place_of
from derivations.reports.terminal import printable
from derivations.verdicts import Verdict


def json_report(results: Results) -> str:
    claims = [_claim_json(claim) for claim in results.claims]
    return json.dumps(
        {"claims": claims, "counts": results.counts, "errors": results.errors}, indent=2
    )


def _claim_json(claim: Claim) -> dict[str, object]:
    witness = claim.counterexample
    return {
        "path": claim.path,
        **({} if claim.cell is None else {"cell": claim.cell}),
        "line": claim.line,
        "latex": claim.latex,
        "verdict": claim.verdict,
        "reason": claim.reason,
        "read_as": None if claim.relation is None else to_latex(claim.relation, claim.names),
        "reading": claim.reading,
        "conditions": conditions_of(claim),
        "counterexample": witness_json(witness, claim.names) if witness else None,
        "notes": claim.notes,
        "hint": claim.hint,
    }


def github_report(results: Results, *, verbose: bool) -> Iterator[str]:
    for claim in results.claims:
        undecided = claim.verdict is Verdict.UNDECIDED
        if results.needs_attention(claim) or (verbose and undecided):
            level = "error" if results.fails(claim) else "warning" if undecided else "notice"
            yield _annotation(level, claim, verbose)
    for error in results.errors:
        yield f"::error title=olsproof::{_message(error)}"
    yield ", ".join(f"{count} {verdict}" for verdict, count in results.counts.items())


def _annotation(level: str, claim: Claim, verbose: bool) -> str:
    file = _message(claim.path).replace(":", "%3A").replace(",", "%2C")
    # A line of a cell is not a line of the notebook's file.
    line = f",line={claim.line}" if claim.cell is None else ""
    lines = [f"{place_of(claim)}: {claim.latex}"]
    lines += [f"{key}: {text}" if key else text for key, text in details(claim, verbose=verbose)]
    return f"::{level} file={file}{line},title={claim.verdict}::{_message(*lines)}"


def _message(*lines: str) -> str:
    return "%0A".join(printable(line).replace("%", "%25") for line in lines)
