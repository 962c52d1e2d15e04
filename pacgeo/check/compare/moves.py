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
    brief: tuple[str, str] | None = None  # the old and the new number, with fewer digits
    has_turned: bool = False  # whether it is a conclusion that changed, and not only a number
    lines: tuple[str, ...] = ()  # of an output's diff
