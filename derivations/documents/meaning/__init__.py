"""Syntax to terms: what each symbol means at one place in a document."""
