"""Write formulas.py from the theory: `python -m numeric.generate`."""

import inspect
import textwrap
from collections.abc import Iterator
from pathlib import Path

import sympy

from derivations.terms import Named, Term, n, to_sympy
from derivations.theory import computing, inference
from derivations.theory.model import Regression, weighted_fit

TARGET = Path(__file__).with_name("formulas.py")
HEADER = '''\
"""Generated from derivations/theory by `python -m numeric.generate`. Do not edit.

A parameter is a running sum, an input or the formula of that name. Without weights, each weight
is 1 and `weight` is n.
"""

# fmt: off
# ruff: noqa: E501
from math import pi
from typing import Any

from numeric.rational import log, sqrt
'''


def _function(name: str, term: Term, symbols: dict[Term, Term]) -> str:
    expression = to_sympy(term, symbols)
    if unknown := expression.free_symbols - set(symbols.values()):
        raise ValueError(f"{name} needs {unknown}, which is no input and no earlier formula")
    parameters = sorted(expression.free_symbols, key=str)
    _, body = inspect.getsource(sympy.lambdify(parameters, expression, "math")).split("\n", 1)
    typed = ", ".join(f"{parameter}: Any" for parameter in parameters)
    return f"@staticmethod\ndef {name}({typed}) -> Any:\n{body}"


def _functions(fit: Regression) -> Iterator[str]:
    given = {
        "n": n,
        "x_shift": computing.x_shift,
        "y_shift": computing.y_shift,
        "tilt": computing.tilt,
    }
    given |= computing.running_sums(fit) | inference.inputs(fit)
    symbols = {term: sympy.Symbol(name) for name, term in given.items()}
    for name in ("residual_df", "total_df"):
        yield _function(name, getattr(fit, name), symbols)
    for name, step in computing.steps(fit).items():
        yield _function(name, step.right, symbols)
        symbols[step.left] = sympy.Symbol(name)
    for name, term in inference.formulas(fit).items():
        yield _function(name, term.definition if isinstance(term, Named) else term, symbols)
        symbols[term] = sympy.Symbol(name)


def source() -> str:
    """What formulas.py should hold."""
    free, fixed = (
        list(_functions(fit)) for fit in (weighted_fit, computing.weighted_through_origin)
    )
    bodies = {
        "EitherModel": [function for function in free if function in fixed],
        "WithIntercept(EitherModel)": [function for function in free if function not in fixed],
        "ThroughOrigin(EitherModel)": [function for function in fixed if function not in free],
    }
    classes = (
        f"class {name}:\n" + textwrap.indent("\n".join(functions), "    ")
        for name, functions in bodies.items()
    )
    return "\n\n".join([HEADER, *classes])


if __name__ == "__main__":
    TARGET.write_text(source(), encoding="utf-8")
