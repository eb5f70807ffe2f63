"""The steps with one fit's numbers put in."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Context, Decimal

import sympy

from derivations.latex.mathml import to_mathml
from derivations.latex.plain import to_text
from derivations.latex.printing import to_latex
from derivations.terms import Named, Negative, Node, Power, Term, Times, n, to_sympy
from derivations.theory.model import Regression, w
from numeric.reports.blocks import Block, Equation, Grid, Heading, Notes, Report
from numeric.reports.display import data_value, number
from numeric.result.estimates import Estimates
from numeric.result.influence import Units
from numeric.samples import Rows
from numeric.worked.steps import Step, raw_sums, steps

MOST_ROWS = 50
_DIGITS, _SUM_DIGITS, _MOST_DIGITS = 6, 12, 50
_LONGEST_WHOLE = 21
_GUIDE = (
    "Each line names its theorem, whose proof 'olsproof prove NAME' shows. Where a subtraction "
    "needs more digits than an earlier line shows, they are given."
)
Values = Mapping[Term, sympy.Rational]


def _rounded(value: sympy.Rational, digits: int) -> Decimal:
    """To at least so many digits: a short decimal and a whole part are shown in full."""

    def to(precision: int) -> Decimal:
        context = Context(prec=precision)
        return context.normalize(context.divide(Decimal(value.p), Decimal(value.q)))

    close = to(_SUM_DIGITS + 3)
    if len(close.as_tuple().digits) <= _SUM_DIGITS:
        digits = max(digits, _SUM_DIGITS)
    return to(max(digits, close.adjusted() + 1) if close.adjusted() < _LONGEST_WHOLE else digits)


def _numeral(value: Decimal, digits: int) -> Term:
    if value < 0:
        return Negative(_numeral(value.copy_abs(), digits))
    if not value or -5 <= value.adjusted() < max(digits, _LONGEST_WHOLE):
        return Named(f"{value:f}", 0)
    mantissa, exponent = f"{value:e}".split("e")
    return Times(Named(mantissa, 0), Power(10, int(exponent)))


def _filled(term: Term, values: Values, digits: int) -> Term:
    if term in values:
        return _numeral(_rounded(values[term], digits), digits)
    if isinstance(term, Node):
        return term.func(*(_filled(part, values, digits) for part in term.args))
    return term


def _evaluated(formula: Term, values: Values) -> sympy.Rational | None:
    """Exact if the formula is rational, and None if it is undefined or lacks a value."""
    symbols = {term: sympy.Dummy() for term in values}
    expression = to_sympy(formula, symbols)
    # Given a root of a long fraction, SymPy would try to factor it.
    exact = expression.is_rational_function() and not expression.has(sympy.pi)
    given = {symbols[term]: v if exact else v.evalf(2 * _MOST_DIGITS) for term, v in values.items()}
    result = expression.xreplace(given) if exact else expression.xreplace(given).evalf(_MOST_DIGITS)
    return sympy.Rational(result) if result.is_Number and result.is_finite else None


def _digits_needed(formula: Term, values: Values, result: sympy.Rational) -> int:
    """So that a calculator, given the numbers as they are shown, agrees to five digits."""
    for digits in range(_DIGITS, _MOST_DIGITS if result else 0):
        shown = {term: sympy.Rational(str(_rounded(v, digits))) for term, v in values.items()}
        again = _evaluated(formula, shown)
        if again is not None and abs(again - result) * 10 ** (_DIGITS - 1) <= abs(result):
            return digits
    return _DIGITS


def _equation(title: str, source: str, *chains: Sequence[Term]) -> Equation:
    def written(show: Callable[[Term], str], gap: str) -> str:
        return gap.join(" = ".join(dict.fromkeys(map(show, sides))) for sides in chains)

    latex = written(to_latex, r", \quad ")
    return Equation(title, source, written(to_text, ",  "), latex, to_mathml(latex, display=True))


def _used(term: Term, values: Values) -> dict[Term, sympy.Rational]:
    if term in values:
        return {term: values[term]}
    parts = () if isinstance(term, Named) else term.args
    return {used: value for part in parts for used, value in _used(part, values).items()}


def _worked(step: Step, values: dict[Term, sympy.Rational]) -> Equation:
    source = f"theorem {step.theorem}" if step.theorem else "definition"
    used = _used(step.formula, values)
    result = _evaluated(step.formula, used)
    if result is None:
        return _equation(f"{step.title}: undefined here", source, (step.quantity, step.formula))
    values.setdefault(step.quantity, result)
    numbers = _filled(step.formula, used, _digits_needed(step.formula, used, result))
    answer = _filled(step.quantity, values, _DIGITS)
    return _equation(step.title, source, (step.quantity, step.formula, numbers, answer))


def _sums(fit: Estimates, regression: Regression) -> dict[Term, sympy.Rational]:
    line, (x, y) = fit.precise, Units(fit).centre
    size = line.weight
    means = size * line.x_mean, size * line.y_mean
    squares = line.sxx + size * x * x, line.sxy + size * x * y, line.syy + size * y * y
    sums = dict(zip(raw_sums(regression), means + squares, strict=True))
    return {
        term: sympy.Rational(int(value.numerator), int(value.denominator))
        for term, value in ({n: line.n, regression.size: size} | sums).items()
    }


def _listing(fit: Estimates, pieces: Sequence[Rows]) -> list[Block]:
    units, lines = Units(fit), []
    for rows in pieces:
        residuals = units.in_y(units.standardised(rows).residual)
        positions = range(len(rows.x)) if rows.positions is None else rows.positions
        given = [column.floats() for column in rows[:3] if column is not None]
        for position, fitted, e, *data in zip(
            positions, units.heights(rows.x), residuals, *given, strict=True
        ):
            lines.append([str(position + 1), *map(data_value, data), number(fitted), number(e)])
    header = ["row", "x", "y", *"w" * fit.weighted, "ŷ", "e"]
    title = Heading("Fitted values ŷ on the line, and residuals e = y − ŷ")
    return [title, Grid(header, lines)] if lines else []


def worked_solution(fit: Estimates, rows: Sequence[Rows]) -> Report:
    """`rows` are listed at the end, and may be empty."""
    regression = Regression(fit.has_intercept, w if fit.weighted else None)
    values = _sums(fit, regression)
    unit = f", in {fit.x_unit}s" if fit.x_unit else ""
    sums = [(term, _filled(term, values, _SUM_DIGITS)) for term in values]
    blocks: list[Block] = [
        Notes([f"x is {fit.x_name!r}{unit}, and y is {fit.y_name!r}. {_GUIDE}"]),
        _equation("The sums", "", *sums),
        *(_worked(step, values) for step in steps(regression)),
        *_listing(fit, rows),
    ]
    return Report("Worked solution", blocks)
