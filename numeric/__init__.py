"""Fit lines with formulas generated from the proved theory."""
