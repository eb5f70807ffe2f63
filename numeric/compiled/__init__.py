"""The loops that add up the sums. Only this package imports Numba."""
