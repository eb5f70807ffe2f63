"""The rules for the mean of one monomial, and the hypotheses on moments that they cite."""

from derivations import terms
from derivations.proofs.lean.script import Block, Frac, Rewriting, cited
from derivations.proofs.lean.statement import Hypothesis, Statement, symbol
from derivations.proofs.lean.syntax import (
    ONE,
    Apply,
    Cov,
    Mean,
    Range,
    Var,
    moment,
)
from derivations.terms import (
    Delta,
    Law,
    Negative,
    Plus,
    Power,
    Relation,
    Term,
    Times,
    Total,
    equal,
    free_indices,
    substitute,
    unequal,
)
lazy from derivations.proofs.lean.fields import Prover


def unfolded(term: Var | Cov) -> Term:
    """The definition of Var or Cov."""

    def centred(part: Term) -> Term:
        return Plus(part, Negative(moment(Mean, part, term.index)))

    if isinstance(term, Var):
        return moment(Mean, Power(centred(term.body), 2), term.index)
    return moment(Mean, Times(*map(centred, term.body.factors)), term.index)


def of_monomial(prover: Prover, term: Mean, block: Block) -> Frac:
    found = _Rules(prover.statement, block, term.index).rewriting(term.body)
    return prover.rewrite(term, *found, block) if found else prover.atom(term, block)


class _Rules:
    def __init__(self, statement: Statement, block: Block, outcome: Term) -> None:
        self.statement, self.block, self.outcome = statement, block, outcome

    def mean(self, body: Term) -> Term:
        return moment(Mean, body, self.outcome)

    def rewriting(self, body: Term) -> Rewriting | None:
        match body:
            case 1:
                return ONE, "hE.one"
            case Times((rest, Total() as inside)):
                return Total(self.mean(Times(rest, inside.body)), *inside.args[1:]), "hE.sum"
            case Apply():
                return self._given(body, "mean")
            case Power(Apply() as datum, 2) if found := self._given(datum, "variance"):
                return Plus(found[0], Power(self.mean(datum), 2)), f"hE.square {found[1]}"
            case Times((Apply() as first, Apply() as second)):
                return self._product(first, second)
        return None

    def _law(self, datum: Apply) -> Law | None:
        subject = self.statement.symbols[datum.name]
        law = next(
            (law for law in self.statement.model.laws if symbol(law.subject) == subject), None
        )
        facts = (fact for row in datum.arguments[:-1] for fact in Range(row).facts())
        return law if law and all(map(self.block.decide, facts)) else None

    def _cite(self, label: str, claim: Relation, data: list[Apply], distinct: bool = False) -> str:
        """State a hypothesis for all rows, unless it is stated already, and apply it to these."""
        statement = self.statement
        indices = [statement.integer(index) for index in free_indices(claim.left)]
        name = statement.names.of((label, claim.left), label)
        relation = equal(statement.value(claim.left), statement.value(claim.right))
        premises = (unequal(*indices),) if distinct else ()
        statement.moments[name] = Hypothesis(name, relation, tuple(map(Range, indices)), premises)
        return cited(name, (row for datum in data for row in datum.arguments[:-1]))

    def _given(self, datum: Apply, which: str) -> Rewriting | None:
        """The mean or the variance of one value, as its law gives it."""
        if (law := self._law(datum)) is None:
            return None
        operator = terms.Expectation if which == "mean" else terms.Variance
        given, rows = getattr(law, which), datum.arguments[:-1]
        if given is None and law.identical and rows not in ((), (ONE,)):
            given = operator(substitute(law.subject, {terms.i: 1}))
        if given is None:
            return None
        proof = self._cite(f"{which}_{datum.name}", equal(operator(law.subject), given), [datum])
        row = dict(zip([self.statement.integer(terms.i)], rows, strict=False))
        return substitute(self.statement.value(given), row), proof

    def _product(self, first: Apply, second: Apply) -> Rewriting | None:
        laws = self._law(first), self._law(second)
        if not any(laws):
            return None
        u, v = (self.statement.symbols[datum.name] for datum in (first, second))
        claim = equal(terms.Covariance(u, substitute(v, {terms.i: terms.j})), 0)
        apart = Times(self.mean(first), self.mean(second))
        if u != v:
            label = f"uncorrelated_{first.name}_{second.name}"
            return apart, f"hE.product {self._cite(label, claim, [first, second])}"
        if not all(laws):
            return None
        proof = self._cite(f"uncorrelated_{first.name}", claim, [first, second], distinct=True)
        variance = Plus(self.mean(Power(first, 2)), Negative(Power(self.mean(first), 2)))
        together = Times(Delta(first.arguments[0], second.arguments[0]), variance)
        return Plus(apart, together), f"hE.rows {first.name} {proof}"
