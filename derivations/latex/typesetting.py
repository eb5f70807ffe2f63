"""Where a printed term needs brackets. LaTeX and plain text differ only in how they spell it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from sympy import Rational, pi

from derivations import terms as t
from derivations.terms import Relation, Term

Names = Mapping[str, str]
"""An author's LaTeX for the name of a column or variable, or for the label of a named term."""


class Binding(IntEnum):
    """How tightly a piece of text holds together."""

    SUM = 0
    SIGNED = 1
    SLASHED = 2
    PRODUCT = 3
    FRACTION = 4
    POWER = 5
    ATOM = 6


class Box(NamedTuple):
    """Printed text. It `reaches` if it ends in an operator that would take in a later factor."""

    text: str
    binding: Binding = Binding.ATOM
    reaches: bool = False


class Printer(ABC):
    """Prints a term as it was written, with the brackets that its meaning needs."""

    signs: Mapping[str, str]
    minus: str
    dot: str

    def __init__(self, names: Names | None = None) -> None:
        self.names = names or {}
        self.box = lru_cache(maxsize=1 << 14)(self._box)

    @abstractmethod
    def symbol(self, latex: str) -> str: ...

    @abstractmethod
    def fence(self, opening: str, text: str, closing: str) -> str: ...

    @abstractmethod
    def fraction(self, numerator: Box, denominator: Box) -> Box: ...

    @abstractmethod
    def root(self, argument: Box) -> Box: ...

    @abstractmethod
    def script(self, mark: str, text: str) -> str:
        """A subscript, if the mark is `_`, or a superscript."""

    @abstractmethod
    def operator(self, name: str) -> str: ...

    @abstractmethod
    def limits(self, index: str, lower: str, upper: str) -> str: ...

    @abstractmethod
    def gap(self, before: str, after: str) -> str:
        """What stands between two factors."""

    def show(self, subject: Term | Relation) -> str:
        if isinstance(subject, Relation):
            left, right = self.show(subject.left), self.show(subject.right)
            return f"{left} {self.signs[subject.sign]} {right}"
        return self.box(_unshadowed(subject, frozenset(t.free_indices(subject)))).text

    def bracket(self, box: Box) -> Box:
        return Box(self.fence("(", box.text, ")"))

    def tight(self, box: Box, least: Binding) -> Box:
        return box if box.binding >= least else self.bracket(box)

    def closed(self, box: Box, least: Binding) -> Box:
        return self.bracket(box) if box.reaches else self.tight(box, least)

    def _box(self, term: Term) -> Box:
        match term:
            case Rational():
                return self._number(term)
            case t.Variable(name) | t.Index(name):
                return self._named(name)
            case t.Datum(name, position):
                label = self.names.get(name, name)
                label = f"{{{label}}}" if "_" in label else label
                return self._named(label + "_{#1}", [position])
            case t.Named(label, _, arguments):
                return self._named(label, arguments)
            case t.Delta(first, second):
                return self._named(r"\delta_{#1 #2}", [first, second])
            case t.Plus(parts):
                return self._plus(parts)
            case t.Negative(argument):
                return self._negated(self.box(argument))
            case t.Times(factors):
                return self._times(factors)
            case t.Quotient(numerator, denominator):
                return self.fraction(self.box(numerator), self.box(denominator))
            case t.Power(base, exponent):
                raised = self.closed(self.box(base), Binding.ATOM).text
                return Box(raised + self.script("^", self.box(exponent).text), Binding.POWER)
            case t.Root(argument):
                return self.root(self.box(argument))
            case t.Absolute(argument):
                return Box(self.fence("|", self.box(argument).text, "|"))
            case t.Point(coordinates):
                return Box(self.fence("(", self._listed(coordinates), ")"))
        return Box(self.symbol(r"\pi")) if term == pi else self._operation(term)

    def _operation(self, term: Term) -> Box:
        match term:
            case t.Log() | t.Exp() | t.Expectation() | t.Variance() | t.Covariance():
                opening, closing = "[]" if isinstance(term, t.Expectation) else "()"
                applied = self.fence(opening, self._listed(term.args), closing)
                return Box(self.operator(type(term).__name__) + applied, Binding.POWER)
            case t.Repeated(body, index, lower, upper):
                limits = self.limits(*(self.box(part).text for part in (index, lower, upper)))
                return self._prefixed(self.operator(type(term).__name__) + limits, body)
            case t.Optimum(objective, variables):
                over = self.script("_", self._listed(variables))
                return self._prefixed(self.operator(type(term).__name__) + over, objective)
            case t.Derivative(body, variable):
                partial = self.symbol(r"\partial ")
                by = self.fraction(Box(partial.strip()), Box(partial + self.box(variable).text))
                return self._prefixed(by.text, body)
            case t.At(body, variables, values):
                point = ", ".join(map(self.show, map(t.equal, variables, values, strict=True)))
                bar = self.fence(".", self.tight(self.box(body), Binding.PRODUCT).text, "|")
                return Box(bar + self.script("_", point), Binding.SUM)
        raise TypeError(f"{type(term).__name__} is not part of the term language")

    def _listed(self, parts: Sequence[Term]) -> str:
        return ", ".join(self.box(part).text for part in parts)

    def _number(self, value: Rational) -> Box:
        if value < 0:
            return self._negated(self._number(-value))
        if value.q == 1:
            return Box(str(value.p))
        return self.fraction(Box(str(value.p)), Box(str(value.q)))

    def _named(self, label: str, arguments: Sequence[Term] = ()) -> Box:
        label = self.names.get(label, label)
        shown = [self.box(argument).text for argument in arguments]
        if any(len(text) > 1 for text in shown):
            label = label.replace("#1 #2", "#1, #2")
        is_raised = "^" in re.sub(r"\(.*\)", "", label)
        return Box(self.label(label, shown), Binding.POWER if is_raised else Binding.ATOM)

    def label(self, label: str, arguments: Sequence[str]) -> str:
        return self.symbol(
            re.sub(r"#(\d)", lambda at: "".join(arguments[int(at[1]) - 1 : int(at[1])]), label)
        )

    def _negated(self, box: Box) -> Box:
        box = self.tight(box, Binding.SLASHED)
        return Box(self.minus + box.text, Binding.SIGNED, box.reaches)

    def _plus(self, parts: Sequence[Term]) -> Box:
        if len(parts) < 2:
            return self.box(parts[0]) if parts else Box("0")
        pieces = [self.tight(self.box(parts[0]), Binding.SIGNED).text]
        for part in parts[1:]:
            box = self.tight(self.box(part), Binding.SIGNED)
            if box.binding == Binding.SIGNED:
                pieces += [self.minus, box.text.removeprefix(self.minus)]
            else:
                pieces += ["+", box.text]
        return Box(" ".join(pieces), Binding.SUM)

    def _times(self, parts: Sequence[Term]) -> Box:
        boxes = [self.box(part) for part in parts]
        if len(boxes) < 2:
            return boxes[0] if boxes else Box("1")
        signed = boxes[0].binding == Binding.SIGNED and "/" not in boxes[0].text
        first = boxes[0]._replace(binding=Binding.PRODUCT) if signed else boxes[0]
        *leading, last = first, *boxes[1:]
        # Beside another bracketed sum, the last one is bracketed too.
        finish = self.closed if any(box.reaches for box in leading) else self.tight
        factors = [self.closed(box, Binding.PRODUCT) for box in leading]
        factors.append(finish(last, Binding.PRODUCT))
        text = factors[0].text
        for (before, after), part in zip(pairwise(factors), parts[1:], strict=True):
            numeric = re.match(r"(\\frac\{)?\d", after.text)
            follows_number = before.text.lstrip(self.minus).isdigit()
            dotted = numeric and (follows_number or after.text[0].isdigit())
            # A product that was put in for one factor is set off, as in x̄ · n x̄.
            is_inserted = isinstance(part, t.Times) and not t.free_indices(part.factors[0])
            dotted = dotted or (
                is_inserted and not follows_number and before.binding != Binding.FRACTION
            )
            text += (self.dot if dotted else self.gap(before.text, after.text)) + after.text
        negative = signed and not first.reaches
        return Box(text, Binding.SIGNED if negative else Binding.PRODUCT, factors[-1].reaches)

    def _prefixed(self, operator: str, body: Term) -> Box:
        operand = self.tight(self.box(body), Binding.SLASHED)
        return Box(f"{operator} {operand.text}", Binding.PRODUCT, reaches=True)


@lru_cache(maxsize=1 << 14)
def _unshadowed(term: Term, taken: frozenset[Term]) -> Term:
    """Rename the index of a sum where the same letter already means another row."""
    if isinstance(term, t.Repeated):
        body, index, lower, upper = term.args
        if index in taken:
            fresh = t.fresh_index(taken)
            body, index = t.substitute(body, {index: fresh}), fresh
        return term.func(_unshadowed(body, taken | {index}), index, lower, upper)
    if isinstance(term, t.Named) or not term.args:
        return term
    return term.func(*(_unshadowed(part, taken) for part in term.args))
