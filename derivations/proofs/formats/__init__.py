"""A page of proofs in each output format."""

from enum import StrEnum
from importlib import import_module

lazy from derivations.proofs.pages.blocks import Page


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    LATEX = "latex"
    HTML = "html"
    JSON = "json"
    LEAN = "lean"


def written(page: Page, format: Format) -> str:
    """A page as text, Markdown, LaTeX or HTML. Only the module for that format is loaded."""
    text: str = import_module(f"{__name__}.{format}").write(page)
    return text
