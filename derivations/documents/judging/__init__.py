"""From the readings of a step to its verdict."""
