"""The verdict on one step of a document."""

from dataclasses import replace

from derivations.counterexamples import Witness
from derivations.decide import proves
from derivations.documents.judging import confidence, laws
from derivations.documents.judging.arithmetic import judge_arithmetic
from derivations.documents.judging.assumptions import suppose
from derivations.documents.judging.definitions import (
    Subject,
    define,
    defined,
    pick,
    picked,
    subject_in,
)
from derivations.documents.judging.repairs import hint_for
from derivations.documents.judging.steps import (
    SIGNS,
    Outcome,
    Step,
    assumed,
    context_for,
    is_numeric,
    undecided,
)
from derivations.documents.judging.trials import Trial
from derivations.documents.meaning.fits import fit_in
from derivations.documents.meaning.scope import Scope
from derivations.documents.outline.cues import Role
from derivations.documents.outline.equations import (
    is_deviation,
    is_other_model,
    is_wider_model,
    line_in,
)
from derivations.latex.symbols import INDEX_LETTERS, powered, symbol_of, symbols_in
from derivations.latex.syntax import ZERO, Node, walk
from derivations.latex.tokens import COMPUTED
from derivations.terms import (
    Datum,
    Index,
    Named,
    Power,
    Relation,
    Term,
    Times,
    Total,
    equal,
)
from derivations.verdicts import Verdict

_GIVEN = (Role.SUPPOSITION, Role.CONDITION, Role.HYPOTHESIS)
_BOUNDED = ("R^2", "adjR^2", "r_", "h_")
_REUSED = ("t", "T", "F", "z", "Z", "L", "p")


def judge(step: Step, scope: Scope) -> Outcome:
    """Decide a step, and put in force whatever it defines or assumes."""
    if outcome := _by_its_form(step, scope):
        return outcome
    subject = subject_in(step, scope) if step.opens else None
    if outcome := _introduction(step, subject, scope):
        return outcome
    trial = Trial(step, scope)
    if subject and (outcome := _pick(subject, trial)):
        return outcome
    if trial.proof:
        return _proved(subject, trial)
    if outcome := laws.state_moment(step, scope) or _naming(step, scope):
        return outcome
    if subject and (outcome := _redefinition(subject, trial)):
        return outcome
    if _is_given(subject, trial):
        return suppose(step, scope, trial)
    return _challenge(trial)


def _by_its_form(step: Step, scope: Scope) -> Outcome | None:
    if step.sign == "sim":
        return laws.state_distribution(step, scope)
    if step.sign == "in":
        return assumed("it says where a value lies")
    if step.problem == COMPUTED:
        return assumed(COMPUTED)
    if step.left and step.right:
        if is_numeric(step.left) and is_numeric(step.right) and step.sign != "propto":
            return judge_arithmetic(step, scope)
        if outcome := _model_equation(step, step.left, step.right, scope):
            return outcome
        updates = step.right.kind == "sum" and step.right.parts[0] == step.left
        if (
            updates
            and len(step.right.parts) == 2
            and (found := symbol_of(step.left))
            and not found.indices
            and step.opens
        ):
            return assumed("it is an update, and no equation")
    if step.sign not in SIGNS:
        if step.sign == "approx" and is_numeric(step.right):
            return assumed("it is a value")
        return undecided("an approximation or a proportion is outside the method")
    if (
        all(symbol.is_plain and symbol.base in INDEX_LETTERS for symbol in step.symbols)
        and len(step.sides) == 2
    ):
        if step.sign == "!=" and len(step.symbols) == 2:
            first, second = (Index(symbol.base) for symbol in sorted(step.symbols, key=str))
            scope.note("relation", Relation(first, "!=", second), "rows", brief=True)
        elif len(step.symbols) == 2:
            scope.note("unread", "it may hold only for some of the indices", brief=True)
        return assumed("it gives the range of an index")
    return None


