"""What running a page gives, and what it reports along the way."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pacgeo.prose.findings import Finding
from pacgeo.prose.run.holdings import Holdings
from pacgeo.prose.run.values import Number, Value
from pacgeo.prose.scan.ties import Tie

MAX_OUTPUT = 10_000_000  # bytes, over all of a page's blocks
MAX_MESSAGE = 500

Emit = Callable[[object], Any]


@dataclass(frozen=True)
class Running:
    """The span that is about to run, in case the worker never reports again."""

    start: int
    length: int


class Ground(NamedTuple):
    """Something that a value rests on, as the page calls it."""

    label: str
    value: Number | None  # none for data, a function and the like
    printed: str  # the text of a tie to it, which says whether it is read as a percentage


class Reference(NamedTuple):
    """Something that a value rests on, and that the page labels or prints."""

    label: str
    tie: int | None  # which prints the very value that was read


@dataclass(frozen=True, slots=True)
class Evaluation:
    """A tie with its value, and where that came from. No hidden statement is quoted here."""

    tie: Tie
    value: Value
    steps: tuple[str, ...] = ()  # the statements behind the value
    shown_steps: tuple[str, ...] = ()  # those of them that the page shows
    sources: tuple[str, ...] = ()  # of the facts behind it
    operands: tuple[tuple[str, Number], ...] = ()  # the nearest named numbers that it rests on
    constant: bool = False  # as 10**6 is: a computed value that the author simply wrote down
    kept: tuple[str, ...] = ()  # the experiments behind it whose stored results were used
    shown_by: str = ""  # for `_`, the expression that ends its cell
    label: str = ""  # what the page calls it
    grounds: tuple[Ground, ...] = ()  # the nearest labelled things that it rests on
    references: tuple[Reference, ...] = ()  # the nearest that are labelled or tied
    rests_on_hidden_code: bool = False

    @property
    def code(self) -> str:
        """What to call the value, for a reader."""
        return self.shown_by or self.tie.code


@dataclass
class Outcome:
    outputs: list[str] = field(default_factory=list)  # of the blocks that finished
    evaluations: dict[int, Evaluation] = field(default_factory=dict)  # by tie
    holdings: Holdings = field(default_factory=Holdings)
    module_names: set[str] = field(default_factory=set)  # in the modules behind its ties
    failures: list[Finding] = field(default_factory=list)


def clip(text: str) -> str:
    text = text.encode("utf-8", "backslashreplace").decode()
    return text if len(text) <= MAX_MESSAGE else text[:MAX_MESSAGE] + "…"


def describe(error: BaseException) -> str:
    reason = ""
    with contextlib.suppress(Exception):  # an exception's own __str__ may fail
        reason = error.msg if isinstance(error, SyntaxError) else " ".join(str(error).split())
    return clip(f"{type(error).__name__}: {reason}".removesuffix(": "))
