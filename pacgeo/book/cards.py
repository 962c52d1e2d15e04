"""A tie's card: all that the page, the ledger and the exports may show of the tie.

By default it holds only values and code that the page shows.
`reveal: true` adds more digits, and any other values and code that are not hidden.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from pacgeo.book import formula_cards, readings
from pacgeo.book.words import Words
from pacgeo.provenance.evaluation import DefaultInput, Evaluation
from pacgeo.provenance.values import Number, Several, Tried

MAX_LISTED = 6


@dataclass(frozen=True)
class Card:
    anchor: str  # the id of the tie's element
    text: str  # as the page prints it
    origin: str  # such as "input" or "guard"; a key of `Words`
    label: str
    sources: tuple[str, ...]
    is_kept: bool  # whether it rests on an experiment's stored result
    steps: tuple[str, ...]  # the statements behind the value
    reading: str = ""  # its value, for a reader
    story: str = ""  # how a formula was tried
    inputs: tuple[str, ...] = ()  # what it rests on, or a formula's ranges
    # Only where the author reveals them:
    expression: str = ""
    value: str = ""  # in full
    operands: tuple[str, ...] = ()  # the numbers behind it, under the code's own names
    experiments: tuple[str, ...] = ()

    def gist(self, words: Words) -> str:
        """The card in one line, for the ledger."""
        if self.origin in ("guard", "formula") and self.inputs:
            return words["clause joint"].join(self.inputs)
        reading = "" if self.reading == self.text else self.reading
        own = words["colon"].join(filter(None, [self.label, reading]))
        return own.replace("\n", words["clause joint"])


def of_page(
    evaluations: Mapping[int, Evaluation], texts: Mapping[int, str], words: Words, *, reveal: bool
) -> dict[int, Card]:
    """Each tie's card. `texts` has the ties as they are printed, with formulas as plain text."""
    printed = {
        index: texts.get(index, each.tie.text).strip() for index, each in evaluations.items()
    }
    cards = {}
    for count, (index, evaluation) in enumerate(evaluations.items(), 1):
        card = _default(evaluation, f"tie-{count}", index, printed, words)
        cards[index] = _revealing(card, evaluation) if reveal else card
    return cards


def _default(
    evaluation: Evaluation, anchor: str, index: int, printed: Mapping[int, str], words: Words
) -> Card:
    value = evaluation.value
    card = Card(
        anchor=anchor,
        text=printed[index],
        origin="input" if evaluation.constant else value.origin,  # 10**6 counts as chosen too
        label=evaluation.label,
        sources=evaluation.sources,
        is_kept=bool(evaluation.kept),
        steps=evaluation.shown_steps,
    )
    if isinstance(value, Tried) and value.method:
        ranges = tuple(formula_cards.ranges(value.method, words))
        return replace(card, story=formula_cards.story(value.method, words), inputs=ranges)
    inputs = _few(_as_printed(each, printed, words) for each in evaluation.default_inputs)
    return replace(
        card, reading=card.text if isinstance(value, Number | Several) else "", inputs=inputs
    )


def _as_printed(given: DefaultInput, printed: Mapping[int, str], words: Words) -> str:
    text = "" if given.tie is None else printed[given.tie]
    return words["colon"].join(filter(None, [given.label, text]))


def _revealing(card: Card, evaluation: Evaluation) -> Card:
    value, reading = evaluation.value, readings.of_tie(evaluation)
    may_name_functions = not evaluation.rests_on_hidden_code
    card = replace(
        card,
        expression=evaluation.code,
        steps=evaluation.steps,
        experiments=evaluation.kept if may_name_functions else (),
    )
    if isinstance(value, Tried):
        if not may_name_functions:
            return card
        return replace(card, value=value.shown, operands=tuple(reading.split("; ")))
    return replace(
        card,
        value=value.shown,
        reading=reading,
        inputs=_few(map(readings.of_input, evaluation.revealed_inputs)),
        operands=_few(readings.of_operand(*each) for each in evaluation.operands),
    )


def _few(lines: Iterable[str]) -> tuple[str, ...]:
    distinct = tuple(dict.fromkeys(lines))
    return distinct if len(distinct) <= MAX_LISTED else (*distinct[:MAX_LISTED], "…")
