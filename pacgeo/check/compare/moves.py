"""One thing that differs between a page as it was and as it is."""

from dataclasses import dataclass
from typing import Literal

from pacgeo.page.source.spans import Place

Movement = Literal["value", "output", "figure", "gone", "exempt", "not compared"]


@dataclass(frozen=True)
class Move:
    kind: Movement
    place: Place  # in today's file
    subject: str = ""  # a tie's expression, an exemption's text, or a file
    old: str = ""
    new: str = ""
    note: str = ""
    lines: tuple[str, ...] = ()  # of an output's diff
