"""A tie with its value, and where that came from."""

from dataclasses import dataclass
from typing import NamedTuple

from pacgeo.page.ties import Tie
from pacgeo.provenance.values import Number, Value


class RevealedInput(NamedTuple):
    """A labelled value behind a tie, as a card gives it under `reveal`."""

    label: str
    value: Number | None  # none for data, a function and the like
    printed: str  # how the page prints it; if as a percentage, the card does too


class Compared(NamedTuple):
    """A chain of comparisons. A side that is a literal has no label."""

    sides: tuple[RevealedInput, ...]
    signs: tuple[str, ...]


class DefaultInput(NamedTuple):
    """A value behind a tie, as a default card lists it: by its label, or a tie that prints it."""

    label: str
    tie: int | None  # the index of a tie that prints this value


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
    revealed_inputs: tuple[RevealedInput, ...] = ()  # the nearest labelled values that it rests on
    default_inputs: tuple[DefaultInput, ...] = ()  # the nearest that are labelled or tied
    compared: tuple[Compared, ...] = ()  # what a guard compares
    rests_on_hidden_code: bool = False
    mark_to_try: str = ""  # ^ or >, if it has no mark and a later block may have changed its value

    @property
    def code(self) -> str:
        """What to call the value, for a reader."""
        return self.shown_by or self.tie.code
