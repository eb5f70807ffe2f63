"""Proofs for people, their output formats, and Lean."""
