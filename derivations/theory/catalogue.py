"""Every theorem by name, in teaching order."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from importlib import import_module
from types import MappingProxyType

from derivations.theory.theorem import Theorem

CHAPTERS = (
    "sums",
    "normal_equations",
    "slope",
    "residuals",
    "minimum",
    "decomposition",
    "random_variables",
    "one_sample",
    "variance",
    "leverage",
    "likelihood",
    "through_origin",
    "weighted",
    "shifting",
    "computing",
)


def _described(chapter: str) -> tuple[str, str]:
    """A chapter's title and introduction: its docstring's first line, and the rest."""
    title, _, rest = (import_module(f"derivations.theory.{chapter}").__doc__ or chapter).partition(
        "\n"
    )
    return title.removesuffix("."), " ".join(rest.replace("`", "").split())


def _theorems_of(chapter: str) -> Iterator[Theorem]:
    for name, value in vars(import_module(f"derivations.theory.{chapter}")).items():
        if isinstance(value, Theorem):
            yield replace(value, name=name, chapter=_described(chapter)[0])


introductions: Mapping[str, str] = MappingProxyType(dict(map(_described, CHAPTERS)))
appendix = tuple(_described(chapter)[0] for chapter in ("shifting", "computing"))
theorems: Mapping[str, Theorem] = MappingProxyType(
    {theorem.name: theorem for chapter in CHAPTERS for theorem in _theorems_of(chapter)}
)
