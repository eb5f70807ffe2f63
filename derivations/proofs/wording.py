"""Conditions, models and counterexamples in a reader's words."""

from collections.abc import Iterable, Mapping, Sequence

import sympy

from derivations import terms as t
from derivations.counterexamples import Distribution, Witness
from derivations.latex.printing import to_latex
from derivations.latex.typesetting import Names
from derivations.proofs.phrases import Phrase, joined, spoken
from derivations.terms import Condition, Law, Model, Term


def condition_phrase(condition: Condition) -> Phrase:
    if isinstance(condition, t.Varies):
        return ("the ", condition.row, " are not all equal")
    if condition.sign == "!=" and condition.right == 0:
        match condition.left:
            case t.Total(t.Power(row, 2), t.i, 1, t.n) | t.Named(
                _, t.Total(t.Power(t.Datum() as row, 2), t.i, 1, t.n)
            ):
                return ("the ", row, " are not all 0")
    indices = t.free_indices(*condition.sides)
    about_rows = any(isinstance(part, t.Datum) for s in condition.sides for part in t.subterms(s))
    if indices and about_rows:
        return (condition, " for every ", *joined((index,) for index in indices))
    return (condition,)


def condition_text(condition: Condition, names: Names | None = None) -> str:
    """A condition in words.

    >>> condition_text(t.Varies(t.data("x").row)), condition_text(t.n > 2)
    ('the xᵢ are not all equal', 'n > 2')
    """
    return spoken(condition_phrase(condition), names)


def strongest(conditions: Iterable[Condition]) -> list[Condition]:
    """Each condition once, and of the bounds on n only the highest, if it says anything new."""
    distinct = list(dict.fromkeys(conditions))
    bounds = [
        c
        for c in distinct
        if isinstance(c, t.Relation) and (c.left, c.sign) == (t.n, ">") and c.right.is_Integer
    ]
    highest = sorted(bounds, key=lambda bound: bound.right)[-1:]
    if highest == [t.n > 1] and any(isinstance(condition, t.Varies) for condition in distinct):
        highest = []
    return [condition for condition in distinct if condition not in bounds] + highest


def _law_phrase(law: Law) -> Phrase:
    moments = [("mean ", law.mean), ("variance ", law.variance)]
    known: list[Phrase] = [(word, value) for word, value in moments if value is not None]
    if t.free_indices(law.subject):
        kinds = [
            "independent",
            *["identically distributed"] * law.identical,
            *["normal"] * law.normal,
        ]
        described: Phrase = ("the ", law.subject, " are ", *joined((kind,) for kind in kinds))
    else:
        described = (law.subject, " is " + "normal and " * law.normal + "independent of the rest")
    return (*described, ", with ", *joined(known)) if known else described


def _variables_phrase(subjects: list[Term], kind: str) -> list[Phrase]:
    what = f" are {kind}" if subjects[1:] else " is a random variable"
    return [(*joined((subject,) for subject in subjects), what)] if subjects else []


def model_phrases(model: Model, *terms: Term) -> list[Phrase]:
    """What the model takes for granted, as far as it bears on the terms."""
    used = t.symbols_of(*terms)
    phrases: list[Phrase] = []
    if t.has_expectation(*terms):
        laws = [law for law in model.laws if t.symbols_of(law.subject) <= used]
        bare = [law.subject for law in laws if law == Law(law.subject) and law.subject in used]
        joint = [subject for subject in model.dependent if t.symbols_of(subject) <= used]
        phrases += [_law_phrase(law) for law in laws if law.subject not in bare]
        phrases += _variables_phrase(bare, "independent random variables")
        phrases += _variables_phrase(joint, "random variables with any joint distribution")
    return phrases + [
        condition_phrase(assumption)
        for assumption in model.assumptions
        if t.symbols_of(*assumption.sides) & used or not t.symbols_of(*assumption.sides)
    ]


def model_text(model: Model, *terms: Term, names: Names | None = None) -> list[str]:
    return [spoken(phrase, names) for phrase in model_phrases(model, *terms)]