def _model_equation(step: Step, left: Node, right: Node, scope: Scope) -> Outcome | None:
    if not step.opens:
        return None
    if step.sign in ("=", "approx") and is_wider_model(left, right) and scope.survey.regression:
        matrices = not any(symbol.tags for symbol in symbols_in(right))
        if matrices or not (step.statement.formula.display or step.role is Role.SUPPOSITION):
            scope.note("doubt", "the text speaks of a wider model")
            scope.note("unread", "the text speaks of a wider model", brief=True)
        else:
            scope.note("wider model")
        return assumed("it states a model that is outside the method")
    if (
        scope.regression
        and step.sign == "="
        and is_other_model(left, right, scope.roles.errors)
        and step.statement.ordinal not in scope.survey.lines
        and not Trial(step, scope).proof
    ):
        if any(symbol.base == r"\mu" for symbol in symbols_in(right)):
            scope.note("sample", subject="y")
        scope.note("other model", "the text has turned to another model")
        return assumed("it states another model")
    line = line_in(left, step.sign, right) if step.statement.ordinal in scope.survey.lines else None
    if line is None or not scope.regression:
        return None
    estimated = line.slope.accents or line.slope.stem in scope.roles.estimates
    if line.response is None:
        first = step.statement.ordinal == next(iter(scope.survey.lines))
        function = str(left)[0] not in "Ey"
        return assumed("it states the model") if first and not function and not estimated else None
    if estimated and (line.response.accents or line.error):
        return None
    return assumed("it is the equation of a line" if estimated else "it states the model")


def _introduction(step: Step, subject: Subject | None, scope: Scope) -> Outcome | None:
    """The first `symbol = formula` for a symbol with no meaning, or the same words again."""
    if subject is None or is_numeric(step.right) or step.role is Role.HYPOTHESIS:
        return None
    own, symbol = subject.own, subject.symbol
    moment = laws.moment_of(step.right, context_for(step, scope))
    if moment and moment[1][0].indices and not symbol.indices:
        return None
    foreseen = own is not None and own.ordinal == step.statement.ordinal
    weights = subject.usual is not None and subject.usual.kind == "weights" and own is None
    if scope.survey.deviation_form and is_deviation(step.sides):
        return Outcome(Verdict.DEFINED, f"it defines {symbol}")
    if not subject.known or foreseen or weights:
        if (
            any(found.key == symbol.key for found in symbols_in(step.right or ZERO))
            and not subject.arguments
        ):
            return None
        definition = define(subject, step, scope)
        if definition.formula != step.right or step.right is None:
            return undecided(Trial(step, scope).problem or f"the meaning of {symbol} was not read")
        return defined(definition)
    earlier = scope.functions.get(symbol.key, []) if subject.arguments else [own] if own else []
    if any(found.formula == step.right and not found.tentative for found in earlier):
        return Outcome(Verdict.DEFINED, f"it repeats the definition of {symbol}")
    return None


def _pick(subject: Subject, trial: Trial) -> Outcome | None:
    """A formula may choose among a standard symbol's usual meanings."""
    step, scope, standard, key = trial.step, trial.scope, subject.usual, subject.symbol.key
    if standard is None or is_numeric(step.right) or standard.kind in ("data", "error"):
        return None
    if key in scope.picks and not (standard.drift or step.role is Role.DEFINITION):
        return None
    if trial.proof and not any(
        isinstance(q, tuple) and q[-1] == (standard.family or key)
        for q in trial.proof[0].context.reading.answers
    ):
        if key in scope.picks:
            return None
        if not any(
            other != subject.symbol and other.base[:2] == subject.symbol.base[:2] == "SS"
            for other in step.symbols
        ):
            tag = trial.proof[0].context.reading.meanings.get(key)
            if tag and len(standard.meanings) > 1:
                pick(subject, tag, scope)
        return None
    tag = picked(subject, step, scope)
    if tag is None:
        return None
    notes = (f"{subject.symbol} changes its meaning here ({tag})",) * (key in scope.picks)
    pick(subject, tag, scope)
    return Outcome(
        Verdict.DEFINED, f"it picks a usual meaning of {subject.symbol} ({tag})", notes=notes
    )


