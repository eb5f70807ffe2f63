"""Which of the author's letters play which part in the regression."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from derivations.documents.outline.equations import Line
from derivations.latex.symbols import Symbol

_USUAL_COEFFICIENTS = {
    r"\alpha": "intercept",
    r"\beta": "slope",
    r"\beta_{0}": "intercept",
    r"\beta_{1}": "slope",
}


@dataclass(frozen=True)
class Roles:
    """`coefficients` and `estimates` map stems to "intercept" or "slope". The rest hold letters.

    An estimate is a letter such as b_1 that stands for the fitted coefficient with no hat.
    """

    coefficients: Mapping[str, str] = field(default_factory=lambda: _USUAL_COEFFICIENTS)
    estimates: Mapping[str, str] = field(default_factory=dict)
    predictors: tuple[str, ...] = ("x", "X")
    responses: tuple[str, ...] = ("y", "Y")
    errors: tuple[str, ...] = ("U", "u", r"\epsilon")
    has_intercept: bool = True
    centred: bool = False
    named: bool = False

    @property
    def names(self) -> dict[str, str]:
        """The letters of the latest model equation, by the theory's names for them."""
        first = {part: stem for stem, part in reversed(list(self.coefficients.items()))}
        found = {r"\alpha": first.get("intercept"), r"\beta": first.get("slope")}
        found |= {"x": self.predictors[0], "y": self.responses[0]}
        return {name: letter for name, letter in found.items() if letter}

    def part_of(self, symbol: Symbol) -> str | None:
        """Which coefficient a symbol is or estimates."""
        stem = replace(symbol, accents=()).stem
        return self.coefficients.get(stem) or self.estimates.get(stem)

    def is_estimate(self, symbol: Symbol) -> bool:
        return bool(self.part_of(symbol)) and (
            symbol.accents == ("hat",) or symbol.stem in self.estimates
        )

    def is_about(self, line: Line) -> bool:
        """Whether a line relates the same variables, and is not some other regression."""
        variables = [symbol for symbol in (line.predictor, line.response) if symbol]
        symbols = variables + list(line.coefficients.values())
        if any(set(symbol.accents) - {"hat"} for symbol in symbols):
            return False
        if not self.named:
            return True
        if any(symbol.marks for symbol in symbols) or line.predictor.base in self.responses:
            return False
        if line.response and line.response.base in self.predictors:
            return False
        if line.centred != self.centred:
            return False
        new_x = line.predictor.base not in self.predictors
        if line.response and line.response.indices and line.predictor.indices:
            new_y = line.response.base not in self.responses
            if new_x != new_y:  # An example renames both, and a second fit only one.
                return False
        return not new_x or bool(self.part_of(line.slope))

    def adopting(self, line: Line, latin_estimates: bool) -> Roles:
        """The roles once a model equation has named some of them."""
        parts = {replace(s, accents=()).stem: part for part, s in line.coefficients.items()}
        predictors = _with(self.predictors, line.predictor, line.response)
        responses = _with(self.responses, line.response, line.predictor)
        roles = replace(self, predictors=predictors, responses=responses)
        if latin_estimates and not line.slope.base.startswith("\\") and not line.slope.accents:
            return replace(roles, estimates={**self.estimates, **parts})
        if line.slope.accents and self.named:
            return replace(roles, coefficients={**parts, **self.coefficients})
        kept = self.coefficients if self.named or not line.slope.base.startswith("\\") else {}
        errors = self.errors
        if line.error and not line.error.accents and not line.slope.accents:
            errors = (line.error.base, *(self.errors if self.named else ()))
        return replace(
            roles,
            coefficients=parts | {stem: part for stem, part in kept.items() if stem not in parts},
            errors=errors,
            has_intercept=line.intercept is not None,
            centred=line.centred,
            named=True,
        )


def _with(letters: tuple[str, ...], symbol: Symbol | None, other: Symbol | None) -> tuple[str, ...]:
    """A variable of an example, as in wage = a + b educ, names no column unless it has rows. The
    `other` variable may take a usual letter, as income Y does when it explains consumption."""
    if symbol is None or symbol.base in letters or not symbol.indices:
        return letters
    taken = other.base.lower() if other and other.indices else ""
    cases = (symbol.base, symbol.base.swapcase())[: 1 + (symbol.base.lower() in ("x", "y"))]
    return *cases, *(letter for letter in letters if letter.lower() != taken)
