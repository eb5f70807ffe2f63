"""Plant single slips in the proved steps of some documents, and count how many are caught.

    python -m tests.campaigns.slips FILE... [--each 3] [--seed 0]

A slip is caught if a step on its line is refuted. One that leaves every step on its line proved
by a plain reading has not changed a value, and is not counted. One that is proved by another fair
reading, or that picks a usual meaning, is listed as accepted. One that leaves a denominator always
0 has no value to refute: the checker reports it with a hint, and it is not counted.
"""

import argparse
import random
import re
import sys
from collections import Counter
from pathlib import Path

from derivations.documents.checking import check_document
from derivations.documents.formats import parse_document
from derivations.documents.judging.challenges import NO_VALUE

SLIPS = {
    "sign": [(r"(?<=[\w})\]]) ?\+", " -"), (r"(?<![{^])-(?!\s*[12]\b)", "+")],
    "exponent": [(r"\^ ?(?:2|\{2\})", ""), (r"(?<=\))\^ ?(?:2|\{2\})", "^3")],
    "bar": [(r"\\(?:bar|overline) ?(?:\{([xyXY])\}|([xyXY]))(?:_n)?", r" \1\2_i")],
    "hat": [(r"\\(?:wide)?hat(?= ?\{? ?(?:\\beta|\\alpha|\\theta|\\sigma|[yYu]))", "")],
    "index": [(r"(?<=[xyXYu])_(?:i|\{i\})", "_j"), (r"(?<=\\beta\})_(?:1|\{1\})", "_0")],
    "size": [(r"\bn ?- ?[12]\b", "n"), (r"(?<=\\frac\{1\}\{)n(?=\})", "n-1")],
}


def slips_in(line):
    """Each (kind, line with one slip), outside labels and links."""
    guarded = [
        m.span() for m in re.finditer(r"\\(?:eqref|label|ref|text)\{[^}]*\}|\]\([^)]*\)", line)
    ]
    for kind, rules in SLIPS.items():
        for pattern, replacement in rules:
            for found in re.finditer(pattern, line):
                if not any(start <= found.start() < end for start, end in guarded):
                    edited = line[: found.start()] + found.expand(replacement) + line[found.end() :]
                    yield kind, edited


def outcome(before, after):
    """What became of a slip on one line."""
    pairs = [(old, new) for old, new in zip(before, after, strict=False) if old.latex != new.latex]
    if len(before) != len(after) or not pairs or any(old.verdict != "proved" for old, _ in pairs):
        return "skipped"
    changed = [new for _, new in pairs]
    alarms = [n for o, n in zip(before, after, strict=True) if n.verdict == "refuted" != o.verdict]
    if any(claim not in changed for claim in alarms):
        return "misplaced"
    if alarms:
        return "caught"
    if any(claim.reason == NO_VALUE for claim in changed):
        return "left with no value"
    if any(claim.verdict in ("undecided", "assumed") for claim in changed):
        return "missed"
    plain = all(
        new.verdict == "proved" and (new.reading, new.provisos) == (old.reading, old.provisos)
        for old, new in pairs
    )
    return "same value" if plain else "accepted"


def campaign(path, each, generator):
    lines = path.read_text("utf-8").split("\n")
    before = check_document(parse_document("\n".join(lines), path.name))
    for number in sorted({claim.line for claim in before if claim.verdict == "proved"}):
        slips = list(slips_in(lines[number - 1]))
        for kind, edited in generator.sample(slips, min(each, len(slips))):
            text = "\n".join([*lines[: number - 1], edited, *lines[number:]])
            after = check_document(parse_document(text, path.name))
            changed = [
                new for old, new in zip(before, after, strict=False) if old.latex != new.latex
            ]
            yield outcome(before, after), kind, number, changed


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--each", type=int, default=3, help="slips to plant in each line")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    generator, tally = random.Random(args.seed), Counter()
    for path in args.paths:
        for result, kind, number, changed in campaign(path, args.each, generator):
            tally[result] += 1
            if result in ("missed", "misplaced", "accepted"):
                claim = changed[0]
                why = claim.reason or claim.reading or " ".join(claim.provisos)
                print(f"{result} {path.name}:{number} ({kind}) {claim.latex}: {why}", flush=True)
    counted = tally["caught"] + tally["missed"] + tally["misplaced"]
    print(", ".join(f"{count} {result}" for result, count in tally.most_common()))
    print(f"{tally['caught']}/{counted} slips that change a value were refuted at their line")
    sys.exit(tally["caught"] < 0.95 * counted)


if __name__ == "__main__":
    main()
