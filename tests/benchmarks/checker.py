"""The speed of `olsproof` and of `derivations`, as ratios to SymPy in the same run.

    python tests/benchmarks/checker.py [commands] [functions] [simplify] [scaling]

Each figure is the least CPU time of several runs. Every run starts with empty caches.
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

OLSPROOF = str(Path(sys.executable).with_name("olsproof"))
EXAMPLE = str(Path(__file__).parents[2] / "docs" / "example.md")
MODEL = r"Take the regression model $Y_i = \alpha + \beta x_i + U_i$."
SYMBOLS = """
from sympy import *
n, i, j = symbols("n i j", integer=True, positive=True)
x, y = IndexedBase("x"), IndexedBase("y")
total = lambda term: Sum(term, (i, 1, n))
mx, my = (Sum(column[j], (j, 1, n)) / n for column in (x, y))
sxx, sxy, syy = total((x[i]-mx)**2), total((x[i]-mx)*(y[i]-my)), total((y[i]-my)**2)
b = sxy.subs(i, Symbol("k", integer=True)) / sxx.subs(i, Symbol("k", integer=True))
e = y[i] - my - b*(x[i] - mx)
simplify(total(2*y[i]) - 2*total(y[i]))
"""
# Each identity in LaTeX, and the difference of its sides in SymPy.
IDENTITIES = {
    r"\sum_i (x_i + y_i) = \sum_i x_i + \sum_i y_i": "total(x[i]+y[i]) - total(x[i]) - total(y[i])",
    r"\sum_i (x_i - \bar x) = 0": "total(x[i] - mx)",
    r"SXX = \sum_i x_i^2 - n \bar x^2": "sxx - total(x[i]**2) + n*mx**2",
    r"SXY = \sum_i (x_i - \bar x) y_i": "sxy - total((x[i] - mx)*y[i])",
    r"\sum_i e_i = 0": "total(e)",
    r"\sum_i x_i e_i = 0": "total(x[i]*e)",
    r"SST = SSR + SSE": "syy - b**2*sxx - total(e**2)",
}
WARM_UP = r"from derivations import check, prove; prove(r'\sum_i 2 y_i = 2 \sum_i y_i')"
TIMER = """
import time
{setup}
start = time.process_time()
try:
    outcome = {call}
except Exception as error:
    outcome = type(error).__name__
print(time.process_time() - start, outcome)
"""


def process_time(command, runs):
    def once():
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        status = subprocess.run(command, stdout=subprocess.DEVNULL).returncode
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        if status not in (0, 1):
            sys.exit(f"{command} exited with {status}")
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return min(once() for _ in range(runs))


def call_time(setup, call, runs):
    """The time of an expression in a fresh process, and its value as text."""
    command = [sys.executable, "-c", TIMER.format(setup=setup, call=call)]
    answers = [subprocess.check_output(command, text=True).split(maxsplit=1) for _ in range(runs)]
    return min(float(seconds) for seconds, _ in answers), answers[0][1].strip()


def long_notes(path, sections):
    """Notes in which no two steps are alike, so that no verdict comes from a cache."""
    heading = r"\section{{Step {}}}" if path.suffix == ".tex" else "## Step {}"
    parts = [MODEL]
    for k in range(2, sections + 2):
        parts += [
            heading.format(k),
            "Shifting the data changes neither sum:",
            rf"\[\sum_i (x_i - {k})(x_i - \bar x) = \sum_i (x_i + {k})(x_i - \bar x) = SXX\]",
            rf"The variance is $\mathrm{{Var}}({k} \hat\beta) = {k * k} \sigma^2 / SXX$.",
        ]
    path.write_text("\n\n".join(parts))
    return str(path)


def import_sympy(runs):
    seconds = process_time([sys.executable, "-c", "import sympy"], runs + 2)
    print(f"Multiples of `python -c 'import sympy'`, which takes {seconds:.2f} s")
    return seconds


def commands(folder, runs):
    long = long_notes(folder / "long.md", 100)
    calls = {
        "--help": ["--help"],
        "verify --list": ["verify", "--list"],
        "verify": ["verify"],
        "prove, a short proof": ["prove", r"\sum_i (x_i - \bar x) = 0"],
        "prove, a long proof": ["prove", "SST = SSR + SSE"],
        "prove, a refutation": ["prove", "SST = SSR - SSE"],
        "prove --format lean": ["prove", "SST = SSR + SSE", "--format", "lean"],
        "check, 15 claims": ["check", EXAMPLE],
    }
    for kind in ("text", "json", "github", "html"):
        calls[f"check --format {kind}, 301 claims"] = ["check", long, "--format", kind]
    unit = import_sympy(runs)
    for name, arguments in calls.items():
        print(f"{process_time([OLSPROOF, *arguments], runs) / unit:8.2f}  olsproof {name}")
    book = process_time([OLSPROOF, "prove", "--all", "--format", "html"], 1)
    print(f"{book / unit:8.2f}  olsproof prove --all")


def functions(folder, runs):
    long = long_notes(folder / "long.md", 100)
    power = r"\sum_i (x_i + y_i)^8 = \sum_i (y_i + x_i)^4 (x_i + y_i)^4"
    calls = {
        "import derivations": ("", "__import__('derivations').__name__"),
        "theorems, first use": ("import sympy, derivations", "len(derivations.theorems)"),
        "prove, true": (WARM_UP, "prove('SST = SSR + SSE').verdict"),
        "prove, false": (WARM_UP, "prove('SST = SSR - SSE').verdict"),
        "prove, degree 8": (WARM_UP, f"prove({power!r}).verdict"),
        "check, short": (WARM_UP, f"len(check({EXAMPLE!r}))"),
        "check, long": (WARM_UP, f"len(check({long!r}))"),
    }
    unit = import_sympy(runs)
    for name, (setup, call) in calls.items():
        seconds, outcome = call_time(setup, call, runs)
        print(f"{seconds / unit:8.3f}  {name} ({outcome})")


def simplify(_, runs):
    print("Time of SymPy's simplify over that of prove, and what each concludes")
    ratios = []
    for latex, difference in IDENTITIES.items():
        ours, verdict = call_time(WARM_UP, f"prove({latex!r}).verdict", runs)
        call = f"'proved' if simplify(({difference}).expand().doit()) == 0 else 'undecided'"
        theirs, outcome = call_time(SYMBOLS, call, runs)
        ratios.append(theirs / ours)
        print(f"{ratios[-1]:8.1f}  simplify: {outcome:<12} prove: {verdict:<10} {latex}")
    print(f"{statistics.median(ratios):8.1f}  median")


def scaling(folder, runs):
    print("Time of check on 400 sections over that on 40")
    for suffix in (".md", ".tex"):
        paths = [long_notes(folder / f"{size}{suffix}", size) for size in (40, 400)]
        short, long = (call_time(WARM_UP, f"len(check({path!r}))", runs)[0] for path in paths)
        print(f"{long / short:8.1f}  {suffix}")


def main():
    parts = {part.__name__: part for part in (commands, functions, simplify, scaling)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; by default all")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    # Users run compiled bytecode.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as folder:
        for name in options.parts or parts:
            parts[name](Path(folder), options.runs)


if __name__ == "__main__":
    main()
