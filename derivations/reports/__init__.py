"""The results of checking documents, for people and for programs."""