def _proved(subject: Subject | None, trial: Trial) -> Outcome:
    step, scope = trial.step, trial.scope
    if (
        step.role is not Role.CLAIM
        and laws.is_of_errors(step, scope)
        and len(step.statement.signs) == 1
    ):
        return assumed("it is part of the model")
    trial.learn()
    candidate, decision = trial.proof or _fail()
    outcome = candidate.outcome(decision)
    if set(decision.model.assumptions) - set(candidate.model.assumptions) and step.role in _GIVEN:
        return suppose(step, scope, trial)
    return outcome


def _fail() -> tuple:
    raise AssertionError


def _naming(step: Step, scope: Scope) -> Outcome | None:
    """`formula = symbol` names the formula, if the symbol is new and the step is about data."""
    subject = subject_in(step, scope, on_right=True)
    if (
        subject is None
        or subject.known
        or subject.own
        or subject.arguments
        or is_numeric(step.left)
    ):
        return None
    if str(subject.symbol) in INDEX_LETTERS or (
        step.role in _GIVEN and not laws.moment_of(step.left, context_for(step, scope))
    ):
        return None
    named = (
        not subject.symbol.is_plain or len(subject.symbol.base) > 1 or step.role is Role.DEFINITION
    )
    if not named or not (scope.survey.statistical or step.role is Role.DEFINITION):
        return None
    definition = define(subject, step, scope)
    if definition.terms:
        return defined(definition)
    del scope.definitions[subject.symbol.key]
    return None


def _redefinition(subject: Subject, trial: Trial) -> Outcome | None:
    """A formula that disagrees with the meaning in force either changes it or is an error."""
    step, scope, standard = trial.step, trial.scope, subject.usual
    kind = (
        standard.kind if standard and not (subject.own and not subject.own.tentative) else "letter"
    )
    if (
        is_numeric(step.right)
        or _has_worked_numbers(step)
        or step.role is Role.HYPOTHESIS
        or not subject.known
    ):
        return None
    if subject.arguments and subject.symbol.accents and not subject.own:
        kind = "statistic"
    if (
        kind == "error"
        and trial.first
        and any("residual" in s.text.lower() for s in step.sentence.context)
    ):
        residual = fit_in(trial.first.context).residuals[Index((*subject.symbol.indices, "i")[0])]
        if proves(equal(residual, trial.first.relation.right), trial.first.model):
            return defined(define(subject, step, scope, tentative=True), redefined=True)
    if kind in ("data", "error") or (step.role in (Role.CONDITION, Role.SUPPOSITION) and standard):
        return None
    if kind != "statistic" and step.role in (Role.DEFINITION, Role.SUPPOSITION, Role.CONDITION):
        slip = (
            standard is not None
            and _challenge(trial, "it is a definition").verdict is Verdict.REFUTED
        )
        return defined(define(subject, step, scope, tentative=slip), redefined=True)
    symbol = subject.symbol
    firm = (
        subject.own is not None
        and subject.own.section == scope.section
        and (not symbol.is_plain or symbol.is_word)
        and not subject.arguments
    )
    free_letter = (
        kind == "letter"
        and not (firm and step.role is Role.CLAIM)
        and not (
            standard and not standard.shaky and symbol.base in "rh" and step.role is Role.CLAIM
        )
    )
    doubt = (
        "a letter may be used again"
        if free_letter or (kind == "estimator" and step.role is Role.GLOSS)
        else ""
    )
    if symbol.base in _REUSED and not standard and not subject.arguments:
        outcome = undecided("")
    else:
        outcome = _challenge(trial, doubt)
    if outcome.verdict is Verdict.REFUTED or trial.first is None:
        return outcome
    if outcome.decision is not None:
        return outcome
    if kind == "letter" and not firm:
        return defined(define(subject, step, scope), redefined=True)
    if standard and not subject.arguments:
        define(subject, step, scope, tentative=True)
    return outcome


