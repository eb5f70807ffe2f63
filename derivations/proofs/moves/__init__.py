"""The moves that a textbook makes, and which of them apply to a term."""
