"""The report for a terminal, in the manner of a compiler."""

from textwrap import shorten

from rich.text import Text

from derivations.documents.claims import Claim
from derivations.reports.results import Results, counted, details, place_of
from derivations.reports.terminal import STYLES, printable
from derivations.verdicts import Verdict

_LONGEST_LINE = 600


def text_report(results: Results, *, verbose: bool) -> Text:
    shown = [claim for claim in results.claims if verbose or results.needs_attention(claim)]
    hidden = results.counts[Verdict.UNDECIDED] - sum(c.verdict is Verdict.UNDECIDED for c in shown)
    parts = [_claim(claim, verbose) for claim in shown]
    summary = _summary(results)
    if hidden:
        summary.append("\nRun with --verbose to see what is undecided, and why.", "dim")
    return Text("\n\n").join([*parts, summary])


def _claim(claim: Claim, verbose: bool) -> Text:
    text = Text.assemble(
        (printable(f"{place_of(claim)}: "), "bold"),
        (claim.verdict, STYLES[claim.verdict]),
        f": {_line(claim.latex)}",
    )
    for label, line in details(claim, verbose=verbose):
        text.append(f"\n{label + ':' if label else '':>17} ", "dim").append(_line(line))
    return text


def _line(text: str) -> str:
    return printable(shorten(text[: 2 * _LONGEST_LINE], _LONGEST_LINE, placeholder=" …"))


def _summary(results: Results) -> Text:
    total = f"{counted(len(results.claims), 'claim')} in {counted(len(results.documents), 'file')}"
    counts = (
        Text(f"{count:,} {verdict}", STYLES[verdict] if count else "")
        for verdict, count in results.counts.items()
    )
    return Text(f"{total}: ") + Text(", ").join(counts)
