"""The text that the rules on numerals read. A guard vouches for no digit; other ties do."""

from collections.abc import Iterator

from pacgeo.notation import marks
from pacgeo.page.passages import Passage
from pacgeo.page.scan import Page
from pacgeo.provenance.values import Guard
from pacgeo.run.outcome import Outcome


def passages(page: Page, outcome: Outcome) -> Iterator[tuple[Passage, str]]:
    """Each passage that no tie holds whole, and its text with the marks of guards blanked."""
    guards = {tie for tie, each in outcome.evaluations.items() if isinstance(each.value, Guard)}
    for passage in page.passages:
        if guards.issuperset(passage.within):
            yield passage, _blanked(passage.text, guards) if guards else passage.text


def _blanked(text: str, guards: set[int]) -> str:
    characters = list(text)
    for each in marks.ties_in(text):
        if each.tie in guards:
            characters[each.start] = " "
            if each.closed:
                characters[each.end - 1] = " "
    return "".join(characters)