def number_term(value: sympy.Basic) -> Term:
    """An exact number as a term, so that it prints as a formula does."""
    if isinstance(value, sympy.Tuple):
        return t.Point(*map(number_term, value))
    if value.is_Rational or value == sympy.pi:
        return value
    if value.is_Add:
        parts = sorted(value.as_ordered_terms(), key=lambda part: part.could_extract_minus_sign())
        return t.Plus(*map(number_term, parts))
    if value.could_extract_minus_sign():
        return t.Negative(number_term(-value))
    if value == sympy.E or isinstance(value, sympy.exp):
        return t.Exp(number_term(value.as_base_exp()[1]))
    above, below = sympy.fraction(value)
    if below != 1:
        return t.Quotient(number_term(above), number_term(below))
    if value.is_Pow and value.exp == sympy.S.Half:
        return t.Root(number_term(value.base))
    kinds = {sympy.Mul: t.Times, sympy.Pow: t.Power, sympy.log: t.Log, sympy.Abs: t.Absolute}
    return kinds[value.func](*map(number_term, value.args))


def value_phrase(value: sympy.Basic) -> Phrase:
    """An exact number, and its first digits if they are not plain to see."""
    is_plain = isinstance(value, sympy.Tuple) or value.is_Rational
    return (number_term(value),) + (() if is_plain else (f" (about {value.evalf(5)})",))


def point_term(coordinates: Sequence[Term]) -> Term:
    """Several values in brackets, or one as it is."""
    return t.Point(*coordinates) if coordinates[1:] else coordinates[0]


def _distribution_phrase(law: Distribution) -> Phrase:
    subject = point_term(law.subjects)
    if law.normal:
        mean, variance = map(number_term, law.normal)
        return (subject, " is normal with mean ", mean, " and variance ", variance)
    values = [(point_term(tuple(map(number_term, values))),) for values, _ in law.outcomes]
    chances = [(number_term(chance),) for _, chance in law.outcomes]
    if len(values) == 1:
        return (subject, " is always ", *values[0])
    listed = (subject, " is ", *joined(values, last=" or "))
    if len(set(chances)) == 1:
        return (*listed, " with equal probability")
    return (*listed, " with probabilities ", *joined(chances))


def _settings(values: Mapping[str, Term | int]) -> list[Phrase]:
    return [
        (t.equal(t.Variable(name), number_term(t.as_term(value))),)
        for name, value in values.items()
    ]


def setting_phrases(witness: Witness) -> list[Phrase]:
    """All that a witness holds besides its columns: variables, rows and distributions."""
    size = {"n": witness.n} if witness.n and not witness.columns else {}
    settings = _settings({**size, **witness.variables, **witness.indices})
    return settings + [_distribution_phrase(law) for law in witness.distributions]


def outcome_phrase(witness: Witness) -> Phrase:
    left, right = value_phrase(witness.left), value_phrase(witness.right)
    if witness.better:
        point = joined(_settings(witness.better))
        gives = (": the objective is ", *left, " on the left and ", *right, " on the right")
        return ("the point with ", *point, " is better", *gives)
    return ("the left side is ", *left, " and the right side is ", *right)


def witness_lines(witness: Witness, names: Names | None = None) -> list[str]:
    """A counterexample as text: its data, any distributions, and last the two values."""
    columns = {name: sympy.Tuple(*values) for name, values in witness.columns.items()}
    settings = _settings(columns) + setting_phrases(witness)
    data = joined((phrase for phrase in settings if len(phrase) == 1), last=", ")
    lines = [data, *(phrase for phrase in settings if len(phrase) > 1), outcome_phrase(witness)]
    return [spoken(line, names) for line in lines if line]


def witness_json(witness: Witness, names: Names | None = None) -> dict[str, object]:
    """A counterexample as JSON data. Exact numbers are strings, as SymPy writes them."""
    rename = names or {}

    def strings(values: Mapping[str, Term]) -> dict[str, str]:
        return {rename.get(name, name): str(value) for name, value in values.items()}

    def law_json(law: Distribution) -> dict[str, object]:
        subjects = [to_latex(subject, names) for subject in law.subjects]
        if law.normal:
            mean, variance = map(str, law.normal)
            return {"of": subjects, "normal": {"mean": mean, "variance": variance}}
        outcomes = [{"values": [*map(str, v)], "probability": str(p)} for v, p in law.outcomes]
        return {"of": subjects, "outcomes": outcomes}

    return {
        "n": witness.n,
        "columns": {rename.get(c, c): [*map(str, values)] for c, values in witness.columns.items()},
        "variables": strings(witness.variables),
        "indices": witness.indices,
        "distributions": [law_json(law) for law in witness.distributions],
        "better": strings(witness.better),
        "left": str(witness.left),
        "right": str(witness.right),
    }
