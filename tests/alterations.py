"""Slips of the pen in TeX, each of which changes what a formula says, and how to try one."""

import re

from pacgeo.notation.maths import tree
from pacgeo.notation.maths.agreement import Trial

_SWAPS = {
    **{"+": "-", "-": "+", r"\sin": r"\cos", r"\cos": r"\sin", r"\min": r"\max", r"\max": r"\min"},
    **{
        r"\sum": r"\prod",
        r"\prod": r"\sum",
        r"\ln": r"\arctan",
        r"\log": r"\arctan",
        r"\exp": r"\ln",
    },
    **{r"\sqrt": "", "!": "", r"\tanh": r"\sinh"},
}
_REVERSED = {"≤": r"\ge ", "≥": r"\le ", "<": ">", ">": "<", "=": "<"}


def try_out(tex, claim):
    Trial(tree.parse(tex), claim).hold()


def slips(tex):
    """`tex` with one sign, function or number changed, or one fraction turned over."""
    for node in tree.walk(tree.parse(tex)):
        before, after = tex[: node.start], tex[node.start + len(node.text) :]
        if node.kind == "number":
            yield (
                before
                + re.sub(r"\d$", lambda digit: str((int(digit[0]) + 1) % 10), node.text)
                + after
            )
        elif node.text in _SWAPS and not after.startswith(("[", "_2")):
            yield f"{before}{_SWAPS[node.text]} {after}"
        elif node.shows == "frac":
            top, bottom = (tex[part.start : part.end] for part in node.parts)
            yield rf"{before}\frac{{{bottom}}}{{{top}}}{tex[node.end :]}"


def reversals(tex):
    """`tex` with one of its links turned round. An equation becomes strict."""
    row = tree.parse(tex)
    for node in (
        each for top in row for each in (top.parts if top.kind == "environment" else [top])
    ):
        if node.shows in _REVERSED:
            yield tex[: node.start] + _REVERSED[node.shows] + tex[node.end :]


def slips_in_arrays(tex):
    """`tex` with one transpose dropped, one index exchanged, or one limit moved inward."""
    for found in re.finditer(r"\^\\top", tex):
        yield tex[: found.start()] + tex[found.end() :]
    for found in re.finditer(r"(?<!\\sum)(?<!\\max)_([ij])\b", tex):
        yield tex[: found.start(1)] + "ij"[found[1] == "i"] + tex[found.end(1) :]
    for found in re.finditer(r"_\{([ijk])([ijk])\}", tex):
        yield tex[: found.start(1)] + found[2] + found[1] + tex[found.end(2) :]
    for found in re.finditer(r"\\(?:sum|prod)_\{.=.\}\^(\w)", tex):
        yield tex[: found.start(1)] + f"{{{found[1]}-1}}" + tex[found.end(1) :]
