"""A result as JSON data."""

from derivations.decide import Decision
from derivations.latex.plain import to_text
from derivations.latex.printing import to_latex
from derivations.proofs.phrases import spoken
from derivations.proofs.steps import Chain, Proof
from derivations.proofs.wording import condition_text, model_text, witness_json


def _chain(chain: Chain) -> dict[str, object]:
    steps = [
        {
            "sign": step.sign,
            "latex": to_latex(step.term),
            "text": to_text(step.term),
            "reason": spoken(step.why),
            "theorems": [reason.theorem.name for reason in step.reasons if reason.theorem],
        }
        for step in chain.steps
    ]
    start = {"latex": to_latex(chain.start), "text": to_text(chain.start)}
    return {
        "before": spoken(chain.before),
        "start": start,
        "steps": steps,
        "after": spoken(chain.after),
    }


def claim_json(decision: Decision, proof: Proof | None) -> dict[str, object]:
    witness = decision.counterexample
    return {
        "latex": to_latex(decision.claim),
        "verdict": decision.verdict,
        "model": model_text(decision.model, *decision.claim.sides),
        "conditions": [condition_text(condition) for condition in decision.conditions],
        "counterexample": witness and witness_json(witness),
        "reason": decision.reason,
        "proof": proof and [_chain(chain) for chain in proof.chains],
    }
