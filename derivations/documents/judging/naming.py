"""The verdict on `symbol = formula`: a definition, a pick of a usual meaning, or a claim."""

from derivations.decide import proves
from derivations.documents.judging.challenges import challenge
from derivations.documents.judging.confidence import Doubt
from derivations.documents.judging.definitions import Subject, define, pick, picked, subject_in
from derivations.documents.judging.edits import Weight
from derivations.documents.judging.givens import GIVEN, is_worked
from derivations.documents.judging.laws import moment_of
from derivations.documents.judging.steps import Outcome, Step, is_numeric, undecided
from derivations.documents.judging.trials import Trial
from derivations.documents.meaning.calculus import is_primed
from derivations.documents.meaning.fits import fit_in
from derivations.documents.meaning.scope import Definition
from derivations.documents.outline.equations import is_deviation
from derivations.documents.outline.kinds import Kind
from derivations.documents.outline.leads import Role
from derivations.latex.symbols import INDEX_LETTERS, Symbol
from derivations.terms import Index, equal, free_indices
from derivations.verdicts import Verdict

# Test statistics and the like, which take a new formula with each use.
_REUSED = ("t", "T", "F", "z", "Z", "L", "p")


def _defined(definition: Definition, again: bool = False, hint: str = "") -> Outcome:
    symbol = definition.symbol
    if not definition.terms:
        return undecided(f"it gives {symbol} a meaning that could not be read")
    notes = (f"{symbol} is redefined here",) if again else ()
    return Outcome(Verdict.DEFINED, f"it defines {symbol}", notes=notes, hint=hint)


def introduce(subject: Subject, trial: Trial) -> Outcome | None:
    """The first formula for a symbol with no meaning, or the same formula again."""
    step, scope, own, symbol = trial.step, trial.scope, subject.own, subject.symbol
    # A hypothesis is about parameters. With a bar or a hat in it, it is a statistic for the test.
    hypothesis = step.role is Role.HYPOTHESIS and not any(s.accents for s in step.symbols)
    if is_numeric(step.right) or hypothesis or subject.is_circular:
        return None
    moment = moment_of(step.right, trial.context)
    if moment and moment[1][0].indices and not symbol.indices:  # As in mu = E[X_i].
        return None
    if scope.survey.deviation_form and is_deviation(step.sides):
        return Outcome(Verdict.DEFINED, f"it defines {symbol}")
    foreseen = own is not None and own.ordinal == step.statement.ordinal
    if not subject.known or foreseen or subject.kind == "weights":
        if (fact := scope.fact(Kind.ARBITRARY, symbol.stem)) and fact.value and step.role in GIVEN:
            scope.note(Kind.UNREAD_MOMENTS, f"the text restricts {symbol} after giving the model")
        definition = define(subject, step, scope)
        if step.right is None or definition.formula != step.right:
            return undecided(trial.problem or f"the meaning of {symbol} was not read")
        return _defined(definition)
    earlier = scope.functions.get(symbol.key, []) if subject.arguments else filter(None, [own])
    if any(found.formula == step.right and not found.tentative for found in earlier):
        return Outcome(Verdict.DEFINED, f"it repeats the definition of {symbol}")
    return None


def choose(subject: Subject, trial: Trial) -> Outcome | None:
    """A formula may choose among a standard symbol's usual meanings."""
    step, scope, usual, key = trial.step, trial.scope, subject.usual, subject.symbol.key
    if usual is None or is_numeric(step.right) or usual.kind in ("data", "error"):
        return None
    if step.sentence.denial:
        return None
    if key in scope.picks and not (usual.drift or step.role is Role.DEFINITION):
        return None
    reading = trial.proof[0].context.reading if trial.proof else None
    if reading and not reading.departs_in(usual.family or key):
        # SSR = SST - SSE is true in either convention, so it picks neither.
        sums = [symbol for symbol in step.symbols if symbol.base.startswith("SS")]
        neutral = subject.symbol in sums and len(sums) > 1
        if key in reading.meanings and len({*usual.meanings, *usual.picked}) > 1 and not neutral:
            pick(subject, reading.meanings[key], scope)
        return None
    tag = picked(subject, step, scope)
    if tag is None:
        return None
    notes = (f"{subject.symbol} changes its meaning here ({tag})",) if key in scope.picks else ()
    pick(subject, tag, scope)
    reason = f"it picks a usual meaning of {subject.symbol} ({tag})"
    return Outcome(Verdict.DEFINED, reason, notes=notes)


