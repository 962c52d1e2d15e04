"""Which of a page's values a numeral stands for.

A coincidence is worse than a gap, since a later fix would act on it. So a tie is sure only if no
other is as likely, and either the numeral has digits enough or the sentence names the variable.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from pacgeo.check.suggest import readings
from pacgeo.check.suggest.naming import Clause, Cue
from pacgeo.check.suggest.readings import Reading
from pacgeo.page.scan import Page
from pacgeo.page.source.spans import Span
from pacgeo.page.ties import ABOVE, BELOW
from pacgeo.provenance.candidates import SHOWN, Candidate, Candidates, between, roughly
from pacgeo.provenance.evaluation import Evaluation
from pacgeo.provenance.values import Number

TELLING = 3  # with this many significant digits, few values match by chance
NARROWLY = Fraction(1, 5)  # the largest relative error of a narrow miss

_NOISE = 1e-3  # the largest of any type, so that a search in floats misses no exact match


class Numeral(NamedTuple):
    span: Span
    tex: bool


class Match(NamedTuple):
    """A tie that would hold, or nearly."""

    reading: Reading
    mark: str
    candidate: Candidate
    cue: Cue

    @property
    def tie(self) -> str:
        return f"[{self.reading.span.text}](={self.mark}{self.candidate.code})"

    @property
    def error(self) -> Fraction:
        return abs(self.reading.value - self.candidate.value.amount)

    @property
    def is_exact(self) -> bool:
        return math.isclose(
            self.reading.as_float, self.candidate.as_float, rel_tol=self.candidate.value.noise
        )


@dataclass(frozen=True)
class Choice:
    sure: Match | None = None
    possible: tuple[Match, ...] = ()
    missed: Match | None = None  # a variable that the sentence names, and that is not quite it


class Chooser:
    """Chooses for the numerals of one page."""

    def __init__(self, page: Page, candidates: Candidates, ties: Iterable[Evaluation]) -> None:
        self._page, self._candidates = page, candidates
        at_end = {each.code: each for each in (*_tied(ties), *candidates.at_end)}
        self._at_end = sorted(at_end.values(), key=lambda each: each.as_float)
        self._lasting = {code: each.value for code, each in at_end.items()}

    def choose(self, sentence: Sequence[Numeral]) -> list[Choice]:
        """For the numerals of one sentence. They go to one block, if one bears them all out."""
        choices = [self._choice(each, (ABOVE, BELOW)) for each in sentence]
        if {ABOVE, BELOW} <= {each.sure.mark for each in choices if each.sure}:
            for mark in (ABOVE, BELOW):
                others = [self._choice(each, (mark,)) for each in sentence]
                if all(new.sure or not old.sure for old, new in zip(choices, others, strict=True)):
                    return others
        return choices

    def _choice(self, written: Numeral, marks: tuple[str, ...]) -> Choice:
        numeral = written.span
        ways = readings.of(numeral, tex=written.tex, decimal_comma=self._page.decimal_comma)
        if not (ways and any(held for _, held in self._moments(numeral))):
            return Choice()
        clause, digits = Clause(ways[0].span), readings.significant_digits(numeral.text)
        matching, missing = self._sorted_out(ways, clause, digits, marks)
        best = max((each.cue for each in matching), default=Cue.NONE)
        if missed := [each for each in missing if _is_erratum(each, best, digits)]:
            return Choice(missed=min(missed, key=lambda each: (-each.cue, each.error)))
        leading = [each for each in matching if each.cue == best]
        # A page chooses many small numbers, such as its seed, so an input needs a digit more.
        is_chosen = any(each.candidate.value.origin == "input" for each in leading)
        is_telling = best > Cue.NONE or digits >= (TELLING if is_chosen else 2)
        if len(leading) != 1 or not is_telling:
            return Choice(possible=tuple(leading))
        if best < Cue.BESIDE and self._is_said_of_another(numeral, clause):
            return Choice(possible=tuple(leading))
        return Choice(sure=leading[0])

    def _sorted_out(
        self, ways: list[Reading], clause: Clause, digits: int, marks: tuple[str, ...]
    ) -> tuple[list[Match], list[Match]]:
        """The candidates that bear the numeral out, and those that just miss it."""
        matching, missing = [], []
        for way in ways:
            for each in self._near(way, clause):
                if each.mark not in ("", *marks):
                    continue
                is_plausible = self._is_plausible(each, digits)
                if not (is_plausible or each.cue > Cue.NONE):
                    continue
                if not each.candidate.value.agreeing(way.span.text, self._page.decimal_comma):
                    missing.append(each)
                elif is_plausible:
                    matching.append(each)
        return _distinct(matching), missing

    def _moments(self, numeral: Span) -> Iterator[tuple[str, list[Candidate]]]:
        """What a tie there could name, under each mark and under none."""
        after = self._candidates.after
        for mark, block in self._page.blocks_beside(numeral.start).items():
            if block < len(after):
                yield mark, after[block]
        yield "", self._at_end

    def _near(self, reading: Reading, clause: Clause) -> Iterator[Match]:
        """The values that may round to it, and those that are named and miss it narrowly."""
        printed, step = reading.as_float, roughly(reading.step)
        rounding = step / 2 + abs(printed) * _NOISE
        reach = max(rounding, step * 2, abs(printed) * NARROWLY * (1 + _NOISE))
        for mark, held in self._moments(reading.span):
            for each in between(held, printed - reach, printed + reach):
                cue = clause.cue(each)
                is_near = cue > Cue.NONE or abs(each.as_float - printed) <= rounding
                if is_near and not clause.bounds(each):
                    lasts = self._lasting.get(each.code) == each.value
                    yield Match(reading, "" if lasts else mark, each, cue)

    def _is_said_of_another(self, numeral: Span, clause: Clause) -> bool:
        """As in `β = 0.25`, where the page has a `beta` and only `alpha` is 0.25."""
        every = (each for _, held in self._moments(numeral) for each in held)
        return bool(clause.equated) and any(map(clause.equates, every))

    def _is_plausible(self, match: Match, digits: int) -> bool:
        """Whether it would be more than chance. Common kinds of value need more digits."""
        candidate, is_named = match.candidate, match.cue > Cue.NONE
        is_small = match.reading.as_float in range(10)
        if is_small and not match.is_exact:  # all from 0.5 to 1.5 would round to 1
            return candidate.name == SHOWN and not candidate.part
        if match.cue == Cue.BESIDE or digits >= TELLING:
            return True
        if not (self._candidates.thorough or is_named):  # a hint that nobody asked for
            return match.is_exact and not is_small
        if candidate.part:
            is_at_hand = candidate.is_recent and candidate.part != "[-1]" and digits > 1
            return (is_at_hand or is_named) and (match.is_exact or digits > 1)
        if digits > 1:
            return match.is_exact or candidate.is_recent or is_named
        return match.is_exact or candidate.name == SHOWN


def _tied(ties: Iterable[Evaluation]) -> Iterator[Candidate]:
    """What the page ties already, though it may be an expression that no search would find."""
    for each in ties:
        if isinstance(number := each.value, Number) and not (each.tie.moment or number.unit):
            yield Candidate(each.tie.code, "", number, roughly(number.amount), True, frozenset())


def _is_erratum(match: Match, best_match: Cue, digits: int) -> bool:
    """Whether the numeral is probably this variable, mistyped or out of date.

    A name elsewhere in the sentence may belong to another number, so then only a slip in the last
    digit counts.
    """
    if match.cue <= best_match:
        return False
    if match.cue == Cue.BESIDE:
        return match.error <= abs(match.reading.value) * NARROWLY
    return digits > 1 and match.error <= match.reading.step * Fraction(3, 2)


def _distinct(matches: list[Match]) -> list[Match]:
    """One for each quantity: after `fit = Fit(alpha)`, `fit.alpha` is only `alpha` again."""
    first: dict[tuple[str, str], Match] = {}
    for each in matches:
        shown_by = each.mark if each.candidate.name == SHOWN else ""  # two cells, two values
        first.setdefault((each.candidate.code, shown_by), each)
    found = list(first.values())
    return [each for each in found if not any(_repeats(each, other) for other in found)]


def _repeats(copy: Match, original: Match) -> bool:
    """Whether `copy` is only the quantity of `original` under another name."""
    ours, theirs = copy.candidate, original.candidate
    if ours.name != SHOWN:
        return bool(ours.part) and ours.name != theirs.name and theirs.code in ours.made_from
    if theirs.name == SHOWN:
        return False
    # Two values that agree far beyond the printed digits are one.
    is_same = ours.value.amount == theirs.value.amount and not copy.is_exact
    return is_same or theirs.name in ours.made_from
