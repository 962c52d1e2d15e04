"""Ties and blocks that are indented too far, and so would be published as code."""

import re

from pacgeo.notation import marks
from pacgeo.page.fences import Fence
from pacgeo.page.ties import NearMiss, Tie


def ties_in(code: str, candidates: list[Tie | NearMiss]) -> list[Tie]:
    """`code` is all that a dry render set as preformatted, with ties as marks."""
    found = (candidates[each.tie] for each in marks.ties_in(code))
    return [each for each in found if isinstance(each, Tie) and _is_indented(each)]


def blocks_in(code: str, found: list[Fence]) -> list[Fence]:
    """In a dry render, each fence holds only its index."""
    indices = {int(index) for index in re.findall(r"```\n[>\s]*(\d+)\n[>\s]*```", code)}
    return [fence for index, fence in enumerate(found) if index in indices and fence.runs]


def _is_indented(tie: Tie) -> bool:
    """One in a `<pre>` of the author's own is shown on purpose."""
    text, start = tie.span.source.text, tie.span.start
    line = text[text.rfind("\n", 0, start) + 1 : start]
    return bool(re.match(r"[-*+>\d. ]*?(?: {4}|\t)", line))
