"""Results for people: as text in a terminal, and as HTML in Jupyter or on a page."""
