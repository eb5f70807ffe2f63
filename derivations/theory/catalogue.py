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
    "decomposition",
    "random_variables",
    "one_sample",
    "variance",
    "leverage",
    "likelihood",
    "through_origin",
    "weighted",
    "computing",
)


def _theorems_of(chapter: str) -> Iterator[Theorem]:
    """A chapter's title is the first line of its module's docstring."""
    module = import_module(f"derivations.theory.{chapter}")
    title = (module.__doc__ or chapter).splitlines()[0].removesuffix(".")
    for name, value in vars(module).items():
        if isinstance(value, Theorem):
            yield replace(value, name=name, chapter=title)


theorems: Mapping[str, Theorem] = MappingProxyType(
    {theorem.name: theorem for chapter in CHAPTERS for theorem in _theorems_of(chapter)}
)
