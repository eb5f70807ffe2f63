"""Worked solutions. They are the only results that load the theory, and with it SymPy."""
