"""Have Lean check the export of the catalogue, of a list of statements, and of generated claims.

    python -m tests.campaigns.lean catalogue statements generated

It needs `lean` on PATH, and runs one Lean process at a time. The exit status is 1 if Lean rejects
a file, or if a statement from the list is refused.
"""

import argparse
import subprocess
import sys
import time
from collections import Counter
from itertools import islice
from pathlib import Path
from random import Random

from derivations.documents.statements import read_statement
from derivations.proofs.lean import NotExportable, export
from derivations.theory.catalogue import theorems
from tests.campaigns.claims import true_case


def complaints(source):
    """What Lean has to say of a file: nothing, if it accepts it."""
    run = subprocess.run(["lean", "--stdin"], input=source, capture_output=True, encoding="utf-8")
    return run.stdout + run.stderr or (f"exit status {run.returncode}" if run.returncode else "")


def catalogue(_):
    for theorem in theorems.values():
        if not theorem.slip:
            yield theorem.name, theorem.claims, theorem.model


def statements(options):
    for line in options.file.read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            latex, *assumptions = line.split(" ; ")
            links = read_statement(latex, assume=assumptions)
            yield line, [link.claim for link in links], links[0].model


def generated(options):
    for number in range(options.claims):
        case = true_case(Random(number))
        yield f"claim {number}", [case.claim], case.model


SOURCES = {source.__name__: source for source in (catalogue, statements, generated)}


def outcome(claims, model):
    try:
        source = export(claims, model)
    except NotExportable as refusal:
        return "refused", str(refusal)
    start = time.perf_counter()
    if problems := complaints(source):
        return "REJECTED", problems[:1000]
    return "accepted", f"{time.perf_counter() - start:.1f} s"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sources", choices=SOURCES, nargs="+")
    listed = Path(__file__).with_name("lean_statements.txt")
    parser.add_argument("--file", type=Path, default=listed, help="another list of statements")
    parser.add_argument("--claims", type=int, default=300, help="how many claims to generate")
    parser.add_argument("--skip", type=int, default=0, help="how many of each source to pass over")
    options = parser.parse_args()
    counts = Counter()
    for source in options.sources:
        for title, claims, model in islice(SOURCES[source](options), options.skip, None):
            verdict, detail = outcome(claims, model)
            counts[source, verdict] += 1
            print(f"{verdict}  {title}  ({detail})", flush=True)
    for (source, verdict), count in sorted(counts.items()):
        print(f"{count:5}  {source}: {verdict}")
    return int(any(key[1] == "REJECTED" or key == ("statements", "refused") for key in counts))


if __name__ == "__main__":
    sys.exit(main())