def _has_worked_numbers(step: Step) -> bool:
    """Whether a step holds a number that only data could have put there."""
    if step.left and (found := symbol_of(step.left)) and found.base.lower() == "y" and step.right:
        if {symbol.base.lower() for symbol in symbols_in(step.right)} == {"x"} and any(
            part.kind == "number" for part in walk(step.right)
        ):
            return True
    scripted = {
        part
        for side in step.sides
        for node in walk(side)
        if node.kind in ("sub", "sup")
        for part in walk(node.parts[1])
    }
    numbers = [
        p.text
        for side in step.sides
        for p in walk(side)
        if p.kind == "number" and p not in scripted
    ]
    return any("." in digits or int(digits) > 4 for digits in numbers)


def _is_given(subject: Subject | None, trial: Trial) -> bool:
    """Whether a step that cannot be proved is a condition or a value, and no claim at all."""
    step, candidate = trial.step, trial.first
    if step.role in _GIVEN:
        return True
    if candidate is None:
        return False
    claim = candidate.relation
    data = subject is not None and subject.usual is not None and subject.usual.kind == "data"
    if data and step.role in (Role.GLOSS, Role.DEFINITION):
        return True
    response = symbol_of(step.left)
    line = response and response.is_plain and response.base in trial.scope.roles.responses
    if _has_worked_numbers(step) or (line and claim.sign == "=" and candidate.context.regression):
        return True
    if not any(map(is_numeric, step.sides)):
        return False
    node, term = (step.right, claim.right) if is_numeric(step.left) else (step.left, claim.left)
    if claim.sign != "=":
        return not (isinstance(term, Named) and term.label.startswith(_BOUNDED))
    lone = node is not None and powered(node) is not None
    constraint = (
        bool(candidate.context.reading.findings.unknown)
        and isinstance(term, Total)
        and candidate.context.regression
    )
    return (
        lone
        or _is_raw_sum(term)
        or constraint
        or (step.role is Role.GLOSS and not step.statement.formula.display)
    )


def _is_raw_sum(term: Term) -> bool:
    if isinstance(term, Total | Times | Power):
        parts = term.args[:1] if isinstance(term, Total | Power) else term.args
        return all(map(_is_raw_sum, parts))
    return isinstance(term, Datum)


def _challenge(trial: Trial, doubt: str = "") -> Outcome:
    """Refute a step, if no fair doubt remains that it is an error."""
    step, candidate = trial.step, trial.first
    if candidate is None:
        return undecided(trial.problem)
    read = {"relation": candidate.relation, "names": dict(candidate.context.reading.findings.names)}
    if bar := next(confidence.bars(trial, candidate), ""):
        return replace(undecided(bar), **read)
    doubt = next(confidence.doubts(trial, candidate), doubt)
    outcome = trial.refutation()
    witness = outcome.decision.counterexample if outcome.decision else None
    if witness is None or outcome.decision is None:
        return replace(undecided(doubt), **read) if trial.findings.unknown else outcome
    if candidate.relation.sign in ("<", ">") and witness.left == witness.right:
        loose = replace(step, sign=step.sign + "=")
        if Trial(loose, trial.scope).refutation().verdict is not Verdict.REFUTED:
            return replace(undecided("it fails only where the two sides are equal"), **read)
    if excuse := trial.excuse():
        return replace(undecided(f"it holds if {excuse}"), **read)
    doubt = doubt or _value_doubt(step, outcome, witness)
    hint, telling = hint_for(trial, outcome.decision)
    if doubt and not telling:
        return replace(undecided(f"it does not hold in general, but {doubt}"), hint=hint, **read)
    return replace(outcome, hint=hint)


def _value_doubt(step: Step, outcome: Outcome, witness: Witness) -> str:
    """A side that is set to a number other than 0 may be a worked value, unless it is constant."""
    if step.sign != "=" or not is_numeric(step.right) or step.right == ZERO or not outcome.decision:
        return ""
    claim, model = outcome.decision.claim, outcome.decision.model
    constant = witness.left.is_Rational and proves(equal(claim.left, witness.left), model)
    return "" if constant else "it may be a worked value"
