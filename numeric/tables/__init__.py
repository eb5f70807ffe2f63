"""Tables in files: finding them, choosing their columns, and reading those in chunks."""
