"""Proofs and counterexamples as pages of paragraphs and formulas, in no format yet."""