def name_result(trial: Trial) -> Outcome | None:
    """`formula = symbol` names the formula, if the symbol is new and looks like a name."""
    step, scope = trial.step, trial.scope
    subject = subject_in(step, scope, on_right=True)
    if subject is None or subject.known or subject.own or subject.arguments:
        return None
    symbol, said = subject.symbol, step.role is Role.DEFINITION
    conditional = step.role in GIVEN and not moment_of(step.left, trial.context)
    if conditional or is_numeric(step.left) or str(symbol) in INDEX_LETTERS:
        return None
    distinctive = not symbol.is_plain or len(symbol.base) > 1
    if not (said or (distinctive and scope.survey.statistical)):
        return None
    if (definition := define(subject, step, scope)).terms:
        return _defined(definition)
    del scope.definitions[symbol.key]
    return None


def redefine(subject: Subject, trial: Trial) -> Outcome | None:
    """A formula that disagrees with the meaning in force either changes it or is an error."""
    step, scope, kind = trial.step, trial.scope, subject.kind
    if is_numeric(step.right) or is_worked(step) or not subject.known:
        return None
    if kind == "error" and _is_called_residual(subject, trial):
        return _defined(define(subject, step, scope, tentative=True), again=True)
    if kind in ("data", "error") or step.role is Role.HYPOTHESIS:
        return None
    if step.role in GIVEN and subject.usual:
        return None
    standard = kind == "statistic" or (
        subject.arguments and subject.symbol.is_word and not subject.own
    )
    if not standard and step.role in (Role.DEFINITION, *GIVEN) and not _has_stray_index(trial):
        # One edit away from the usual meaning, it may be a slip that later steps do not follow.
        outcome = challenge(trial, Doubt("it defines")) if subject.usual else None
        hint = outcome.hint if outcome and outcome.verdict is Verdict.REFUTED else ""
        return _defined(define(subject, step, scope, tentative=bool(hint)), again=True, hint=hint)
    if subject.symbol.base in _REUSED and not (subject.usual or subject.arguments):
        return _defined(define(subject, step, scope), again=True)
    if subject.arguments and is_primed(subject.symbol) and not subject.own:
        if (outcome := challenge(trial)).verdict is Verdict.UNDECIDED:
            define(subject, step, scope)  # Later steps follow the author's derivative.
        return outcome
    return _error_or_new_meaning(subject, trial)


def _has_stray_index(trial: Trial) -> bool:
    claim = trial.first.relation if trial.first else None
    return claim is not None and free_indices(*claim.sides) != free_indices(claim.left)


def _error_or_new_meaning(subject: Subject, trial: Trial) -> Outcome:
    step, scope, usual, symbol = trial.step, trial.scope, subject.usual, subject.symbol
    recent = subject.own is not None and subject.own.section == scope.section
    firm = recent and not subject.arguments and (symbol.is_word or not symbol.is_plain)
    familiar = usual is not None and not usual.shaky and symbol.base in ("r", "h")
    root = symbol == Symbol("R") and not subject.squared  # Only its square is a standard name.
    free = root or (subject.kind == "letter" and not (firm or familiar))
    doubtful = free or (subject.kind != "statistic" and step.role is Role.GLOSS)
    doubt = Doubt("it may give the symbol a new meaning", _outweighing(subject, step, recent))
    outcome = challenge(trial, doubt) if doubtful else challenge(trial)
    if trial.first is None or outcome.decision is not None:
        return outcome
    if free or (familiar and (step.role is Role.GLOSS or trial.findings.unknown)):
        return _defined(define(subject, step, scope), again=True, hint=outcome.hint)
    if usual and not subject.arguments:
        define(subject, step, scope, tentative=True)
    return outcome


def _outweighing(subject: Subject, step: Step, recent: bool) -> Weight:
    """An author seldom gives a letter of their own a second meaning that is much like the first,
    unless they say "where" or "here" in a later section."""
    if subject.own and step.role is Role.CLAIM:
        return Weight.SLIGHT
    anew = subject.own and step.role is Role.GLOSS and not recent
    return Weight.DECISIVE if anew else Weight.TELLING


def _is_called_residual(subject: Subject, trial: Trial) -> bool:
    """Many authors use the error's letter for the residual too, and say so."""
    said = any("residual" in sentence.text.lower() for sentence in trial.step.sentence.context)
    if not said or trial.first is None or not subject.symbol.indices:
        return False
    residual = fit_in(trial.context).residuals[Index(subject.symbol.indices[0])]
    return proves(equal(residual, trial.first.relation.right), trial.first.model) is not None
