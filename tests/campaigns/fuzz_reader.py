"""Feed the LaTeX reader mangled and random formulas, and report any crash or slow case.

    python -m tests.campaigns.fuzz_reader --cases 5000

Case number k is always the same text. A statement may raise InputError, and a document nothing.
"""

import argparse
import re
import sys
import time
import traceback
from random import Random

from derivations.documents.checking import check_document
from derivations.documents.formats import parse_document
from derivations.documents.statements import read_statement
from derivations.errors import InputError

SEEDS = r"""
Y_i = \beta_0 + \beta_1 x_i + \epsilon_i , \quad \epsilon_i \sim N(0, \sigma^2 / w_i)
\hat\beta = \frac{\sum_{i=1}^n (x_i - \bar x) y_i}{S_{xx}} = r_{xy} s_y / s_x
\frac{\partial^2}{\partial \beta^2} S(\alpha, \beta) = 2 \sum x_i^2 > 0
\left. \frac{d Q}{d b} \right|_{b = \hat\beta} = 0 \implies \sum_{i<j} |e_i| \le n
Var(\hat\alpha \mid X) = \sigma^2 \left( \frac1n + \frac{\bar x^2}{SXX} \right)
\begin{aligned} SST &= \underbrace{SSR}_{=1} + \\ & SSE && \text{by } a = b \\ &= 3.5 \end{aligned}
(\hat\alpha, \hat\beta) = \arg\min_{\alpha, \beta} \prod_i N(y_i; \alpha + \beta x_i, \sigma^2)
k_i := \overline{xy} / \sqrt[3]{x^T x} , \; f(a, b) = e^{-a} \log_2 b
E[aX + b]^2 = Cov(X_1 + \dots + X_n, Y) \text{ for } i \ne j
\sqrt{2.5} / 0.3 \approx 5.27 = 12\% - 1,200 \times 10^{-2}
s^2\{b_1\} = \widehat{se}(\hat\mu_{y|x_0})^2 = \|y - \hat y\|^2 h_{ij}
""".strip().split("\n")
PIECES = [re.findall(r"\\[a-zA-Z]+|\\.|[A-Z]{2,}|Var|Cov|\S", seed) for seed in SEEDS]
EXTRA = ["β̂", "²", "∑", "\x00", "٣", r"\over", r"\mathbf", r"\not", r"\boxed", "'", r"\begin"]
LEADS = ["", "Let", "Suppose that", "If", "where", "with variance", "Solving,", "for any constant"]


def formula(random):
    pieces = list(random.choice(PIECES))
    for _ in range(random.choice([0, 1, 1, 2, 3, 8])):
        place, donor = random.randrange(len(pieces) + 1), random.choice([*PIECES, EXTRA])
        start = random.randrange(len(donor))
        pieces[place : place + random.choice([0, 1, 1, 3])] = donor[start:][: random.randrange(4)]
    return " ".join(pieces)


def run_case(number):
    """Raises whatever the reader should not."""
    random = Random(number)
    lines = [f"{random.choice(LEADS)} $${formula(random)}$$" for _ in range(3)]
    topic = random.choice(["Simple regression.", "A random sample.", "Matrices."])
    claims = check_document(parse_document("\n\n".join([topic, *lines])))
    assert all(claim.line >= 3 for claim in claims)
    try:
        read_statement(formula(random), assume=[formula(random)] * (number % 4 == 0))
    except InputError as error:
        assert str(error)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cases", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0)
    args = parser.parse_args()
    crashes, slowest = {}, (0.0, 0)
    for number in range(args.first, args.first + args.cases):
        started = time.process_time()
        try:
            run_case(number)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            place = next((f for f in reversed(frames) if "derivations" in f.filename), frames[-1])
            crashes.setdefault(f"{place.filename}:{place.lineno}", f"case {number}: {error!r}")
        slowest = max(slowest, (time.process_time() - started, number))
    for place, what in crashes.items():
        print(place, what)
    print(f"{args.cases} cases, {len(crashes)} faults; case {slowest[1]} took {slowest[0]:.1f} s")
    sys.exit(bool(crashes))


if __name__ == "__main__":
    main()
