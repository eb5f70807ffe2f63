"""From rows to the sums that settle every statistic: which pass runs, and on which threads."""

from numeric.sums.exact import Sums, exact_sums

__all__ = ["Sums", "exact_sums"]
