"""Check and prove the formulas of regression."""
