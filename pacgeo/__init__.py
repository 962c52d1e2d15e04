"""A literate static-site generator in which no number can drift from the code."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pacgeo.experiments.decorator import experiment
from pacgeo.formulas import Array, ForAll, Formula, Random

if TYPE_CHECKING:
    from pacgeo.facts import Fact

__all__ = ["Array", "Fact", "ForAll", "Formula", "Random", "experiment"]


def __getattr__(name: str) -> Any:
    """`facts` is one of the book's modules, which each page must load afresh."""
    if name == "Fact":
        return import_module("pacgeo.facts").Fact
    raise AttributeError(f"module 'pacgeo' has no attribute {name!r}")
